import Foundation
import NecessaryTesting

/// Makes an input of at most so many bytes, and returns what has it checked.
private typealias Sized = (Int) async throws -> () async throws -> Void

/// Inputs of costly shapes, each at its limit and at a tenth of that.
func measureGrowth(_ scale: Scale) async throws {
    let fleet = try await Fleet(1, scans: .standard(.simulated()))
    let member: (Int) -> String = { "\"m\($0)\":0," }
    let inputs: [(name: String, limit: Int, prepare: Sized)] = [
        ("JSON of members", 65_536, json("{", member, "\"a\":0}")),
        ("JSON of fractions", 65_536, json("[", { _ in "1.5e3," }, "0]")),
        ("JSON of one number", 65_536, json("0.", { _ in "1" }, "")),
        ("JSON of escapes", 65_536, json("\"", { _ in "\\ud83d\\n" }, "\"")),
        ("JSON of combining marks", 65_536, json("{\"a", { _ in "\u{301}" }, "\":0}")),
        ("JSON of nested lists", 65_536, json("[", { _ in "[[[[[[[[]]]]]]]]," }, "0]")),
        ("A proof of members", 12_288, proof(in: fleet, member)),
        ("A report of members", 65_536, report(in: fleet, after: "{", member)),
        (
            "A report of unknown probes", 65_536,
            report(in: fleet, after: "\"probe_results\":{") { "\"p\($0)\":{\"status\":\"ok\"}," }
        ),
        ("A report of unknown fields", 65_536, report(in: fleet, after: "\"app_identity\":{", member)),
        ("CBOR of members", 65_536, cbor(major: 5) { [0x19, UInt8($0 >> 8), UInt8($0 & 0xFF), 0] }),
        ("CBOR of lists", 65_536, cbor(major: 4) { _ in [0x81, 0x81, 0x81, 0x80] }),
    ]
    for (name, limit, prepare) in inputs {
        let cases: [Round] = [limit / 10, limit].map { size in { (1, try await prepare(size)) } }
        let times = try await Meter.compare(name, cases, rounds: scale.rounds).map(\.microseconds)
        show(name, "%8.0f µs, %4.1f times a tenth of it", times[1], times[1] / times[0])
    }
}

private func pieces(_ piece: (Int) -> String, within size: Int) -> [UInt8] {
    var bytes: [UInt8] = []
    for number in 0..<max(size, 0) {
        guard case let next = piece(number).utf8, bytes.count + next.count <= size else { break }
        bytes += next
    }
    return bytes
}

private func json(_ start: String, _ piece: @escaping (Int) -> String, _ end: String) -> Sized {
    { size in
        let bytes = start.utf8 + pieces(piece, within: size - start.utf8.count - end.utf8.count) + end.utf8
        return { _ = try JSONValue(parsing: bytes) }
    }
}

extension Spoil {
    /// Fills the part up to `size`, after the first `marker`.
    fileprivate static func filling(_ part: Part, to size: Int, after marker: String, with piece: (Int) -> String)
        -> Spoil
    {
        let all = (0..<size / 4).map(piece)
        return .bytes(of: part) { bytes in
            guard let place = bytes.firstRange(of: marker.utf8) else { return bytes.removeAll() }
            bytes.insert(contentsOf: pieces({ all[$0] }, within: size - bytes.count), at: place.upperBound)
        }
    }
}

private func proof(in fleet: Fleet, _ piece: @escaping (Int) -> String) -> Sized {
    { size in
        let request = try fleet.payouts(1, spoiling: .filling(.requestProof, to: size, after: "{", with: piece))[0]
        return { _ = try await fleet.verifier.verify(request, requiring: []) }
    }
}

private func report(in fleet: Fleet, after marker: String, _ piece: @escaping (Int) -> String) -> Sized {
    { size in
        fleet.server.clock.advance(seconds: 10)
        let phone = fleet.next(1)[0].phone
        let token = fleet.next(1)[0].token
        let call = try await phone.reportCall(
            to: phone.send(phone.scanCall(token: token)), token: token,
            spoiling: .filling(.report, to: size, after: marker, with: piece))
        return { try require(await fleet.verifier.answer(call)?.status == 200, "a long report was refused") }
    }
}

/// A map or a list, which is read whole before it turns out to be no assertion.
private func cbor(major: UInt8, _ fourBytes: @escaping (Int) -> [UInt8]) -> Sized {
    { size in
        let count = (size - 3) / 4
        let bytes = [major << 5 | 25, UInt8(count >> 8), UInt8(count & 0xFF)] + (0..<count).flatMap(fourBytes)
        let key = try SimulatedKey().publicKey.coordinates
        let app = AppleApp(teamID: "ABCDE12345", bundleID: "a.b")
        return {
            do {
                _ = try AppAssertion(verifying: bytes, clientDataHash: [], key: key, app: app, previousCounter: 0)
                try require(false, "a list passed for an assertion")
            } catch let refusal as Refusal {
                try require(refusal.reason == .attestationMalformed, "\(refusal)")
            }
        }
    }
}

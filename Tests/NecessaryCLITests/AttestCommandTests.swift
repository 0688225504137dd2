import Foundation
import NecessaryTesting
import TestSupport
import Testing

@testable import NecessaryCLI

struct AttestCommandTests {
    func explain(_ capture: JSONValue) async throws -> JSONObject {
        try #require(await Outcome(of: ["attest", "--json", "-"], input: capture.serialized()).records().first)
    }

    func captures() throws -> [(file: String, json: JSONValue)] {
        let files = try ["android", "apple"].flatMap { try OutsideData.files(in: "attestation/\($0)") }
        #expect(files.count == 69)
        return try files.map { ($0, try JSONValue(parsing: OutsideData.bytes(at: $0))) }
    }

    @Test(.enabled(if: OutsideData.isPresent)) func everyRealCaptureGivesItsExpectedValues() async throws {
        func sorted(_ value: JSONValue?) -> JSONValue? {
            value?.array.map { .array($0.sorted { ($0.string ?? "") < ($1.string ?? "") }) } ?? value
        }
        for (file, capture) in try captures() {
            var blind = capture
            blind["expect"] = nil
            let found = try await explain(blind)
            #expect(found["valid"] == true, "\(file): \(found)")
            for (name, expected) in try #require(capture["expect"]?.object).members {
                #expect(sorted(found[name]) == sorted(expected), "\(file): \(name)")
            }
        }
    }

    @Test(.enabled(if: OutsideData.isPresent)) func everyRealCaptureIsRefusedOnceOneThingIsAltered() async throws {
        for (file, capture) in try captures() {
            for (name, value, reason) in try alterations(of: capture) {
                var altered = capture
                altered[name] = value
                #expect(try await explain(altered)["reason"] == .string(reason), "\(file): \(name)")
            }
        }
    }

    func alterations(of capture: JSONValue) throws -> [(String, JSONValue, String)] {
        func bytes(_ value: JSONValue?) throws -> [UInt8] { try #require(value?.string.flatMap(Base64.decode)) }
        /// Flips a bit near the end of `part`, where a signature is.
        func spoiled(_ value: JSONValue?, within part: [UInt8]? = nil, fromEnd: Int = 2) throws -> JSONValue {
            var whole = try bytes(value)
            whole[try (part.map { try #require(whole.firstRange(of: $0)).upperBound } ?? whole.count) - fromEnd] ^= 1
            return .string(Base64.encode(whole))
        }
        let otherApp = ("app_id", JSONValue.string("EXAMPLE001.org.example.wallet"), "app_not_registered")
        let otherKey = JSONValue.string(Base64.encode(try SimulatedKey().publicKey.coordinates.keyInfo))

        switch capture["kind"] {
        case "android-key":
            let chain = try #require(capture["chain"]?.array)
            let isTrusted = capture["expect"]?["reasons"]?.array?.contains("untrusted_root") == false
            return try chain.indices.dropLast(isTrusted ? 0 : 1).map { index in
                var altered = chain
                altered[index] = try spoiled(chain[index])
                return ("chain", .array(altered), "signature_invalid")
            } + [("challenge", "b3RoZXI=", "nonce_mismatch")]
        case "apple-attestation":
            let chain = try #require(CBOR(whole: bytes(capture["attestation"]))?["attStmt"]?["x5c"]?.array)
            return try [
                ("attestation", spoiled(capture["attestation"], within: chain[0].bytes), "signature_invalid"),
                ("attestation", spoiled(capture["attestation"], within: chain[1].bytes), "chain_invalid"),
                ("client_data_hash", spoiled(capture["client_data_hash"]), "nonce_mismatch"),
                ("key_id", spoiled(capture["key_id"]), "key_mismatch"), ("at", 2_000_000_000, "chain_invalid"),
                otherApp,
            ]
        case "apple-assertion":
            let signature = CBOR(whole: try bytes(capture["assertion"]))?["signature"]?.bytes
            return try [
                ("assertion", spoiled(capture["assertion"], within: signature), "signature_invalid"),
                ("client_data_hash", spoiled(capture["client_data_hash"]), "signature_invalid"),
                ("public_key", otherKey, "signature_invalid"), otherApp,
                ("previous_counter", #require(capture["expect"]?["counter"]), "counter_invalid"),
            ]
        default:
            return try [
                ("receipt", spoiled(capture["receipt"], fromEnd: 10), "signature_invalid"),
                ("public_key", otherKey, "key_mismatch"),
                ("at", .integer(#require(capture["at"]?.integer) + 900), "receipt_stale"), otherApp,
            ]
        }
    }

    @Test func judgesAClassicTokenAndNamesAKeyThatCannotBeRead() async throws {
        let file = try JSONValue(parsing: Array(Data(contentsOf: projectFile("Vectors/cases/play-integrity.json"))))
        var capture = try #require(file["vectors"]?.array?.first)
        capture["kind"] = "play-integrity"
        capture["package"] = capture["apps"]?.array?.first?["package"]
        capture["signer"] = capture["apps"]?.array?.first?["signer"]?.string.map { .string($0.uppercased()) }
        let found = try await explain(capture)
        #expect(found["valid"] == true && found["trust"] == "hardware")

        capture["at"] = capture["at"]?.integer.map { .integer($0 + 601) }
        let late = try await explain(capture)
        #expect(late["valid"] == false && late["reason"] == "token_stale" && late["trust"] == nil)

        capture["decryption_key"] = capture["verification_key"]
        #expect(
            await Outcome(of: ["attest", "-"], input: capture.serialized()).errors
                == "necessary attest: -: the decryption key is not 32 bytes in base64, which are 44 characters\n")
    }

    @Test func explainsAChainAsTextAndNamesWhatAFileLacks() async throws {
        let app = AndroidApp(package: "org.example\u{1B}[2J", signerSHA256: .zero)
        let chain = try TestAttestations().androidChain(challenge: [1], app: app).map {
            JSONValue.string(Base64.encode($0))
        }
        var capture: JSONValue = [
            "kind": "android-key", "at": .integer(ManualClock().now.unixSeconds), "challenge": "AQ==",
            "chain": .array(chain),
        ]
        let lines = await Outcome(of: ["attest", "-"], input: capture.serialized()).output.split(separator: "\n")
        #expect(lines.first == "-: valid" && lines.last == "  reasons              untrusted_root")
        #expect(lines[1] == #"  packages             org.example\u{1b}[2J"#)

        capture["at"] = "today"
        #expect(
            await Outcome(of: ["attest", "-"], input: capture.serialized())
                == Outcome(
                    code: .cannotRun,
                    errors: "necessary attest: -: at is missing, or is not a whole number of Unix seconds\n"))
    }
}

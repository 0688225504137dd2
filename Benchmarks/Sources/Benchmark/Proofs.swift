import Foundation
import NecessaryTesting

func measureProofs(_ scale: Scale) async throws {
    let fleet = try await Fleet(scale.phones)
    let verifier = fleet.verifier
    for member in fleet.next(scale.phones) { try await member.phone.setPIN(Fleet.pin, token: member.token) }

    let approved: Round = {
        var requests: [DeviceRequest] = []
        for member in fleet.next(250) {
            requests.append(
                try await member.phone.sign(Fleet.payout, token: member.token, stepUp: true, pin: Fleet.pin))
        }
        // Proving the PIN has just cached these phones' keys, so other phones' proofs push them out first.
        try await fleet.proofs()().run()
        let needs: Requirements = [.stepUp(.biometric), .appPIN]
        return (250, { for request in requests { _ = try await verifier.verify(request, requiring: needs) } })
    }
    // A stale proof is the dearest early refusal, since its time is checked just before its signature.
    let stale: Round = {
        let requests = try fleet.payouts(250, spoiling: .member("timestamp", of: .requestProof, to: 1))
        return (250, { for request in requests { try await requireStale(request, by: verifier) } })
    }

    let cases = [
        fleet.proofs(), approved, stale, signatures(of: fleet), baselineProofs(of: fleet, phones: scale.phones),
    ]
    let timings = try await Meter.compare("proofs", cases, rounds: scale.rounds)
    show("A request proof", timings[0])
    show("With step-up and a PIN proof", timings[1])
    show("Refused before its signature", timings[2])
    show("Its signature alone, under a key that is cold", timings[3])
    show("A request proof by hand, with JSONDecoder", timings[4])
}

/// Unlike the bare verifications, each of these has a new signature, and a key that must be loaded.
private func signatures(of fleet: Fleet, count: Int = 250, tasks: Int = 1) -> Round {
    {
        let message = Array(repeating: UInt8(ascii: "m"), count: 400)
        let shares = try (0..<tasks).map { _ in
            try fleet.next(count / tasks).map { member in
                (
                    key: member.phone.key.publicKey,
                    signature: Base64URL.decode(try member.phone.key.signature(for: message))
                )
            }
        }
        let run = running(shares) { key, signature in
            try require(key.isValidSignature(signature ?? [], for: message), "a signature failed")
        }
        return (count, run)
    }
}

private func baselineProofs(of fleet: Fleet, phones: Int) -> Round {
    let baseline = Baseline(fleet.next(phones))
    return {
        let requests = try fleet.payouts(250)
        let now = fleet.server.clock.now
        return (
            250, { for request in requests { try require(baseline.accepts(request, at: now), "the baseline refused") } }
        )
    }
}

private func requireStale(_ request: DeviceRequest, by verifier: DeviceVerifier) async throws {
    do {
        _ = try await verifier.verify(request, requiring: [])
        try require(false, "a stale proof passed")
    } catch let refusal as Refusal {
        try require(refusal.reason == .proofStale, "\(refusal)")
    }
}

func measureThreads(_ scale: Scale) async throws {
    let fleet = try await Fleet(scale.phones)
    let cases = [
        fleet.proofs(1000), fleet.proofs(1000, tasks: 2), signatures(of: fleet, count: 1000),
        signatures(of: fleet, count: 1000, tasks: 2),
    ]
    let times = try await Meter.compare("threads", cases, rounds: scale.rounds, by: CLOCK_MONOTONIC).map(\.microseconds)
    show("Two threads against one", "%8.2f times the rate", times[0] / times[1])
    show("The same for signatures alone", "%8.2f times the rate", times[2] / times[3])
}

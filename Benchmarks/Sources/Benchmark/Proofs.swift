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
        // Proving the PIN has just used these keys, so others go first.
        try await fleet.proofs()().run()
        let needs: Requirements = [.stepUp(.biometric), .appPIN]
        return (250, { for request in requests { _ = try await verifier.verify(request, requiring: needs) } })
    }
    // Its time is the last thing that is checked before the signature.
    let stale: Round = {
        let requests = try fleet.payouts(250, spoiling: .member("timestamp", of: .requestProof, to: 1))
        return (250, { for request in requests { try await requireStale(request, by: verifier) } })
    }

    let timings = try await Meter.compare("proofs", [fleet.proofs(), approved, stale], rounds: scale.rounds)
    show("A request proof", timings[0])
    show("With step-up and a PIN proof", timings[1])
    show("Refused before its signature", timings[2])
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
    let timings = try await Meter.compare(
        "threads", [fleet.proofs(1000), fleet.proofs(1000, tasks: 2)], rounds: scale.rounds, by: CLOCK_MONOTONIC)
    show("Two threads against one", "%8.2f times the rate", timings[0].microseconds / timings[1].microseconds)
}

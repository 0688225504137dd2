import Foundation
import NecessaryTesting

/// Proofs arrive every two milliseconds, and each is timed from then, so that waiting for a core counts.
func measurePINQueue(_ scale: Scale) async throws {
    var pins = PINSettings()
    if scale.isQuick { pins.hashQueueLength = 4 }
    let fleet = try await Fleet(scale.phones) { $0.pin = pins }
    let verifier = fleet.verifier

    func p99() async throws -> Double {
        var latencies: [Double] = []
        for request in try fleet.payouts(scale.isQuick ? 20 : 1500) {
            let arrival = ContinuousClock.now + .milliseconds(2)
            try await Task.sleep(until: arrival, tolerance: .zero)
            _ = try await verifier.verify(request, requiring: [])
            latencies.append(arrival.duration(to: .now) / .microseconds(1))
        }
        return latencies.quantile(0.99)
    }

    let hashes = try await Meter.compare(
        "hashes", [{ (1, { _ = try pins.hasher.hash(Bytes32(sha256Of: Fleet.pin)) }) }], rounds: 3)
    show("A PIN's hash", "%8.0f ms", hashes[0].microseconds / 1000)

    showProgress("the PIN queue: idle")
    let idle = try await p99()
    let setters = fleet.next(pins.hashQueueLength + 4).map { ($0.phone, $0.token) }
    let load = setters.map { phone, token in Task { try await keepSettingPIN(on: phone, token: token) } }
    showProgress("the PIN queue: full")
    let full = try await p99()
    var refusals = 0
    for task in load { task.cancel() }
    for task in load { refusals += try await task.value }
    try require(refusals > 0, "the hash queue was never full")
    show("A proof's p99, idle", "%8.0f µs", idle)
    show("A proof's p99 while the PIN queue is full", "%8.0f µs %7.2f times idle", full, full / idle)
}

/// Returns how often the queue had no room.
private func keepSettingPIN(on phone: SimulatedPhone, token: String) async throws -> Int {
    var refusals = 0
    while !Task.isCancelled {
        let answer = try await phone.transport(phone.setPINCall(Fleet.pin, token: token))
        try require([200, 503].contains(answer.status), "setting a PIN gave \(answer.status)")
        if answer.status == 503 {
            refusals += 1
            try? await Task.sleep(for: .milliseconds(100))
        }
    }
    return refusals
}

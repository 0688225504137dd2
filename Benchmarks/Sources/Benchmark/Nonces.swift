import CMeter
import Foundation
import NecessaryTesting

func measureNonces(_ scale: Scale) async throws {
    var capacity = InMemoryStore.Capacity()
    capacity.nonces = 7_000_000
    let stores = [InMemoryStore(capacity: capacity), InMemoryStore(capacity: capacity)]
    let small = try await Fleet(scale.phones, store: stores[0])
    let large = try await Fleet(scale.phones, store: stores[1])
    _ = try await fill(stores[0], of: small, with: scale.rows(60_000))
    let before = meter_allocated_bytes()
    let longestSpend = try await fill(stores[1], of: large, with: scale.rows(6_000_000))
    let bytes = (Double(meter_allocated_bytes()) - Double(before)) / Double(scale.rows(6_000_000))

    let timings = try await Meter.compare("nonces", [small.proofs(), large.proofs()], rounds: scale.rounds)
    show("A proof among 6,000,000 nonces against 60,000", "%8.2f times the time", timings[1].ratio / timings[0].ratio)
    show("Memory for each nonce", "%8.1f bytes", bytes)
    show("The longest spend while the table grew", "%8.2f ms of CPU", longestSpend / 1000)

    large.server.clock.advance(seconds: 3600)
    let requests = try large.payouts(scale.rows(20_000))
    let sweep = Task { [verifier = large.verifier] in try await verifier.sweep() }
    var latencies: [Double] = []
    for request in requests {
        latencies.append(
            try await Meter.time(CLOCK_MONOTONIC) { _ = try await large.verifier.verify(request, requiring: []) })
    }
    try require(await sweep.value > scale.rows(5_000_000), "the sweep left most nonces")
    show("The slowest proof while all were swept", "%8.2f ms", latencies.quantile(1) / 1000)
}

/// Spreads them over ten minutes that begin when the rounds have ended. Returns the longest call, in microseconds.
private func fill(_ store: InMemoryStore, of fleet: Fleet, with count: Int) async throws -> Double {
    let now = fleet.server.clock.now
    let owners = fleet.next(300).map(\.phone.identity.thumbprint)
    var longest = 0.0
    for number in 0..<count {
        if number.isMultiple(of: 100_000) { showProgress("spending nonce \(number) of \(count)") }
        let nonce = SpentNonce(
            digest: try Bytes32(sha256Of: "\(number)"), installation: owners[number % owners.count], spentAt: now,
            keepUntil: now.adding(seconds: 60 + number * 600 / count))
        let start = Meter.microseconds(CLOCK_THREAD_CPUTIME_ID)
        try require(store.spend(nonce), "a new nonce was refused")
        longest = max(longest, Meter.microseconds(CLOCK_THREAD_CPUTIME_ID) - start)
    }
    return longest
}

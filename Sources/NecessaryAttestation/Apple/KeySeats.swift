/// Bounds the installations for which one App Attest key vouches at a time. Otherwise one genuine iPhone would serve
/// any number of scripts.
///
/// Time is cut into spans as long as an attestation counts. One that is made in a span can count in the next too, so it
/// takes a seat in both. The seats are bare counts, so erasing an installation frees none.
struct KeySeats: Sendable {
    let store: any CounterStore
    let limiter: RateLimiter
    let most: Int
    let spanSeconds: Int

    /// Takes an installation's seats on a key, or refuses if none is free.
    ///
    /// - Parameters:
    ///   - key: The App Attest key.
    ///   - time: The current time.
    ///   - earlier: When the key last vouched for this same installation, which then took its seats.
    func take(on key: Bytes32, at time: Timestamp, renewing earlier: Timestamp?) async throws {
        let subject = try limiter.digest(of: .named(key.hex))
        let held = earlier.map(ends) ?? []
        for end in ends(ofSpansFrom: time) where !held.contains(end) {
            let seats = CounterKey(limit: "installations_per_key", subject: subject, windowEnd: end)
            guard try await store.raise(seats, ifBelow: most, at: time) else {
                throw Refusal(.appAttestKeyOverused, "the limit is \(most)")
            }
        }
    }

    private func ends(ofSpansFrom time: Timestamp) -> [Timestamp] {
        let start = time.adding(seconds: -Int(time.unixSeconds % Int64(spanSeconds)))
        return [start.adding(seconds: spanSeconds), start.adding(seconds: 2 * spanSeconds)]
    }
}

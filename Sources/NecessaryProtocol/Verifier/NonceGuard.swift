extension CouldNotCheck.Cause {
    /// The server's clock is back at a time whose nonces may have been dropped. It lasts five minutes at most.
    public static let clockWentBack: Self = Self("clock_went_back")
}

/// Stands before a nonce store, and knows which times it has let the store forget.
///
/// A clock that runs ahead has nonces dropped early. Once it is corrected, their proofs would be fresh and unknown.
package final class NonceGuard: Sendable {
    private struct State {
        /// What was fresh at this time, or before it, may have been used and forgotten.
        var forgotten: Timestamp = Timestamp(unixSeconds: .min)
        /// The times that calls under way may be forgetting, each with the number of those calls.
        var beingForgotten: [Timestamp: Int] = [:]
    }

    private let store: any NonceStore
    private let clock: any WallClock
    private let freshSeconds: Int
    private let spareSeconds: Int
    private let state: Locked<State> = Locked(State())

    /// Creates a guard.
    ///
    /// - Parameters:
    ///   - store: Where the nonces are.
    ///   - clock: The clock that decides what is fresh.
    ///   - freshSeconds: The longest that something stays fresh after its first use.
    ///   - spareSeconds: The least that its nonce is kept beyond that.
    package init(_ store: any NonceStore, clock: any WallClock, freshSeconds: Int, spareSeconds: Int) {
        self.store = store
        self.clock = clock
        self.freshSeconds = freshSeconds
        self.spareSeconds = spareSeconds
    }

    /// Returns whether this was the nonce's first use. A first use counts only if ``requireRemembers(_:)`` passes
    /// afterwards.
    package func spend(_ nonce: SpentNonce) async throws -> Bool {
        // A store may drop what has expired as it inserts.
        try await dropping(before: nonce.spentAt) { try await store.spend(nonce) }
    }

    package func sweep(before time: Timestamp, limit: Int) async throws -> Int {
        try await dropping(before: time) { try await store.sweepNonces(before: time, limit: limit) }
    }

    /// Throws if the store could have forgotten an earlier use of something that is fresh at `time`.
    package func requireRemembers(_ time: Timestamp) throws(CouldNotCheck) {
        let forgotten = state.withLock { $0.beingForgotten.keys.reduce($0.forgotten, max) }
        guard forgotten < time else {
            throw CouldNotCheck(.clockWentBack, "it is \(time), and nonces up to \(forgotten) may have been dropped")
        }
    }

    private func dropping<Value>(before cutoff: Timestamp, _ call: () async throws -> Value) async throws -> Value {
        let time = cutoff.adding(seconds: -spareSeconds)
        state.withLock { $0.beingForgotten[time, default: 0] += 1 }
        defer {
            state.withLock { state in
                state.beingForgotten[time] = state.beingForgotten[time].flatMap { $0 > 1 ? $0 - 1 : nil }
                // If the clock is right now, nothing used so far is fresh for longer than this. Without the bound, a
                // clock that was a year ahead would stop every phone for a year.
                state.forgotten = min(max(state.forgotten, time), clock.now.adding(seconds: freshSeconds))
            }
        }
        return try await call()
    }
}

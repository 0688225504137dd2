extension SpentNonce {
    /// The first use of `value` by one installation, which was found fresh at `time`.
    init(_ value: FieldWriter, of installation: KeyThumbprint, freshAt time: Timestamp) throws {
        self.init(
            digest: try Bytes32(sha256Of: installation.digest.bytes + value.bytes), installation: installation,
            spentAt: time, keepUntil: time.adding(seconds: Windows.nonceRetention))
    }
}

/// Spends the nonces of key proofs and request proofs.
struct ProofNonces: Sendable {
    private let nonces: NonceGuard
    private let clock: any WallClock
    private let retentionSeconds: Int
    /// How long a nonce is kept after its proof has stopped being fresh.
    private let spareSeconds: Int

    init(_ store: any NonceStore, clock: any WallClock, retentionSeconds: Int) {
        self.clock = clock
        self.retentionSeconds = retentionSeconds
        spareSeconds = retentionSeconds - Windows.longestFreshness
        nonces = NonceGuard(store, clock: clock, freshSeconds: Windows.longestFreshness, spareSeconds: spareSeconds)
    }

    /// Returns whether this was its first use.
    func spend(_ nonce: SpentNonce) async throws -> Bool {
        var nonce = nonce
        nonce.keepUntil = nonce.spentAt.adding(seconds: retentionSeconds)
        let isFirst = try await nonces.spend(nonce)
        // While a very slow call waited, the record of an earlier use could have been swept.
        guard clock.now.seconds(since: nonce.spentAt) < spareSeconds else {
            throw CouldNotCheck(.storeFailed, "the store took too long to spend a nonce")
        }
        if isFirst { try nonces.requireRemembers(nonce.spentAt) }
        return isFirst
    }

    func sweep(before time: Timestamp, limit: Int) async throws -> Int {
        try await nonces.sweep(before: time, limit: limit)
    }
}

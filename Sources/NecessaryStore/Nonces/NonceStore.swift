import NecessaryCore

/// The use of something that serves once: a request's nonce, or a key challenge.
public struct SpentNonce: Equatable, Sendable {
    /// A SHA-256 over the installation's thumbprint and the nonce. It alone is the unique key.
    public var digest: Bytes32
    /// The installation's key, for a store that limits how much one installation may add.
    public var installation: KeyThumbprint
    /// When the nonce was used, by the server's clock.
    public var spentAt: Timestamp
    /// Until when the nonce must be remembered. Dropping it sooner lets a request be replayed.
    public var keepUntil: Timestamp

    /// Creates a use from all its parts.
    public init(digest: Bytes32, installation: KeyThumbprint, spentAt: Timestamp, keepUntil: Timestamp) {
        self.digest = digest
        self.installation = installation
        self.spentAt = spentAt
        self.keepUntil = keepUntil
    }
}

/// Remembers what has served once.
public protocol NonceStore: Sendable {
    /// Records the nonce, and returns whether this is its first use.
    ///
    /// Of any number of calls for one digest, concurrent or not, exactly one returns true. A store with no room must
    /// throw, and never make room by dropping a nonce before its `keepUntil`.
    func spend(_ nonce: SpentNonce) async throws -> Bool

    /// Removes up to `limit` nonces whose `keepUntil` is before `time`. Returns how many.
    func sweepNonces(before time: Timestamp, limit: Int) async throws -> Int
}

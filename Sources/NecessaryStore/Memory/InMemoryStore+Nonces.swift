import NecessaryCore

extension InMemoryStore {
    public func spend(_ nonce: SpentNonce) throws -> Bool {
        try nonces.withLock {
            try $0.insert(
                (), for: nonce.digest, owner: nonce.installation, now: nonce.spentAt, keepUntil: nonce.keepUntil)
        }
    }

    public func sweepNonces(before time: Timestamp, limit: Int) -> Int {
        nonces.withLock { $0.sweep(before: time, limit: limit) }
    }
}

import NecessaryCore

extension InMemoryStore {
    public func spend(_ nonce: SpentNonce) throws -> Bool {
        try nonces.withLock { try $0.spend(nonce) }
    }

    public func sweepNonces(before time: Timestamp, limit: Int) -> Int {
        nonces.withLock { $0.sweep(before: time, limit: limit) }
    }
}

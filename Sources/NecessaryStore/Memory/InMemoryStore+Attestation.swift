import NecessaryCore

extension InMemoryStore: ApplicationStore {
    public func application(_ id: ApplicationID) -> ApplicationRecord? {
        applications.withLock { $0[id] }
    }

    public func replaceApplication(_ application: ApplicationRecord, ifAtVersion version: Int64) -> Bool {
        applications.withLock { applications in
            guard applications[application.id]?.version ?? 0 == version else { return false }
            applications[application.id] = application
            return true
        }
    }
}

extension InMemoryStore: AttestationStore {
    public func insert(_ key: AppAttestKeyRecord) throws -> Bool {
        try appAttestKeys.withLock { table in
            guard table[key.id] == nil else { return false }
            try table.set(key, for: key.id, keepUntil: key.keepUntil)
            return true
        }
    }

    public func appAttestKey(_ id: Bytes32) -> AppAttestKeyRecord? {
        appAttestKeys.withLock { $0[id] }
    }

    public func raiseCounter(ofKey id: Bytes32, to counter: UInt32, keepUntil: Timestamp) throws -> Bool {
        try appAttestKeys.withLock { table in
            guard var key = table[id], key.counter < counter else { return false }
            (key.counter, key.keepUntil) = (counter, keepUntil)
            try table.set(key, for: id, keepUntil: keepUntil)
            return true
        }
    }

    public func setReceipt(_ receipt: [UInt8], riskMetric: Int?, ofKey id: Bytes32) {
        appAttestKeys.withLock { _ = $0.update(id) { ($0.receipt, $0.riskMetric) = (receipt, riskMetric) } }
    }

    public func setTrust(_ trust: InstallationTrustRecord) throws {
        try trusts.withLock { try $0.set(trust, for: trust.installation, keepUntil: trust.keepUntil) }
    }

    public func trust(of installation: KeyThumbprint) -> InstallationTrustRecord? {
        trusts.withLock { $0[installation] }
    }

    public func eraseTrust(of installation: KeyThumbprint) {
        trusts.withLock { $0.remove(installation) }
    }

    public func sweepAttestations(before time: Timestamp, limit: Int) -> Int {
        let removed = appAttestKeys.withLock { $0.sweep(before: time, limit: limit) }
        return removed + trusts.withLock { $0.sweep(before: time, limit: limit - removed) }
    }
}

extension InMemoryStore: AppAttestKeyErasing {
    /// Removes the key with its receipt, if it is held.
    public func eraseAppAttestKey(_ id: Bytes32) {
        appAttestKeys.withLock { $0.remove(id) }
    }
}

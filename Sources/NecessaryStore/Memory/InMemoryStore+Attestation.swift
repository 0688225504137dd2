import NecessaryCore

extension InMemoryStore: ApplicationStore {
    public func application(_ id: ApplicationID) -> ApplicationRecord? {
        applications.withLock { $0[id] }
    }

    public func replaceApplication(_ application: ApplicationRecord, ifAtVersion version: Int64) -> Bool {
        applications.withLock { applications in
            let heldVersion = applications[application.id]?.version ?? 0
            guard heldVersion == version else { return false }
            applications[application.id] = application
            return true
        }
    }
}

struct HeldAppAttestKey {
    var record: AppAttestKeyRecord
    var receiptDueAt: Timestamp = Timestamp(unixSeconds: 0)
}

extension InMemoryStore: AttestationStore {
    public func insert(_ key: AppAttestKeyRecord) throws -> Bool {
        try appAttestKeys.withLock { table in
            guard table[key.id] == nil else { return false }
            try table.set(HeldAppAttestKey(record: key), for: key.id, keepUntil: key.keepUntil)
            return true
        }
    }

    public func appAttestKey(_ id: Bytes32) -> AppAttestKeyRecord? {
        appAttestKeys.withLock { $0[id]?.record }
    }

    public func raiseCounter(ofKey id: Bytes32, to counter: UInt32, keepUntil: Timestamp) throws -> Bool {
        try appAttestKeys.withLock { table in
            guard var key = table[id], key.record.counter < counter else { return false }
            key.record.counter = counter
            key.record.keepUntil = keepUntil
            try table.set(key, for: id, keepUntil: keepUntil)
            return true
        }
    }

    public func setReceipt(_ receipt: [UInt8], riskMetric: Int?, ofKey id: Bytes32) {
        appAttestKeys.withLock { table in
            _ = table.update(id) { key in
                key.record.receipt = receipt
                key.record.riskMetric = riskMetric
            }
        }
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

extension InMemoryStore: ReceiptScheduleStore {
    /// Takes the key that has been due the longest.
    public func claimReceipt(dueBy time: Timestamp, until end: Timestamp) -> Bytes32? {
        appAttestKeys.withLock { table in
            guard let key = table.values.min(by: { $0.receiptDueAt < $1.receiptDueAt }), key.receiptDueAt <= time else {
                return nil
            }
            table.update(key.record.id) { $0.receiptDueAt = end }
            return key.record.id
        }
    }

    /// Sets when the key is next due, and when its metric was given.
    public func scheduleReceipt(ofKey id: Bytes32, dueAt time: Timestamp, riskMetricTime: Timestamp?) {
        appAttestKeys.withLock { table in
            _ = table.update(id) { key in
                key.receiptDueAt = time
                key.record.riskMetricTime = riskMetricTime
            }
        }
    }
}

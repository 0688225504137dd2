import NecessaryCore

extension InMemoryStore {
    public func insert(_ installation: InstallationRecord) throws -> Bool {
        try installations.withLock { try $0.insert(installation, capacity: capacity) }
    }

    public func installation(_ id: InstallationID, linkedTo account: AccountID?) -> HeldInstallation? {
        installations.withLock { table in
            table.rows[id].map { row in
                var held = HeldInstallation(
                    record: row.record, switchOff: table.switchOffs[row.record.identity.thumbprint],
                    link: row.links.first { $0.account == account })
                held.frozenSince = account.flatMap { table.freezes[$0] }
                return held
            }
        }
    }

    public func installation(withThumbprint thumbprint: KeyThumbprint) -> InstallationRecord? {
        installations.withLock { table in table.idsByThumbprint[thumbprint].flatMap { table.rows[$0]?.record } }
    }

    public func provedInstallations(withHint keyedHint: Bytes32, limit: Int) -> [InstallationRecord] {
        // Only operators ask this, so it has no index. The search runs on a snapshot, outside the lock.
        let records = installations.withLock { $0.rows }.values.lazy.map(\.record)
        let matches = records.filter { $0.keyedHint == keyedHint && $0.lastProvedAt != nil }
        return Array(matches.sorted { $0.registeredAt > $1.registeredAt }.prefix(max(limit, 0)))
    }

    public func markProved(_ installation: InstallationIdentity, at time: Timestamp) -> Bool {
        installations.withLock { $0.markProved(installation, at: time) }
    }

    public func upsert(_ link: AccountLink) throws -> Bool {
        try installations.withLock { try $0.upsert(link, capacity: capacity) }
    }

    public func links(to installation: InstallationIdentity) -> [AccountLink] {
        installations.withLock { $0[installation]?.links ?? [] }.sorted { $0.linkedAt < $1.linkedAt }
    }

    public func links(of account: AccountID) -> [AccountLink] {
        let links = installations.withLock { table in
            table.idsByAccount[account]?.compactMap { table.rows[$0]?.links.first { $0.account == account } } ?? []
        }
        return links.sorted { $0.linkedAt < $1.linkedAt }
    }

    public func switchOff(of thumbprint: KeyThumbprint) -> SwitchOff? {
        installations.withLock { $0.switchOffs[thumbprint] }
    }

    public func setSwitchOff(_ switchOff: SwitchOff?, of thumbprint: KeyThumbprint) {
        installations.withLock { $0.switchOffs[thumbprint] = switchOff }
    }

    public func erase(_ installation: InstallationIdentity) {
        installations.withLock { $0.erase(installation) }
    }

    public func eraseLinks(of account: AccountID) {
        installations.withLock { $0.eraseLinks(of: account) }
    }

    public func sweepInstallations(unprovedBefore: Timestamp, idleBefore: Timestamp, limit: Int) -> Int {
        installations.withLock { $0.sweep(unprovedBefore: unprovedBefore, idleBefore: idleBefore, limit: limit) }
    }
}

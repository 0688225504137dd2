import NecessaryCore

struct ConfirmationTable {
    fileprivate var rows: ExpiringTable<ConfirmationID, ConfirmationRecord>
    /// Each account's IDs, in the order of insertion. An ID may outlast its row, until the next sweep.
    fileprivate var byAccount: [AccountID: [ConfirmationID]] = [:]

    init(capacity: Int) {
        rows = ExpiringTable("confirmations", capacity: capacity)
    }

    mutating func erase(_ account: AccountID) {
        for id in byAccount.removeValue(forKey: account) ?? [] { rows.remove(id) }
    }
}

extension InMemoryStore: ConfirmationStore {
    public func insert(_ confirmation: ConfirmationRecord) throws {
        try confirmations.withLock { table in
            try table.rows.set(confirmation, for: confirmation.id, keepUntil: confirmation.keepUntil)
            table.byAccount[confirmation.account, default: []].append(confirmation.id)
        }
    }

    public func confirmation(_ id: ConfirmationID) -> ConfirmationRecord? {
        confirmations.withLock { $0.rows[id] }
    }

    public func confirmations(of account: AccountID, from start: Timestamp, limit: Int) -> [ConfirmationRecord] {
        let own = confirmations.withLock { table in
            table.byAccount[account, default: []].compactMap { table.rows[$0] }
        }
        let wanted = own.reversed().filter { $0.question.askedAt >= start }
        return Array(wanted.sorted { $0.question.askedAt > $1.question.askedAt }.prefix(max(limit, 0)))
    }

    public func replaceConfirmation(_ confirmation: ConfirmationRecord, ifAtVersion version: Int64) -> Bool {
        confirmations.withLock { table in
            guard table.rows[confirmation.id]?.version == version else { return false }
            table.rows.update(confirmation.id) { $0 = confirmation }
            return true
        }
    }

    public func sweepConfirmations(before time: Timestamp, limit: Int) -> Int {
        confirmations.withLock { table in
            let removed = table.rows.sweep(before: time, limit: limit)
            guard removed > 0 else { return 0 }
            let rows = table.rows
            table.byAccount = table.byAccount.mapValues { $0.filter { rows[$0] != nil } }.filter { !$0.value.isEmpty }
            return removed
        }
    }
}

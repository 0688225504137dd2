import NecessaryCore

/// What is kept for operators. They read seldom, so a search of a whole table will do.
struct OperatorTables {
    /// A record with its place in the order of insertion.
    struct Placed<Record> {
        let position: Int64
        var record: Record
    }

    struct Pair<First: Hashable, Second: Hashable>: Hashable {
        let first: First
        let second: Second
    }

    struct LegalHold {
        var records: [Bytes32: String] = [:]
        var end: Timestamp
    }

    var trail: ExpiringTable<TrailEntryID, Placed<TrailEntry>>
    var refusals: ExpiringTable<String, Placed<RefusalRecord>>
    var lastHits: ExpiringTable<Pair<String, AccountID>, RolloutHit>
    var days: ExpiringTable<Pair<String, Timestamp>, RolloutDay>
    var legalHolds: ExpiringTable<AccountID, LegalHold>
    var policy: PolicyRecord?
    private var lastPosition: Int64 = 0

    init(capacity: Int) {
        trail = ExpiringTable("entries of the audit trail", capacity: capacity)
        refusals = ExpiringTable("refusals", capacity: capacity)
        lastHits = ExpiringTable("customers of the rollout", capacity: capacity)
        days = ExpiringTable("days of the rollout", capacity: capacity)
        legalHolds = ExpiringTable("legal holds", capacity: capacity)
    }

    mutating func placing<Record>(_ record: Record) -> Placed<Record> {
        lastPosition += 1
        return Placed(position: lastPosition, record: record)
    }

    mutating func erase(_ account: AccountID) {
        refusals.removeAll { $0.record.account == account }
        lastHits.removeAll { $0.account == account }
        for entry in trail.values.map(\.record) where entry.account == account {
            trail.update(entry.id) { row in
                row.record.account = nil
                row.record.installations = []
                row.record.decision = nil
            }
        }
    }

    mutating func sweep(before time: Timestamp, limit: Int) -> Int {
        var removed = trail.sweep(before: time, limit: limit)
        removed += refusals.sweep(before: time, limit: limit - removed)
        removed += lastHits.sweep(before: time, limit: limit - removed)
        removed += days.sweep(before: time, limit: limit - removed)
        return removed + legalHolds.sweep(before: time, limit: limit - removed)
    }
}

extension ExpiringTable {
    /// Up to `limit` of the wanted records, the last inserted first.
    func latest<Record>(_ limit: Int, before end: Int64 = .max, where isWanted: (Record) -> Bool) -> [Record]
    where Value == OperatorTables.Placed<Record> {
        let wanted = values.filter { $0.position < end && isWanted($0.record) }
        return wanted.sorted { $0.position > $1.position }.prefix(max(limit, 0)).map(\.record)
    }
}

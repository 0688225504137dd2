import NecessaryCore
import NecessaryStore

extension SQLStore {
    public func decisions(of account: AccountID?, before last: DecisionID?, limit: Int) async throws
        -> [RiskDecisionRecord]
    {
        var walk = IndexWalk(table: "risk_decisions", index: nil)
        if let account {
            walk = IndexWalk(
                table: "risk_decisions", index: "\(table: "risk_decisions_of_account")", within: "account = \(account)")
        }
        return try await database.latest(limit, RiskDecisionRecord.columns, in: walk, before: last?.description)
            .readingRows(by: RiskDecisionRecord.init)
    }

    public func waitingCount(upTo limit: Int) async throws -> Int {
        let queue = IndexWalk(
            table: "risk_decisions", index: "\(table: "risk_decisions_queue")", within: "review = 'waiting'")
        let select: SQL = "SELECT count(*) FROM (\(sql: queue.first(max(limit, 0), "1"))) AS queue"
        return try await database.alongIndexes([select]).readingRows { try $0.next() as Int }.first ?? 0
    }

    public func heldPhones(at time: Timestamp, after last: (end: Timestamp, key: KeyThumbprint)?, limit: Int)
        async throws -> [HeldPhone]
    {
        let start: SQL = last.map { "(s.hold_ends_at, s.thumbprint) < (\($0.end), \($0.key))" } ?? "1 = 1"
        let select: SQL = """
            SELECT s.thumbprint, s.hold_decision, s.hold_report_id, s.hold_ends_at FROM \(table: "standings") s
            WHERE s.hold_ends_at > \(time) AND \(sql: start) AND EXISTS (
              SELECT 1 FROM \(table: "installations") i JOIN \(table: "links") l ON l.installation_id = i.id
              WHERE i.thumbprint = s.thumbprint \(postgres: "OFFSET 0")
            )
            ORDER BY s.hold_ends_at DESC, s.thumbprint DESC LIMIT \(max(limit, 0))
            """
        return try await database.alongIndexes([select]).readingRows { row in
            try HeldPhone(
                installation: row.next(), hold: ScanHold(decision: row.next(), report: row.next(), endsAt: row.next()))
        }
    }
}

extension Database {
    /// The rows of a walk that were inserted last, or last before the row with the ID `last`.
    func latest(_ count: Int, _ columns: SQL, in walk: IndexWalk, before last: String? = nil) async throws
        -> [[StoreValue]]
    {
        var walk = walk
        walk.order = ["sequence DESC"]
        if let last { walk.condition = "sequence < (SELECT sequence FROM \(table: walk.table) WHERE id = \(last))" }
        return try await alongIndexes([walk.first(max(count, 0), columns)])
    }
}

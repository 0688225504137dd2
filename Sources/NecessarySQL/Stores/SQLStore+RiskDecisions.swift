import NecessaryCore
import NecessaryStore

extension SQLStore: RiskDecisionStore {
    public func insert(_ decision: RiskDecisionRecord) async throws -> Bool {
        try await database.write("\(sql: decision.insert(if: .always)) RETURNING 1")
    }

    public func decision(_ id: DecisionID) async throws -> RiskDecisionRecord? {
        try await decisions(where: "id = \(id)").first?.decision
    }

    public func heldDecision(forRequest digest: Bytes32) async throws -> RiskDecisionRecord? {
        try await decisions(where: "request_digest = \(digest) AND review IS NOT NULL ORDER BY sequence DESC LIMIT 1")
            .first?.decision
    }

    public func waitingDecisions(limit: Int) async throws -> [RiskDecisionRecord] {
        try await decisions(where: "review = 'waiting' ORDER BY sequence LIMIT \(max(limit, 0))").map(\.decision)
    }

    public func decisions(after position: Int64, limit: Int) async throws -> [(
        position: Int64, decision: RiskDecisionRecord
    )] {
        try await decisions(where: "sequence > \(position) ORDER BY sequence LIMIT \(max(limit, 0))")
    }

    public func advanceReview(of id: DecisionID, from old: ReviewStatus, to new: ReviewStatus, noting note: ReviewNote?)
        async throws -> Bool
    {
        try await database.write(
            """
            UPDATE \(table: "risk_decisions") SET review = \(new),
              reviewer = coalesce(\(note?.reviewer), reviewer), reviewed_at = coalesce(\(note?.time), reviewed_at)
            WHERE id = \(id) AND review = \(old) RETURNING 1
            """)
    }

    public func setOutcome(_ outcome: RiskOutcome, of id: DecisionID) async throws -> Bool {
        try await database.write(
            "UPDATE \(table: "risk_decisions") SET outcome = \(outcome) WHERE id = \(id) RETURNING 1")
    }

    public func sweepDecisions(before time: Timestamp, limit: Int) async throws -> Int {
        var done = IndexWalk.expired("risk_decisions", before: time)
        done.condition = """
            \(sql: done.condition) AND (review IS NULL OR review <> 'waiting')
            AND (reviewed_at IS NULL OR reviewed_at < \(time.adding(seconds: -ReviewNote.seconds)))
            """
        return try await database.sweep(done, limit: limit)
    }

    func decisions(where condition: SQL) async throws -> [(position: Int64, decision: RiskDecisionRecord)] {
        try await database.rows(
            "SELECT sequence, \(sql: RiskDecisionRecord.columns) FROM \(table: "risk_decisions") WHERE \(sql: condition)"
        ) { try ($0.next(), RiskDecisionRecord(&$0)) }
    }
}

extension RiskDecisionRecord {
    init(_ row: inout Row) throws {
        try self.init(
            id: row.next(), time: row.next(), keepUntil: row.next(), action: row.next(), response: row.next(),
            grounds: row.next())
        account = try row.next()
        installation = try row.next()
        requestDigest = try row.next()
        reportSHA256 = try row.next()
        review = try row.next()
        outcome = try row.next()
        reviewNote = try row.group(of: 2) { try ReviewNote(reviewer: $0.next(), time: $0.next()) }
    }

    static var columns: SQL {
        """
        id, time, keep_until, action, response, grounds, account, thumbprint, request_digest, report_sha256, review,
        outcome, reviewer, reviewed_at
        """
    }

    func insert(if condition: SQL) -> SQL {
        """
        INSERT INTO \(table: "risk_decisions") (\(sql: Self.columns)) SELECT
          \(id), \(time), \(keepUntil), \(action), \(response), \(grounds), \(account), \(installation),
          \(requestDigest), \(reportSHA256), \(review), \(outcome), \(reviewNote?.reviewer), \(reviewNote?.time)
        WHERE \(sql: condition) ON CONFLICT DO NOTHING
        """
    }
}

extension RiskResponse: TextColumn {}
extension ReviewStatus: TextColumn {}
extension RiskOutcome: TextColumn {}

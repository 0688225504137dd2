import NecessaryCore
import NecessaryStore

extension SQLStore: ConfirmationStore {
    public func insert(_ confirmation: ConfirmationRecord) async throws {
        let question = confirmation.question
        try await database.write(
            """
            INSERT INTO \(table: "confirmations") (\(sql: ConfirmationRecord.columns)) VALUES (
              \(confirmation.id), \(confirmation.account), \(question.kind), \(JSONValue.object(question.details)),
              \(question.codeDigest), \(question.requirements), \(question.askedAt), \(question.expiresAt),
              \(confirmation.keepUntil), \(question.actionDigest), \(sql: confirmation.changingValues)
            )
            """)
    }

    public func confirmation(_ id: ConfirmationID) async throws -> ConfirmationRecord? {
        try await confirmations(where: "id = \(id)").first
    }

    public func confirmations(of account: AccountID, from start: Timestamp, limit: Int) async throws
        -> [ConfirmationRecord]
    {
        try await confirmations(
            where: """
                account = \(account) AND asked_at >= \(start) ORDER BY asked_at DESC, sequence DESC LIMIT \(max(limit, 0))
                """)
    }

    public func replaceConfirmation(_ confirmation: ConfirmationRecord, ifAtVersion version: Int64) async throws -> Bool
    {
        try await database.write(
            """
            UPDATE \(table: "confirmations") SET (\(sql: ConfirmationRecord.changingColumns)) = (\(sql: confirmation.changingValues))
            WHERE id = \(confirmation.id) AND version = \(version) RETURNING 1
            """)
    }

    public func sweepConfirmations(before time: Timestamp, limit: Int) async throws -> Int {
        try await database.sweep(.expired("confirmations", before: time), limit: limit)
    }

    private func confirmations(where condition: SQL) async throws -> [ConfirmationRecord] {
        try await database.rows(
            "SELECT \(sql: ConfirmationRecord.columns) FROM \(table: "confirmations") WHERE \(sql: condition)",
            ConfirmationRecord.init)
    }
}

extension ConfirmationRecord {
    fileprivate static var columns: SQL {
        """
        id, account, kind, details, code_digest, requirements, asked_at, expires_at, keep_until, action_digest,
        \(sql: changingColumns)
        """
    }
    fileprivate static var changingColumns: SQL {
        "version, state, wrong_codes, decided_at, decided_by, spent_at, receipt"
    }

    fileprivate var changingValues: SQL {
        "\(version), \(state), \(wrongCodes), \(decidedAt), \(decidedBy), \(spentAt), \(receipt.map(JSONValue.object))"
    }

    fileprivate init(_ row: inout Row) throws {
        try self.init(
            id: row.next(), account: row.next(),
            question: Question(
                kind: row.next(), details: row.next { (json: JSONValue) in json.object }, codeDigest: row.next(),
                requirements: row.next(), askedAt: row.next(), expiresAt: row.next()),
            keepUntil: row.next())
        question.actionDigest = try row.next()
        version = try row.next()
        state = try row.next()
        wrongCodes = try row.next()
        decidedAt = try row.next()
        decidedBy = try row.next()
        spentAt = try row.next()
        receipt = try row.group(of: 1) { try $0.next { (json: JSONValue) in json.object } }
    }
}

extension ConfirmationState: TextColumn {}

import NecessaryCore
import NecessaryStore

extension SQLStore: OperatorStore {
    public func sweepOperatorRecords(before time: Timestamp, limit: Int) async throws -> Int {
        try await database.sweep(
            .expired("refusals", before: time), .expired("rollout_hits", before: time),
            .expired("rollout_days", before: time), .expired("trail", before: time),
            .expired("kept_records", before: time), limit: limit)
    }

    /// Erases what operators keep about an account. The freeze goes last, so that an erasure which is cut short leaves
    /// the account frozen.
    func eraseOperatorRecords(of account: AccountID) async throws {
        try await database.erase(.rows(of: account, in: "refusals"), .rows(of: account, in: "rollout_hits"))
        try await database.write(
            "UPDATE \(table: "trail") SET account = NULL, installations = '[]', decision = NULL WHERE account = \(account)"
        )
        try await setFreeze(since: nil, of: account)
    }

    public func freeze(of account: AccountID) async throws -> Timestamp? {
        try await database.row("SELECT since FROM \(table: "freezes") WHERE account = \(account)") { try $0.next() }
    }

    public func setFreeze(since: Timestamp?, of account: AccountID) async throws {
        guard let since else {
            try await database.write("DELETE FROM \(table: "freezes") WHERE account = \(account)")
            return
        }
        try await database.write(
            """
            INSERT INTO \(table: "freezes") (account, since) VALUES (\(account), \(since))
            ON CONFLICT (account) DO UPDATE SET since = excluded.since
            """)
    }

    public func policy() async throws -> PolicyRecord? {
        try await database.row("SELECT version, content FROM \(table: "policies") WHERE id = 1") {
            try PolicyRecord(version: $0.next(), content: $0.next())
        }
    }

    public func replacePolicy(_ policy: PolicyRecord, ifAtVersion version: Int64) async throws -> Bool {
        try await database.replace(
            in: "policies", key: ("id", 1), ifAtVersion: version, "version, content",
            "\(policy.version), \(policy.content)")
    }

    public func keep(_ records: [Bytes32: String], of account: AccountID, until end: Timestamp) async throws {
        let end = max(end, try await legalHold(on: account) ?? end)
        let rows = records.map { digest, content -> SQL in "(\(account), \(digest), \(content), \(end))" }
        let inserts = rows.inserts {
            "INSERT INTO \(table: "kept_records") (account, digest, content, keep_until) VALUES \(sql: $0) ON CONFLICT DO NOTHING"
        }
        for insert in inserts { try await database.write(insert) }
        try await database.write(
            "UPDATE \(table: "kept_records") SET keep_until = \(end) WHERE account = \(account) AND keep_until < \(end)"
        )
    }

    public func legalHold(on account: AccountID) async throws -> Timestamp? {
        let select = IndexWalk.rows(of: account, in: "kept_records").first(1, "keep_until")
        return try await database.alongIndexes([select]).readingRows { try $0.next() as Timestamp }.first
    }

    public func keptRecords(of account: AccountID) async throws -> [String] {
        try await database.rows("SELECT content FROM \(table: "kept_records") WHERE account = \(account)") {
            try $0.next()
        }
    }

    public func eraseKeptRecords(of account: AccountID) async throws {
        try await database.erase(.rows(of: account, in: "kept_records"))
    }
}

import NecessaryCore
import NecessaryStore

extension SQLStore: RiskHistoryErasing {
    /// Removes all that names an installation, in batches. What its accounts did stays theirs.
    public func eraseRiskHistory(
        of installation: KeyThumbprint, onPhone phone: Bytes32?, leaving placeholder: KeyThumbprint
    ) async throws {
        let decisions = IndexWalk.rows(of: installation, in: "risk_decisions")
        let detaching: SQL = """
            thumbprint = NULL, request_digest = CASE WHEN review IN ('waiting', 'released') THEN NULL ELSE request_digest END
            """
        try await database.update(decisions, set: detaching)

        try await eraseEvents(.rows(of: installation, in: "risk_events")) { batch in
            [
                "DELETE FROM \(sql: batch.source) WHERE \(sql: batch.condition) AND account IS NULL",
                "UPDATE \(sql: batch.source) SET thumbprint = NULL, phone = NULL, address = NULL WHERE \(sql: batch.condition)",
                Self.forgetting(addresses: batch.addresses), Self.forgetting(phones: batch.phones, of: installation),
            ]
        }

        let links: SQL = "\(table: "risk_links") WHERE thumbprint = \(installation)"
        let phones: [Bytes32?] = try await database.rows("SELECT DISTINCT phone FROM \(sql: links)") { try $0.next() }
        try await database.alongIndexes([
            "UPDATE \(sql: decisions.source) SET \(sql: detaching) WHERE \(sql: decisions.within)",
            Self.counting(links, as: RiskNote.erasedAccounts),
            Self.forgetting("installation", [installation.digest]),
            Self.forgetting(phones: phones + [phone], of: installation),
            """
            UPDATE \(table: "risk_links") SET thumbprint = \(placeholder), phone = NULL, code_digest = NULL
            WHERE thumbprint = \(installation)
            """,
        ])
    }

    /// Erases an account's risk history. Its marks go last, so that an erasure which is cut short leaves them all.
    func eraseRiskRecords(of account: AccountID) async throws {
        func owned(in table: StaticString) -> IndexWalk {
            IndexWalk(table: table, index: "\(table: table)_by_owner", within: "owner = \(account)")
        }
        try await database.erase(.rows(of: account, in: "risk_decisions"))
        try await eraseEvents(.rows(of: account, in: "risk_events")) {
            ["DELETE FROM \(sql: $0.source) WHERE \(sql: $0.condition)"]
        }
        let links: SQL = "\(table: "risk_links") WHERE account = \(account)"
        try await database.alongIndexes([
            Self.counting(links, as: RiskNote.erasedAccounts), "DELETE FROM \(sql: links)",
        ])
        try await database.erase(owned(in: "risk_subjects"), owned(in: "risk_notes"))
    }

    /// The earliest events that are still to be erased, and what they name.
    private struct EventBatch {
        let source: SQL
        let condition: SQL
        let addresses: [Bytes32?]
        let phones: [Bytes32?]
    }

    /// Erases events in batches. Each batch's bonus claims are counted in the step that erases them.
    private func eraseEvents(_ events: IndexWalk, by statements: (EventBatch) -> [SQL]) async throws {
        var events = events
        events.order = ["time", "sequence"]
        try await database.repeating {
            let select = events.first(database.batchSize, "time, sequence, address, phone")
            let rows: [(time: Timestamp, sequence: Int64, address: Bytes32?, phone: Bytes32?)] =
                try await database.alongIndexes([select]).readingRows {
                    try ($0.next(), $0.next(), $0.next(), $0.next())
                }
            guard let last = rows.last else { return false }
            let batch = EventBatch(
                source: events.source,
                condition: "\(sql: events.within) AND (time, sequence) <= (\(last.time), \(last.sequence))",
                addresses: rows.map(\.address), phones: rows.map(\.phone))
            let claims: SQL = "\(sql: batch.source) WHERE \(sql: batch.condition) AND kind = 'bonus_claim'"
            try await database.alongIndexes([Self.counting(claims, as: RiskNote.erasedClaims)] + statements(batch))
            return true
        }
    }

    /// A statement that adds the rows that are about to be erased to a bare count on each installation that they name.
    private static func counting(_ rows: SQL, as name: String) -> SQL {
        """
        \(sql: RiskNote.insert) SELECT s.kind, s.name, \(name), '', erased.count, NULL, s.keep_until
        FROM (SELECT thumbprint, count(*) AS count FROM \(sql: rows) GROUP BY thumbprint) AS erased
        CROSS JOIN \(table: "risk_subjects") AS s WHERE s.kind = 'installation' AND s.name = erased.thumbprint
        ORDER BY s.name || ''
        ON CONFLICT (\(sql: RiskNote.key)) DO UPDATE SET value = n.value + excluded.value, keep_until = excluded.keep_until
        """
    }

    /// Removes the subjects of these names, unless they are marked.
    private static func forgetting(_ kind: String, _ names: [Bytes32?]) -> SQL {
        let list = JSONValue.array(Set(names).compactMap { $0.map { .string($0.hex) } })
        let each: SQL =
            "SELECT value FROM \(postgres: "json_array_elements_text(\(list)::json)", sqlite: "json_each(\(list))")"
        return
            "DELETE FROM \(table: "risk_subjects") AS s WHERE kind = \(kind) AND name \(in: each) AND marked_at IS NULL"
    }

    private static func forgetting(addresses: [Bytes32?]) -> SQL {
        """
        \(sql: forgetting("address", addresses))
        AND NOT EXISTS (SELECT 1 FROM \(table: "risk_events") WHERE address = s.name)
        """
    }

    private static func forgetting(phones: [Bytes32?], of installation: KeyThumbprint) -> SQL {
        """
        \(sql: forgetting("phone", phones))
        AND NOT EXISTS (SELECT 1 FROM \(table: "risk_events") WHERE phone = s.name)
        AND NOT EXISTS (SELECT 1 FROM \(table: "risk_links") WHERE phone = s.name AND thumbprint <> \(installation))
        """
    }
}

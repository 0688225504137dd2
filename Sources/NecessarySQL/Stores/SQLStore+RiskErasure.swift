extension SQLStore: RiskHistoryErasing {
    /// Removes all that names an installation, in one transaction. What its accounts did stays theirs.
    public func eraseRiskHistory(
        of installation: KeyThumbprint, onPhone phone: Bytes32?, leaving placeholder: KeyThumbprint
    ) async throws {
        let events: SQL = "\(table: "risk_events") WHERE thumbprint = \(installation)"
        let links: SQL = "\(table: "risk_links") WHERE thumbprint = \(installation)"
        let isOthers: SQL = "(thumbprint IS NULL OR thumbprint <> \(installation))"
        let unmarked: SQL = "\(table: "risk_subjects") AS s WHERE marked_at IS NULL"
        func detachDecisions(where account: SQL) -> SQL {
            """
            UPDATE \(table: "risk_decisions") SET thumbprint = NULL,
                request_digest = CASE WHEN review IN ('waiting', 'released') THEN NULL ELSE request_digest END
            WHERE \(sql: account) AND thumbprint = \(installation)
            """
        }

        // Events and links go last, since the other rows are found through them.
        let statements: [SQL] = [
            detachDecisions(
                where: "account IN (SELECT account FROM \(sql: events) UNION SELECT account FROM \(sql: links))"),
            detachDecisions(where: "account IS NULL"),
            """
            DELETE FROM \(sql: unmarked) AND kind = 'address' AND name IN (SELECT address FROM \(sql: events))
            AND NOT EXISTS (SELECT 1 FROM \(table: "risk_events") WHERE address = s.name AND \(sql: isOthers))
            """,
            "DELETE FROM \(sql: unmarked) AND kind = 'installation' AND name = \(installation)",
            """
            DELETE FROM \(sql: unmarked) AND kind = 'phone'
            AND name IN (SELECT phone FROM \(sql: events) UNION SELECT phone FROM \(sql: links) UNION SELECT \(phone))
            AND NOT EXISTS (SELECT 1 FROM \(table: "risk_events") WHERE phone = s.name AND \(sql: isOthers))
            AND NOT EXISTS (SELECT 1 FROM \(table: "risk_links") WHERE phone = s.name AND \(sql: isOthers))
            """,
            "DELETE FROM \(sql: events) AND account IS NULL",
            """
            UPDATE \(table: "risk_events") SET thumbprint = NULL, phone = NULL, address = NULL
            WHERE thumbprint = \(installation)
            """,
            """
            UPDATE \(table: "risk_links") SET thumbprint = \(placeholder), phone = NULL, code_digest = NULL
            WHERE thumbprint = \(installation)
            """,
        ]
        try await database.write(Self.countingErased(where: "thumbprint = \(installation)") + statements)
    }

    /// Leaves a bare count on each key of the links and the bonus claims that are about to be erased.
    static func countingErased(where isErased: SQL) -> [SQL] {
        let erased: [(name: String, rows: SQL)] = [
            (RiskNote.erasedAccounts, "\(table: "risk_links") WHERE \(sql: isErased)"),
            (RiskNote.erasedClaims, "\(table: "risk_events") WHERE \(sql: isErased) AND kind = 'bonus_claim'"),
        ]
        return erased.map { name, rows in
            """
            \(sql: RiskNote.insert) SELECT s.kind, s.name, \(name), '', erased.count, NULL, s.keep_until
            FROM (SELECT thumbprint, count(*) AS count FROM \(sql: rows) GROUP BY thumbprint) AS erased
            JOIN \(table: "risk_subjects") AS s ON s.kind = 'installation' AND s.name = erased.thumbprint
            WHERE 1 = 1 ORDER BY s.name
            ON CONFLICT (\(sql: RiskNote.key)) DO UPDATE SET value = n.value + excluded.value, keep_until = excluded.keep_until
            """
        }
    }
}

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
        try await database.write(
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
            """)
    }
}

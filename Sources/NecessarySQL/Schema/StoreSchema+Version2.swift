// It only adds, so servers of the first release can go on beside it.
extension StoreSchema {
    static var version2: [SQL] { eventsAtVersion2 + decisionsAtVersion2 + notesAtVersion2 }

    private static var eventsAtVersion2: [SQL] {
        let events: SQL = "\(table: "risk_events")"
        return [
            "ALTER TABLE \(sql: events) ADD COLUMN shared_payee \(sql: key)",
            "ALTER TABLE \(sql: events) ADD COLUMN decision \(sql: key)",
            "ALTER TABLE \(sql: events) ADD COLUMN pending_for \(sql: key)",
            "CREATE INDEX \(table: "risk_kinds_of_account") ON \(sql: events) (account, kind, time, sequence) WHERE account IS NOT NULL",
            "CREATE INDEX \(table: "risk_kinds_of_installation") ON \(sql: events) (thumbprint, kind, time, sequence) WHERE thumbprint IS NOT NULL",
            "CREATE INDEX \(table: "risk_kinds_of_phone") ON \(sql: events) (phone, kind, time, sequence) WHERE phone IS NOT NULL",
            "CREATE INDEX \(table: "risk_kinds_of_address") ON \(sql: events) (address, kind, time, sequence) WHERE address IS NOT NULL",
            "CREATE INDEX \(table: "risk_kinds_of_payee") ON \(sql: events) (shared_payee, kind, time, sequence) WHERE shared_payee IS NOT NULL",
            "CREATE INDEX \(table: "risk_events_by_decision") ON \(sql: events) (decision) WHERE decision IS NOT NULL",
            "CREATE UNIQUE INDEX \(table: "risk_events_pending") ON \(sql: events) (account, pending_for) WHERE pending_for IS NOT NULL",
        ]
    }

    private static var decisionsAtVersion2: [SQL] {
        let decisions: SQL = "\(table: "risk_decisions")"
        return [
            "CREATE INDEX \(table: "risk_decisions_by_time") ON \(sql: decisions) (time, sequence)",
            "CREATE INDEX \(table: "risk_decisions_queue") ON \(sql: decisions) (sequence) WHERE review = 'waiting'",
            "CREATE INDEX \(table: "risk_decisions_open") ON \(sql: decisions) (account, sequence) WHERE review IN ('waiting', 'released')",
        ]
    }

    private static var notesAtVersion2: [SQL] {
        let notes: SQL = "\(table: "risk_notes")"
        return [
            """
            CREATE TABLE \(sql: notes) (
              kind \(sql: key) NOT NULL,
              subject \(sql: key) NOT NULL,
              name \(sql: key) NOT NULL,
              source \(sql: key) NOT NULL,
              value bigint NOT NULL,
              owner \(sql: key),
              keep_until bigint NOT NULL,
              PRIMARY KEY (kind, subject, name, source)
            )
            """,
            "CREATE INDEX \(table: "risk_notes_by_source") ON \(sql: notes) (source) WHERE source <> ''",
            "CREATE INDEX \(table: "risk_notes_by_owner") ON \(sql: notes) (owner) WHERE owner IS NOT NULL",
            "CREATE INDEX \(table: "risk_notes_by_expiry") ON \(sql: notes) (keep_until)",
        ]
    }
}

extension StoreSchema {
    static var version2: Additions {
        let ofEvents = ["shared_payee", "decision", "pending_for"].map { (name: SQL) in
            Additions.NewColumn(table: "risk_events", definition: "\(sql: name) \(sql: key)")
        }
        let ofKeys = ["receipt_due_at", "risk_metric_at"].map { (name: SQL) in
            Additions.NewColumn(table: "app_attest_keys", definition: "\(sql: name) bigint")
        }
        let lastUse = Additions.NewColumn(table: "handoffs", definition: "last_used_at bigint")
        return Additions(
            version: 2, columns: ofEvents + ofKeys + [lastUse],
            tables: notesAtVersion2 + operatorsAtVersion2 + confirmationsAtVersion2,
            indexes: eventIndexesAtVersion2 + otherIndexesAtVersion2)
    }

    /// When a key's receipt is due. A key that was never scheduled, by either release, is due before all others.
    static var receiptDue: SQL { "coalesce(receipt_due_at, 0)" }

    private static var eventIndexesAtVersion2: [Additions.NewIndex] {
        func byKind(_ name: StaticString, of column: SQL) -> Additions.NewIndex {
            .init(name, on: "risk_events", "(\(sql: column), kind, time, sequence) WHERE \(sql: column) IS NOT NULL")
        }
        return [
            byKind("risk_kinds_of_account", of: "account"),
            byKind("risk_kinds_of_installation", of: "thumbprint"),
            byKind("risk_kinds_of_phone", of: "phone"),
            byKind("risk_kinds_of_address", of: "address"),
            byKind("risk_kinds_of_payee", of: "shared_payee"),
            .init("risk_events_by_decision", on: "risk_events", "(decision) WHERE decision IS NOT NULL"),
            .init(
                "risk_events_pending", on: "risk_events", "(account, pending_for) WHERE pending_for IS NOT NULL",
                isUnique: true),
        ]
    }

    private static var otherIndexesAtVersion2: [Additions.NewIndex] {
        [
            .init("risk_decisions_by_time", on: "risk_decisions", "(time, sequence)"),
            .init("risk_decisions_queue", on: "risk_decisions", "(sequence) WHERE review = 'waiting'"),
            .init(
                "risk_decisions_open", on: "risk_decisions",
                "(account, sequence) WHERE review IN ('waiting', 'released')"),
            .init("risk_decisions_of_account", on: "risk_decisions", "(account, sequence)"),
            .init("standings_held", on: "standings", "(hold_ends_at, thumbprint) WHERE hold_ends_at IS NOT NULL"),
            .init("risk_decisions_by_installation", on: "risk_decisions", "(thumbprint) WHERE thumbprint IS NOT NULL"),
            .init(
                "installations_proved_by_hint", on: "installations",
                "(keyed_hint, registered_at) WHERE last_proved_at IS NOT NULL"),
            .init("handoffs_by_version", on: "handoffs", "(platform, app_version, id) WHERE revoked_at IS NULL"),
            .init("app_attest_keys_by_due", on: "app_attest_keys", "((\(sql: receiptDue)))"),
        ]
    }

    private static var confirmationsAtVersion2: [SQL] {
        [
            """
            CREATE TABLE \(table: "confirmations") (
              sequence \(sql: sequence),
              id \(sql: key) NOT NULL UNIQUE,
              account \(sql: key) NOT NULL,
              kind text NOT NULL,
              details text NOT NULL,
              code_digest text NOT NULL,
              requirements text NOT NULL,
              asked_at bigint NOT NULL,
              expires_at bigint NOT NULL,
              keep_until bigint NOT NULL,
              action_digest text,
              version bigint NOT NULL,
              state text NOT NULL,
              wrong_codes bigint NOT NULL,
              decided_at bigint,
              decided_by text,
              spent_at bigint,
              receipt text
            )
            """,
            index("confirmations_by_account", on: "confirmations", "(account, asked_at, sequence)"),
            index("confirmations_by_expiry", on: "confirmations", "(keep_until)"),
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

extension StoreSchema {
    static var handoffAtVersion1: [SQL] {
        [
            """
            CREATE TABLE \(table: "handoffs") (
              id \(sql: key) NOT NULL PRIMARY KEY,
              account \(sql: key) NOT NULL,
              platform text NOT NULL,
              app_version \(sql: key) NOT NULL,
              code_sha256 \(sql: key) NOT NULL UNIQUE,
              challenge text NOT NULL,
              issued_at bigint NOT NULL,
              code_expires_at bigint NOT NULL,
              revoked_at bigint,
              token_sha256 \(sql: key) UNIQUE,
              opened_at bigint,
              keep_until bigint NOT NULL,
              installation text
            )
            """,
            "CREATE INDEX \(table: "handoffs_by_account") ON \(table: "handoffs") (account)",
            "CREATE INDEX \(table: "handoffs_by_expiry") ON \(table: "handoffs") (keep_until)",
            "CREATE INDEX \(table: "handoffs_unrevoked") ON \(table: "handoffs") (id) WHERE revoked_at IS NULL",
            """
            CREATE TABLE \(table: "handoff_audit") (
              sequence \(sql: sequence),
              action text NOT NULL,
              time bigint NOT NULL,
              keep_until bigint NOT NULL,
              account \(sql: key) NOT NULL,
              platform text NOT NULL,
              app_version text NOT NULL,
              handoff text,
              rule text,
              reference text
            )
            """,
            "CREATE INDEX \(table: "handoff_audit_by_account") ON \(table: "handoff_audit") (account, sequence)",
            "CREATE INDEX \(table: "handoff_audit_by_expiry") ON \(table: "handoff_audit") (keep_until)",
        ]
    }
}

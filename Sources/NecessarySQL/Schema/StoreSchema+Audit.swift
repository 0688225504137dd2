extension StoreSchema {
    static var auditAtVersion1: [SQL] {
        [
            """
            CREATE TABLE \(table: "audit_events") (
              sequence \(sql: sequence),
              received_at bigint NOT NULL,
              keep_until bigint NOT NULL,
              reason text NOT NULL,
              app_version text NOT NULL,
              build_number text NOT NULL,
              environment text NOT NULL,
              claimed_at bigint NOT NULL,
              keyed_hint \(sql: key) NOT NULL,
              thumbprint \(sql: key),
              account \(sql: key)
            )
            """,
            "CREATE INDEX \(table: "audit_events_by_hint") ON \(table: "audit_events") (keyed_hint, sequence)",
            "CREATE INDEX \(table: "audit_events_by_installation") ON \(table: "audit_events") (thumbprint, sequence)",
            "CREATE INDEX \(table: "audit_events_by_account") ON \(table: "audit_events") (account)",
            "CREATE INDEX \(table: "audit_events_by_expiry") ON \(table: "audit_events") (keep_until)",
        ]
    }
}

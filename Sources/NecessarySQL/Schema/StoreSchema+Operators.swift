extension StoreSchema {
    static var operatorsAtVersion2: [SQL] {
        [
            "CREATE TABLE \(table: "freezes") (account \(sql: key) PRIMARY KEY, since bigint NOT NULL)",
            "CREATE TABLE \(table: "policies") (id bigint PRIMARY KEY, version bigint NOT NULL, content text NOT NULL)",
        ] + trailAtVersion2 + refusalsAtVersion2 + rolloutAtVersion2 + legalHoldsAtVersion2
    }

    private static var trailAtVersion2: [SQL] {
        [
            """
            CREATE TABLE \(table: "trail") (
              sequence \(sql: sequence),
              id \(sql: key) NOT NULL UNIQUE,
              action text NOT NULL,
              operator_name \(sql: key) NOT NULL,
              reason text NOT NULL,
              time bigint NOT NULL,
              keep_until bigint NOT NULL,
              account \(sql: key),
              account_digest \(sql: key),
              installations text NOT NULL,
              decision text,
              status text NOT NULL,
              effects text NOT NULL
            )
            """,
            index("trail_by_operator", on: "trail", "(operator_name, sequence)"),
            index("trail_by_digest", on: "trail", "(account_digest, sequence)"),
            index("trail_by_account", on: "trail", "(account)"),
            index("trail_untold", on: "trail", "(sequence) WHERE status = 'untold'"),
            index("trail_by_expiry", on: "trail", "(keep_until)"),
        ]
    }

    private static var refusalsAtVersion2: [SQL] {
        [
            """
            CREATE TABLE \(table: "refusals") (
              sequence \(sql: sequence),
              reference \(sql: key) NOT NULL UNIQUE,
              time bigint NOT NULL,
              keep_until bigint NOT NULL,
              check_name text NOT NULL,
              rule text NOT NULL,
              explanation text NOT NULL,
              next_step text NOT NULL,
              detail text,
              account \(sql: key),
              installation_id \(sql: key),
              decision text
            )
            """,
            index("refusals_by_account", on: "refusals", "(account, sequence)"),
            index("refusals_by_installation", on: "refusals", "(installation_id, sequence)"),
            index("refusals_by_expiry", on: "refusals", "(keep_until)"),
        ]
    }

    private static var rolloutAtVersion2: [SQL] {
        [
            """
            CREATE TABLE \(table: "rollout_hits") (
              account \(sql: key) NOT NULL,
              series \(sql: key) NOT NULL,
              day bigint NOT NULL,
              earlier_day bigint,
              keep_until bigint NOT NULL
            )
            """,
            "CREATE UNIQUE INDEX \(table: "rollout_hits_by_account") ON \(table: "rollout_hits") (account, series)",
            index("rollout_hits_by_expiry", on: "rollout_hits", "(keep_until)"),
            """
            CREATE TABLE \(table: "rollout_days") (
              day bigint NOT NULL,
              series \(sql: key) NOT NULL,
              customers bigint NOT NULL,
              returned bigint NOT NULL,
              keep_until bigint NOT NULL,
              PRIMARY KEY (day, series)
            )
            """,
            index("rollout_days_by_expiry", on: "rollout_days", "(keep_until)"),
        ]
    }

    private static var legalHoldsAtVersion2: [SQL] {
        [
            """
            CREATE TABLE \(table: "kept_records") (
              account \(sql: key) NOT NULL,
              digest \(sql: key) NOT NULL,
              content text NOT NULL,
              keep_until bigint NOT NULL
            )
            """,
            "CREATE UNIQUE INDEX \(table: "kept_records_by_account") ON \(table: "kept_records") (account, digest)",
            index("kept_records_by_expiry", on: "kept_records", "(keep_until)"),
        ]
    }

    static func index(_ name: StaticString, on table: StaticString, _ definition: SQL) -> SQL {
        Additions.NewIndex(name, on: table, definition).creation()
    }
}

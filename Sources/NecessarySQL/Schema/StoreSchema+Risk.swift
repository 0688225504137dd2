extension StoreSchema {
    static var riskAtVersion1: [SQL] {
        [
            """
            CREATE TABLE \(table: "risk_events") (
              sequence \(sql: sequence),
              kind text NOT NULL,
              time bigint NOT NULL,
              keep_until bigint NOT NULL,
              account \(sql: key),
              thumbprint \(sql: key),
              phone \(sql: key),
              address \(sql: key),
              counterparty text,
              amount bigint
            )
            """,
            "CREATE INDEX \(table: "risk_events_by_account") ON \(table: "risk_events") (account, time, sequence)",
            "CREATE INDEX \(table: "risk_events_by_installation") ON \(table: "risk_events") (thumbprint, time, sequence)",
            "CREATE INDEX \(table: "risk_events_by_phone") ON \(table: "risk_events") (phone, time, sequence)",
            "CREATE INDEX \(table: "risk_events_by_address") ON \(table: "risk_events") (address, time, sequence)",
            "CREATE INDEX \(table: "risk_events_by_expiry") ON \(table: "risk_events") (keep_until)",
            """
            CREATE TABLE \(table: "risk_subjects") (
              kind \(sql: key) NOT NULL CHECK (kind IN ('account', 'installation', 'phone', 'address', 'payee')),
              name \(sql: key) NOT NULL,
              owner \(sql: key),
              first_seen_at bigint NOT NULL,
              keep_until bigint NOT NULL,
              marked_at bigint,
              PRIMARY KEY (kind, name)
            )
            """,
            "CREATE INDEX \(table: "risk_subjects_by_owner") ON \(table: "risk_subjects") (owner)",
            "CREATE INDEX \(table: "risk_subjects_by_expiry") ON \(table: "risk_subjects") (keep_until)",
            """
            CREATE TABLE \(table: "risk_links") (
              sequence \(sql: sequence),
              account \(sql: key) NOT NULL,
              thumbprint \(sql: key) NOT NULL,
              phone \(sql: key),
              first_seen_at bigint NOT NULL,
              active_since bigint NOT NULL,
              approved_at bigint,
              ended_at bigint,
              is_active bigint NOT NULL,
              code_digest text,
              code_expires_at bigint,
              UNIQUE (account, thumbprint)
            )
            """,
            "CREATE INDEX \(table: "risk_links_by_installation") ON \(table: "risk_links") (thumbprint, first_seen_at, sequence)",
            "CREATE INDEX \(table: "risk_links_by_phone") ON \(table: "risk_links") (phone, first_seen_at, sequence)",
            """
            CREATE TABLE \(table: "risk_decisions") (
              sequence \(sql: sequence),
              id \(sql: key) NOT NULL UNIQUE,
              time bigint NOT NULL,
              keep_until bigint NOT NULL,
              action text NOT NULL,
              response text NOT NULL,
              grounds text NOT NULL,
              account \(sql: key),
              thumbprint text,
              request_digest \(sql: key),
              report_sha256 text,
              review text CHECK (review IN ('waiting', 'released', 'passed', 'rejected')),
              reviewer text,
              reviewed_at bigint,
              outcome text CHECK (outcome IN ('honest', 'fraud'))
            )
            """,
            "CREATE INDEX \(table: "risk_decisions_by_account") ON \(table: "risk_decisions") (account)",
            "CREATE INDEX \(table: "risk_decisions_by_expiry") ON \(table: "risk_decisions") (keep_until)",
            "CREATE INDEX \(table: "risk_decisions_held") ON \(table: "risk_decisions") (request_digest, sequence) WHERE review IS NOT NULL",
            "CREATE UNIQUE INDEX \(table: "risk_decisions_waiting") ON \(table: "risk_decisions") (request_digest) WHERE review = 'waiting'",
        ]
    }
}

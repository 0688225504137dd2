extension StoreSchema {
    static var attestationAtVersion1: [SQL] {
        [
            """
            CREATE TABLE \(table: "applications") (
              id \(sql: key) NOT NULL PRIMARY KEY,
              version bigint NOT NULL,
              is_enabled bigint NOT NULL,
              apple_apps text NOT NULL,
              android_apps text NOT NULL,
              origins text NOT NULL,
              allows_development_builds bigint NOT NULL,
              allows_degraded_devices bigint NOT NULL,
              is_production bigint NOT NULL,
              api_key_sha256s text NOT NULL,
              development_spell bigint NOT NULL,
              development_ends_at bigint,
              history text NOT NULL
            )
            """,
            """
            CREATE TABLE \(table: "app_attest_keys") (
              id \(sql: key) NOT NULL PRIMARY KEY,
              application text NOT NULL,
              team_id text NOT NULL,
              bundle_id text NOT NULL,
              environment text NOT NULL CHECK (environment IN ('development', 'production')),
              key_x text NOT NULL,
              key_y text NOT NULL,
              receipt text NOT NULL,
              keep_until bigint NOT NULL,
              counter bigint NOT NULL CHECK (counter >= 0),
              risk_metric bigint,
              is_signed_for_development bigint NOT NULL
            )
            """,
            "CREATE INDEX \(table: "app_attest_keys_by_expiry") ON \(table: "app_attest_keys") (keep_until)",
            """
            CREATE TABLE \(table: "installation_trusts") (
              thumbprint \(sql: key) NOT NULL PRIMARY KEY,
              trust text NOT NULL,
              build text,
              app_attest_key_id text,
              attested_at bigint NOT NULL,
              keep_until bigint NOT NULL
            )
            """,
            "CREATE INDEX \(table: "installation_trusts_by_expiry") ON \(table: "installation_trusts") (keep_until)",
        ]
    }
}

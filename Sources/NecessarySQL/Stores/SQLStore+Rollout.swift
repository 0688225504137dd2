import NecessaryCore
import NecessaryStore

extension SQLStore {
    public func count(_ hit: RolloutHit, keepUntil: Timestamp) async throws {
        let own: SQL = "\(table: "rollout_hits") WHERE account = \(hit.account) AND series = \(hit.series)"
        let later: SQL = "\(postgres: "greatest", sqlite: "max")"
        // The first statement locks the customer's row, and leaves in it what the other two must know.
        try await database.write(
            """
            INSERT INTO \(table: "rollout_hits") AS h (account, series, day, keep_until)
            VALUES (\(hit.account), \(hit.series), \(hit.day), \(keepUntil)) ON CONFLICT (account, series) DO UPDATE SET
              earlier_day = h.day, day = \(sql: later)(h.day, excluded.day),
              keep_until = \(sql: later)(h.keep_until, excluded.keep_until)
            """,
            """
            INSERT INTO \(table: "rollout_days") AS d (day, series, customers, returned, keep_until)
            SELECT day, series, 1, 0, keep_until FROM \(sql: own) AND (earlier_day IS NULL OR earlier_day < day)
            ON CONFLICT (day, series) DO UPDATE SET customers = d.customers + 1
            """,
            """
            UPDATE \(table: "rollout_days") SET returned = returned + 1
            WHERE series = \(hit.series) AND day = (SELECT earlier_day FROM \(sql: own) AND earlier_day < day)
            """)
    }

    public func rolloutDays(from start: Timestamp) async throws -> [RolloutDay] {
        try await database.rows(
            "SELECT series, day, customers, returned FROM \(table: "rollout_days") WHERE day >= \(start)"
        ) { try RolloutDay(series: $0.next(), day: $0.next(), customers: $0.next(), returned: $0.next()) }
    }

    public func rolloutHits(of account: AccountID) async throws -> [RolloutHit] {
        try await database.rows("SELECT series, day FROM \(table: "rollout_hits") WHERE account = \(account)") {
            try RolloutHit(series: $0.next(), account: account, day: $0.next())
        }
    }
}

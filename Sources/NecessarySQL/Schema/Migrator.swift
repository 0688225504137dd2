import NecessaryCore

/// Brings the tables up to date, beside other hosts that do the same and servers that go on serving.
///
/// Every step can be cut short, and whoever opens the store next takes it from there.
struct Migrator {
    /// How long one index may take. One that has begun is always finished, since the next try would take as long.
    private static let buildingPatience: Duration = .seconds(7 * 86_400)
    private static let lockingPatience: Duration = .seconds(60)
    private static let pause: Duration = .milliseconds(250)
    private static let deadlockState: String = "40P01"

    let database: Database

    private var schema: StoreSchema { database.schema }
    private var isPostgres: Bool { schema.dialect == .postgres }

    func prepare(migrating: Bool) async throws {
        if migrating, try await versions().reached == 0 {
            try await unlessOvertaken(at: 1) { try await transact(schema.statements()) }
        }
        for additions in StoreSchema.additions where migrating {
            guard try await versions().reached < additions.version else { continue }
            try await unlessOvertaken(at: additions.version) { try await apply(additions) }
        }

        let versions = try await versions()
        guard versions.needed <= StoreSchema.latestVersion else {
            throw ConfigurationError(
                "the database is at version \(versions.needed), and this library knows only up to \(StoreSchema.latestVersion): upgrade it"
            )
        }
        guard versions.reached >= StoreSchema.latestVersion else {
            throw ConfigurationError(
                "the database is at version \(versions.reached), and \(StoreSchema.latestVersion) is needed: see 'necessary schema'"
            )
        }
    }

    private func apply(_ additions: Additions) async throws {
        try await addColumns(of: additions)
        let builder = patient(for: Self.buildingPatience)
        for (step, index) in zip(1..., additions.indexes) {
            do {
                try await isPostgres
                    ? buildConcurrently(index, as: step, through: builder) : build(index, through: builder)
            } catch let failure as CouldNotCheck where failure.isTimeout {
                throw CouldNotCheck(
                    .storeFailed,
                    "\(failure.detail) while it built an index: open the store once with no pooler, to finish"
                )
            }
        }
        try await transact([schema.record(of: additions)] + schema.texts(Additions.ending))
    }

    private func addColumns(of additions: Additions) async throws {
        let deadline = Deadline(after: Self.lockingPatience)
        while try await !exists("upgrade") {
            let isPrompt = Deadline(after: Self.pause)
            do {
                return try await transact(
                    schema.texts(Additions.beginning + (isPostgres ? additions.locks : []) + additions.changes))
            } catch {
                if try await exists("upgrade") { return }
                // Only a try that waited for a lock is worth another.
                guard isPrompt.hasPassed, !deadline.hasPassed, try await versions().reached < additions.version else {
                    throw error
                }
                try await Task.sleep(for: .seconds(1))
            }
        }
    }

    /// Builds an index in SQLite. That cannot be done beside writers, so they get a turn after each.
    private func build(_ index: Additions.NewIndex, through builder: Database) async throws {
        guard try await !exists(index.name) else { return }
        let start = ContinuousClock.now
        try await builder.write(index.creation("IF NOT EXISTS "))
        try await Task.sleep(for: min(.now - start, .seconds(1)))
    }

    private func buildConcurrently(_ index: Additions.NewIndex, as step: Int, through builder: Database) async throws {
        let name = schema.tablePrefix + index.name.description
        let isValid: SQL = "SELECT 1 FROM pg_index WHERE indexrelid = to_regclass(\(name)) AND indisvalid"
        while try await !database.finds(isValid) {
            guard try await claim(step, on: index.table), try await !database.finds(isValid) else {
                try await Task.sleep(for: Self.pause)
                continue
            }
            // A host that stalls here loses its claim, and may meet another's index or another's build.
            do {
                // A build that was cut short leaves an index that nothing uses.
                try await builder.write("DROP INDEX CONCURRENTLY IF EXISTS \(table: index.name)")
                try await builder.write(index.creation("CONCURRENTLY IF NOT EXISTS "))
            } catch let failure as CouldNotCheck where failure.detail.contains(Self.deadlockState) {
                continue
            }
        }
    }

    /// Returns whether this host may build the step's index.
    ///
    /// Two builds on one table deadlock, and a lock of a session's would leak through a pooler. So a step is claimed in
    /// a row, and can be claimed again if five seconds later no client is building anything on its table.
    private func claim(_ step: Int, on table: StaticString) async throws -> Bool {
        let now: SQL = "extract(epoch FROM now())::bigint"
        return try await database.write(
            """
            UPDATE \(table: "upgrade") SET step = \(step), claimed_at = \(sql: now)
            WHERE (step < \(step) OR claimed_at < \(sql: now) - 5) AND NOT EXISTS (
              SELECT 1 FROM pg_locks l JOIN pg_stat_activity a USING (pid)
              WHERE l.relation = to_regclass(\(schema.tablePrefix + table.description))
                AND l.mode = 'ShareUpdateExclusiveLock' AND a.datname = current_database() AND a.usesysid IS NOT NULL
            ) RETURNING 1
            """)
    }

    /// Runs the statements as one step, which only one host takes at a time.
    private func transact(_ statements: [String]) async throws {
        let lock: SQL = "SELECT 1 \(postgres: "FROM pg_advisory_xact_lock(hashtext(\(schema.tablePrefix)))")"
        _ = try await patient(for: Self.lockingPatience).driver.execute(
            inTransaction: [lock.statement(for: schema)] + statements.map { StoreStatement($0) })
    }

    /// Does the work, and ignores its failure if another host has reached the version first.
    private func unlessOvertaken(at version: Int, _ work: () async throws -> Void) async throws {
        do {
            try await work()
        } catch {
            guard try await versions().reached >= version else { throw error }
        }
    }

    private func patient(for timeout: Duration) -> Database {
        Database(driver: database.driver.waiting(upTo: timeout), schema: schema)
    }

    /// The last migration that was made, and the last that a library must know in order to serve.
    private func versions() async throws -> (reached: Int, needed: Int) {
        guard try await exists("versions") else { return (0, 0) }
        let recorded: [Int] = try await database.rows("SELECT version FROM \(table: "versions")") { try $0.next() }
        return (recorded.map { Int(clamping: $0.magnitude) }.max() ?? 0, recorded.max() ?? 0)
    }

    private func exists(_ tableOrIndex: StaticString) async throws -> Bool {
        let name = schema.tablePrefix + tableOrIndex.description
        return try await database.finds(
            "SELECT 1 \(postgres: "WHERE to_regclass(\(name)) IS NOT NULL", sqlite: "FROM sqlite_master WHERE name = \(name)")"
        )
    }
}

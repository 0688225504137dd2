import NecessarySQL
import NecessaryTesting
import TestSupport
import Testing

/// From a database of the first release, whose servers are still at work.
@Suite(.serialized, .enabled(if: !StoreKind.sql.isEmpty)) struct UpgradeTests {
    static let hasPostgres = StoreKind.sql.contains(.postgres)

    /// An event, as the first release writes one.
    func oldWrite(to database: TestDatabase) -> String {
        "INSERT INTO \(database.tablePrefix)risk_events (kind, time, keep_until, account) VALUES ('payout', 1, 2, 'old')"
    }

    /// Every column and working index, without the prefix.
    func layout(of database: TestDatabase) async throws -> [String] {
        let listing =
            database.kind == .sqlite
            ? "SELECT coalesce(sql, name) FROM sqlite_master"
            : """
            SELECT pg_get_indexdef(indexrelid) || indisvalid FROM pg_index JOIN pg_class c ON c.oid = indrelid
              WHERE starts_with(relname, '\(database.tablePrefix)')
            UNION ALL SELECT table_name || column_name FROM information_schema.columns
              WHERE starts_with(table_name, '\(database.tablePrefix)')
            """
        // PostgreSQL shortens the names that it makes up, by how long the prefix is.
        return try await database.driver().run(listing).compactMap(\.first?.text)
            .map { $0.replacing(database.tablePrefix, with: "").replacing(/\w+_p?key ON/, with: "") }.sorted()
    }

    func expectComplete(_ database: TestDatabase) async throws {
        let fresh = try TestDatabase(database.kind)
        _ = try await fresh.store()
        let expected = try await layout(of: fresh)
        #expect(try await layout(of: database) == expected)
        _ = try await database.store(migrating: false)
        // The first release starts only where this is its own version.
        #expect(try await database.driver().number("SELECT max(version) FROM \(database.tablePrefix)versions") == 1)
        withExtendedLifetime(fresh) {}
    }

    @Test(arguments: StoreKind.sql) func hostsUpgradeTogetherWhileAnOldServerWritesAndLosesNothing(kind: StoreKind)
        async throws
    {
        let database = try TestDatabase(kind)
        try await database.restore(version: 1)
        let old = try database.driver()
        let isDone = Locked(false)
        let writing = Task {
            var written: Int64 = 0
            repeat {
                try await old.run(oldWrite(to: database))
                written += 1
                try await Task.sleep(for: .milliseconds(5))
            } while !isDone.withLock({ $0 })
            return written
        }
        let endings = await race(4) { _ in _ = try await database.store() }
        #expect(endings == ["accepted": 4])
        isDone.withLock { $0 = true }
        let written = try await writing.value
        #expect(
            try await old.number("SELECT count(*) FROM \(database.tablePrefix)risk_events WHERE account = 'old'")
                == written)
        try await expectComplete(database)
    }

    @Test(arguments: StoreKind.sql) func anUpgradeThatIsCutShortIsFinishedByTheNext(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        try await database.restore(version: 1)
        let driver = try database.driver()
        let failing = WatchedDriver(inner: driver) { statements in
            guard statements[0].sql.hasPrefix("CREATE INDEX"), statements[0].sql.contains("by_time") else { return }
            // This leaves PostgreSQL an invalid index of that name, as any build that fails does.
            let table = database.tablePrefix + "risk_decisions"
            try await driver.run("CREATE INDEX CONCURRENTLY \(table)_by_time ON \(table) ((1 / (time - time)))")
        }
        #expect(await ending { _ = try await database.store(failing) } == "store_failed")
        await #expect(throws: ConfigurationError.self) { try await database.store(migrating: false) }
        _ = try await database.store()
        try await expectComplete(database)
    }

    @Test(.enabled(if: StoreKind.sql.contains(.postgres)), arguments: [true, false])
    func aHostThatStallsPastItsClaimStillStarts(isDeadlocked: Bool) async throws {
        let database = try TestDatabase(.postgres)
        try await database.restore(version: 1)
        let other = try database.driver()
        let hasStalled = Locked(false)
        let stalling = WatchedDriver(inner: try database.driver()) { statements in
            guard statements[0].sql.hasPrefix("CREATE INDEX"), !hasStalled.withLock({ $0 }) else { return }
            hasStalled.withLock { $0 = true }
            _ = try await other.execute(statements[0])
            if isDeadlocked { throw CouldNotCheck(.storeFailed, "PostgreSQL 40P01: deadlock detected") }
        }
        _ = try await database.store(stalling)
        #expect(hasStalled.withLock { $0 })
        try await expectComplete(database)
    }

    @Test(arguments: StoreKind.sql) func aTeamsOwnToolCanUpgradeInOneTransaction(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        try await database.restore(version: 1)
        let driver = try database.driver()
        let statements = try StoreSchema(driver.dialect, tablePrefix: database.tablePrefix).statements(after: 1)
        _ = try await driver.execute(inTransaction: statements.map { StoreStatement($0) })
        try await expectComplete(database)
    }

    @Test(.enabled(if: hasPostgres), arguments: [false, true])
    func aTeamsOwnToolCanUpgradeOnline(stopsHalfway: Bool) async throws {
        let database = try TestDatabase(.postgres)
        try await database.restore(version: 1)
        let driver = try database.driver()
        for sql in try StoreSchema(.postgres, tablePrefix: database.tablePrefix).onlineStatements(after: 1) {
            if stopsHalfway, sql.contains("by_time") { break }
            try await driver.run(sql)
        }
        if stopsHalfway { _ = try await database.store() }
        try await expectComplete(database)
    }

    @Test(.enabled(if: hasPostgres)) func aLongReaderDelaysTheUpgradeAndNoWriter() async throws {
        let database = try TestDatabase(.postgres)
        try await database.restore(version: 1)
        let backup = try database.driver()
        let old = try database.driver()
        let events = database.tablePrefix + "risk_events"
        try await backup.run("BEGIN")
        try await backup.run("LOCK TABLE \(events) IN ACCESS SHARE MODE")

        let upgrading = Task { try await database.store() }
        let blocked = "SELECT count(*) FROM pg_locks WHERE relation = '\(events)'::regclass AND NOT granted"
        try await until { try await old.number(blocked) > 0 }
        // Behind a lock that waited for the reader, this would never return.
        try await old.run(oldWrite(to: database))
        try await backup.run("COMMIT")
        _ = try await upgrading.value
        try await expectComplete(database)
    }

    @Test(arguments: StoreKind.sql) func aLaterVersionThatOnlyAddsIsServed(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        _ = try await database.store()
        try await database.driver().run("INSERT INTO \(database.tablePrefix)versions VALUES (-99)")
        #expect(try await database.store().spend(SampleRecords().nonce()))
        withExtendedLifetime(database) {}
    }
}

import NecessarySQL
import NecessaryTesting
import TestSupport
import Testing

/// Sweeps, erasures and counts, whose size has no bound.
@Suite(.serialized, .enabled(if: !StoreKind.sql.isEmpty)) struct BatchTests {
    /// So many events of the sample's account and installation, of which every tenth is a bonus claim.
    func addEvents(_ count: Int, of sample: SampleRecords, keepUntil: String = "1", to database: TestDatabase)
        async throws
    {
        let insert = """
            \(withNumbers(count)) INSERT INTO \(database.tablePrefix)risk_events (kind, time, keep_until, account, thumbprint)
            SELECT CASE WHEN n % 10 = 0 THEN 'bonus_claim' ELSE 'payout' END, n % 7, \(keepUntil), 'ann', $1 FROM numbers
            """
        _ = try await database.driver().execute(
            StoreStatement(insert, [.text(sample.identity().thumbprint.description)]))
    }

    @Test(arguments: StoreKind.sql, [false, true])
    func aLargeErasureThatIsCutShortIsFinishedByTheNextAndCountsOnce(kind: StoreKind, isOfPhone: Bool) async throws {
        let database = try TestDatabase(kind)
        let sample = try SampleRecords()
        let key = try sample.identity().thumbprint
        let driver = try database.driver()
        let batches = Locked(0)
        let store = try await database.store(
            WatchedDriver(inner: driver) { statements in
                guard statements.contains(where: { $0.sql.contains("bonus_claim") }) else { return }
                let count = batches.withLock { count in
                    count += 1
                    return count
                }
                if count == 3 { throw CouldNotCheck(.storeFailed, "cut short") }
            })
        let subject = RiskSubjectRecord(
            subject: .installation(key), owner: nil, firstSeenAt: SampleRecords.time, keepUntil: SampleRecords.time)
        try await store.append(nil, subjects: [subject], link: nil)
        try await addEvents(2300, of: sample, to: database)
        func erase() async throws {
            try await isOfPhone
                ? store.eraseRiskHistory(of: key, onPhone: nil, leaving: KeyThumbprint(digest: .zero))
                : store.eraseRecords(of: "ann")
        }
        let left = "SELECT count(thumbprint) FROM \(database.tablePrefix)risk_events"

        #expect(await ending(of: erase) == "store_failed")
        #expect(try await driver.number(left) == (kind == .sqlite ? 2100 : 1300))
        try await erase()
        #expect(try await driver.number(left) == 0)
        #expect(try await store.notes(on: [subject.subject]).map(\.value) == [230])
        withExtendedLifetime(database) {}
    }

    @Test(arguments: StoreKind.sql) func oneTablesFailureSkipsNoOther(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        let driver = try database.driver()
        let bench = try await TestGate(store: database.store(driver))
        var phone = try await bench.signedInApp("ann").phone
        _ = try await phone.scan(token: phone.proveKey())
        try await addEvents(2300, of: SampleRecords(), to: database)
        for table in ["nonces", "scan_challenges", "risk_subjects"] {
            try await driver.run(
                "ALTER TABLE \(database.tablePrefix)\(table) RENAME TO \(database.tablePrefix)gone_\(table)")
        }
        let tables = ["reports", "standings", "counters", "risk_events", "risk_decisions"]
        func counts() async throws -> [Bool] {
            let rows = try await database.rowsByTable(through: driver)
            return tables.map { rows[$0]?.isEmpty == true }
        }
        #expect(try await counts() == tables.map { _ in false })

        bench.clock.advance(seconds: 500 * 86_400)
        #expect(await ending { try await bench.gate.sweep() } == "store_failed")
        #expect(try await counts() == tables.map { _ in true })
        withExtendedLifetime(database) {}
    }

    @Test(arguments: StoreKind.sql) func pinsAreCountedAcrossPages(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        let store = try await database.store()
        try await database.driver().run(
            """
            \(withNumbers(12_000)) INSERT INTO \(database.tablePrefix)pins
            SELECT 'é' || n, '', 1, 1, CASE WHEN n % 3 = 0 THEN '00000001' ELSE '00000002' END, '', 0, 0, 0, '[]' FROM numbers
            """)
        #expect(try await store.pinCountsByKey().values.sorted() == [4000, 8000])
        withExtendedLifetime(database) {}
    }

    @Test(.enabled(if: StoreKind.sql.contains(.postgres)))
    func aSweepReadsLittleMoreThanItRemovesWhateverTheStatisticsSay() async throws {
        let database = try TestDatabase(.postgres)
        let driver = try database.driver()
        let store = try await database.store(driver)
        let events = database.tablePrefix + "risk_events"
        try await driver.run("ALTER TABLE \(events) SET (autovacuum_enabled = off)")
        try await addEvents(
            20_000, of: SampleRecords(), keepUntil: "CASE WHEN n > 19917 THEN 1 ELSE 1000 + n END", to: database)
        // The statistics now say that all have expired, where only the last 83 have.
        for sql in [
            "UPDATE \(events) SET keep_until = -keep_until", "ANALYZE \(events)",
            "UPDATE \(events) SET keep_until = -keep_until", "VACUUM FULL \(events)",
        ] {
            try await driver.run(sql)
        }
        func rowsRead() async throws -> Int64 {
            try await driver.run("SELECT pg_stat_force_next_flush()")
            return try await driver.number(
                "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_user_tables WHERE relname = '\(events)'")
        }
        let before = try await rowsRead()
        #expect(try await store.sweepRiskHistory(before: Timestamp(unixSeconds: 500), limit: 1000) == 83)
        #expect((83...200).contains(try await rowsRead() - before))
    }

    #if SQLite
        @Test func noStatementScansASQLiteTable() async throws {
            let database = try TestDatabase(.sqlite)
            let driver = try database.driver()
            let seen = Locked<[String: StoreStatement]>([:])
            _ = try await database.store(driver)
            let watched = WatchedDriver(inner: driver) { statements in
                seen.withLock { for statement in statements { $0[statement.sql] = statement } }
            }
            for failure in await StoreConformance.check(try await database.store(watched)) {
                Issue.record("\(failure)")
            }

            var scans: Set<String> = []
            // SQLite lists a scan for a condition that can never hold, and then makes none.
            for statement in seen.withLock({ $0 }).values where !statement.sql.contains("WHERE 1 = 0") {
                let plan = try await driver.execute(
                    StoreStatement("EXPLAIN QUERY PLAN " + statement.sql, statement.values))
                scans.formUnion(plan.compactMap { $0.last?.text?.replacing(database.tablePrefix, with: "@") })
            }
            // The first table has a row for each version, and the other scans stop at their limit.
            let harmless: Set = [
                "SCAN @versions", "SCAN @risk_decisions USING INDEX @risk_decisions_queue", "SCAN @audit_events",
                "SCAN @risk_decisions", "SCAN @trail", "SCAN @trail USING INDEX @trail_untold",
            ]
            #expect(scans.filter { $0.wholeMatch(of: /SCAN (@.*|[a-z]( USING.*)?)/) != nil } == harmless)
            withExtendedLifetime(database) {}
        }

        @Test func noSweepOrErasureScansASQLiteTableThatWasAnalysedWhileSmall() async throws {
            let database = try TestDatabase(.sqlite)
            let driver = try database.driver()
            let seen = Locked<[StoreStatement]>([])
            try await database.restore(version: StoreSchema.latestVersion)
            try await driver.run("ANALYZE")
            let bench = try await TestGate(
                store: database.store(WatchedDriver(inner: driver) { statements in seen.withLock { $0 += statements } })
            )
            try await bench.gate.sweep()
            try await bench.gate.verifier.erase(account: "nobody")

            // The index of untold entries has no other rows, so it is read whole.
            let batches = seen.withLock { $0 }.filter {
                $0.sql.contains("INDEXED BY") && !$0.sql.contains("trail_untold")
            }
            #expect(batches.count > 25)
            for batch in batches {
                let plan = try await driver.execute(StoreStatement("EXPLAIN QUERY PLAN " + batch.sql, batch.values))
                #expect(!plan.contains { $0.last?.text?.hasPrefix("SCAN") == true }, "\(batch)")
            }
            withExtendedLifetime(database) {}
        }
    #endif
}

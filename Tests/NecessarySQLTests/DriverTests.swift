import Foundation
import NecessaryPostgres
import NecessarySQL
import NecessarySQLite
import NecessaryTesting
import TestSupport
import Testing

@Suite(.enabled(if: !StoreKind.sql.isEmpty)) struct DriverTests {
    @Test(arguments: StoreKind.sql, ["ROLLBACK", "COMMIT"])
    func aReportIsSpentOnlyIfTheHostsTransactionCommits(kind: StoreKind, end: String) async throws {
        let database = try TestDatabase(kind)
        let store = try await database.store()
        let server = try TestServer(stores: DeviceStores(store))
        var phone = try await server.startedPhone()
        let token = try server.accounts.signIn("alice", on: phone.identity)
        let payout = AppRequest("/payouts")
        let report = try await phone.scan(token: token, approving: payout).reportID
        let proved = try await server.verifier.prove(phone.sign(payout, token: token, report: report))

        let transaction = try database.driver()
        _ = try await transaction.execute(StoreStatement("BEGIN"))
        _ = try await proved.require([.scan], spendingIn: store.reports(through: transaction.execute))
        _ = try await transaction.execute(StoreStatement(end))

        let again = await ending {
            _ = try await server.verifier.verify(phone.sign(payout, token: token, report: report), requiring: [.scan])
        }
        #expect(again == (end == "COMMIT" ? RefusalReason.reportSpent.id : nil))
        withExtendedLifetime(database) {}
    }

    @Test(arguments: StoreKind.sql) func aDatabaseThatHangsFailsEveryCallAndThenServesAgain(kind: StoreKind)
        async throws
    {
        let database = try TestDatabase(kind)
        _ = try await database.store()
        let store = try await eventually {
            try await database.store(database.driver(connections: 2, timeout: .milliseconds(300)))
        }
        let blocker = try database.driver()
        let lock = kind == .sqlite ? ["BEGIN IMMEDIATE"] : ["BEGIN", "LOCK TABLE \(database.tablePrefix)counters"]
        for sql in lock { _ = try await blocker.execute(StoreStatement(sql)) }

        let counter = try SampleRecords(seed: "a").counter()
        let endings = await race(16) { _ in _ = try await store.raise(counter, ifBelow: 99, at: SampleRecords.time) }
        #expect(endings == ["store_failed": 16])
        _ = try await blocker.execute(StoreStatement("ROLLBACK"))
        #expect(try await eventually { try await store.raise(counter, ifBelow: 9999, at: SampleRecords.time) })
        withExtendedLifetime(database) {}
    }

    @Test(arguments: StoreKind.sql) func aDamagedRowIsAnErrorAndNoDefault(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        let pin = try SampleRecords(seed: "a").pin()
        let store = try await database.store()
        try await store.setPIN(pin)
        _ = try await database.driver().execute(StoreStatement("UPDATE \(database.tablePrefix)pins SET claims = '[1]'"))
        #expect(await ending { _ = try await store.pin(of: pin.account) } == "store_failed")
        withExtendedLifetime(database) {}
    }

    @Test(arguments: StoreKind.sql) func noAdmissionReadsTheApplicationsHistory(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        let bench = try await TestGate(store: database.store())
        try await database.driver().run("UPDATE \(database.tablePrefix)applications SET history = 'unreadable'")
        let app = try await bench.signedInApp("ann")
        try await bench.attest(app)
        _ = try await bench.gate.approve(
            app.sign(AppRequest("/payouts")), as: [String: String].self, requiring: [.scan]
        ) { _ in
            .payout(100, to: "landlord")
        }
        let id = try #require(
            await database.driver().run("SELECT id FROM \(database.tablePrefix)applications").first?.first?.text)
        #expect(await ending { _ = try await bench.gate.admission?.status(of: ApplicationID(id)) } == "store_failed")
        withExtendedLifetime(database) {}
    }

    @Test func aCallerDoesNotWaitForAWorkerThatIsStuck() async {
        let pool = BlockingPool<NSObject>(size: 1, timeout: .milliseconds(50))
        let disk = DispatchSemaphore(value: 0)
        #expect(await race(4) { _ in try await pool.run { _, _ in disk.wait() } } == ["store_failed": 4])
        disk.signal()
    }

    #if SQLite
        @Test func aFullSQLiteFileSaysSoAndServesAgain() async throws {
            let database = try TestDatabase(.sqlite)
            let driver = try database.driver()
            let store = try await database.store(driver)
            _ = try await driver.execute(StoreStatement("PRAGMA max_page_count = 1"))
            let outcome = await ending {
                for index in 0..<100 { try await store.insert(SampleRecords(seed: "\(index)").report()) }
            }
            #expect(outcome == "store_full")
            #expect(try await store.spend(SampleRecords(seed: "a").nonce()))
            #expect(try FileManager.default.attributesOfItem(atPath: database.path)[.posixPermissions] as? Int == 0o600)
        }

        @Test func aSQLiteStatementThatIsGivenUpStops() async throws {
            let database = try TestDatabase(.sqlite)
            let driver = try database.driver(timeout: .milliseconds(300))
            let endless = await #expect(throws: CouldNotCheck.self) {
                try await driver.run("\(withNumbers(.max)) SELECT max(n) FROM numbers")
            }
            #expect(endless?.detail == "the database did not answer in time")
            try await eventually { try await driver.run("CREATE TABLE IF NOT EXISTS t (n bigint)") }
            withExtendedLifetime(database) {}
        }

        @Test func sqliteCommitsDurablyToAWriteAheadLog() async throws {
            let database = try TestDatabase(.sqlite)
            let settings = "SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_foreign_keys"
            #expect(
                try await database.driver().execute(StoreStatement(settings)) == [
                    [.text("wal"), .integer(2), .integer(1)]
                ])
            #expect(throws: ConfigurationError.self) { try SQLiteStoreDriver(path: ":memory:") }
            let missing = await #expect(throws: CouldNotCheck.self) {
                try await SQLStore(SQLiteStoreDriver(path: database.path + "/no/folder"))
            }
            #expect(missing?.detail == "SQLite: unable to open database file")
        }
    #endif

    #if Postgres
        @Test(arguments: [
            "", "postgres://app:s3cret/pw@db/bank", "postgres://app:s3@cret@db/bank", "postgres://app:123/pw@db",
        ])
        func aURLThatWouldSpillItsPasswordIsRefused(url: String) {
            #expect(throws: ConfigurationError.self) { try PostgresStoreDriver(url: url) }
        }

        @Test(.enabled(if: StoreKind.sql.contains(.postgres))) func behindAPoolerTheServerMustLimitStatements()
            async throws
        {
            var settings = PostgresStoreDriver.Settings()
            settings.keepsSessionState = false
            settings.timeout = .seconds(120)
            let driver = try PostgresStoreDriver(url: #require(TestDatabase.postgresURL), settings: settings)
            #expect(await ending { _ = try await SQLStore(driver) } == "misuse")
        }

        @Test(.enabled(if: StoreKind.sql.contains(.postgres))) func withoutSessionStateNothingIsPrepared() async throws
        {
            let database = try TestDatabase(.postgres)
            for keepsSessionState in [true, false] {
                let driver = try database.driver(keepsSessionState: keepsSessionState)
                #expect(try await database.store(driver).spend(SampleRecords(seed: "\(keepsSessionState)").nonce()))
                let prepared = try await driver.execute(StoreStatement("SELECT name FROM pg_prepared_statements"))
                #expect(prepared.isEmpty != keepsSessionState)
            }
        }

        @Test(.enabled(if: StoreKind.sql.contains(.postgres))) func aConnectionThatWasClosedWhileIdleCostsNoRequest()
            async throws
        {
            let database = try TestDatabase(.postgres)
            let driver = try database.driver()
            let process = try await driver.execute(StoreStatement("SELECT pg_backend_pid()"))[0]
            _ = try await database.driver().execute(StoreStatement("SELECT pg_terminate_backend($1, 60000)", process))
            #expect(try await driver.execute(StoreStatement("SELECT pg_backend_pid()"))[0] != process)
        }

        @Test(.enabled(if: StoreKind.sql.contains(.postgres))) func noErrorQuotesThePasswordOrARow() async throws {
            let malformed = #expect(throws: ConfigurationError.self) {
                try PostgresStoreDriver(url: "postgres://a:hunter2@[x")
            }
            let url = try #require(TestDatabase.postgresURL).replacing("tester@", with: "tester:hunter2@")
            let driver = try PostgresStoreDriver(url: url + "?sslmode=require")
            let withoutTLS = await #expect(throws: CouldNotCheck.self) {
                try await driver.execute(StoreStatement("SELECT 1"))
            }

            let store = try await TestDatabase(.postgres).store()
            let report = try SampleRecords(seed: "a").report()
            try await store.insert(report)
            let twice = await #expect(throws: CouldNotCheck.self) { try await store.insert(report) }
            var shown =
                "\(String(describing: malformed)) \(String(describing: withoutTLS)) \(String(describing: twice))"
            dump(driver, to: &shown)
            #expect(shown.contains("23505") && !shown.contains("hunter2") && !shown.contains("\(report.id)"))
        }
    #endif
}

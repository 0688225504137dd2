import NecessaryPostgres
import NecessaryTesting
import TestSupport
import Testing

@testable import NecessarySQL

@Suite(.serialized, .enabled(if: !StoreKind.sql.isEmpty)) struct AssumptionTests {
    @Test(arguments: StoreKind.sql) func oneLookUpThatTheDatabaseWillNotTakeFailsAlone(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        let gate = Barrier(2)
        let entered = Barrier(2)
        let driver = WatchedDriver(inner: try database.driver()) { statements in
            let values = statements.flatMap(\.values).compactMap(\.text).joined()
            if values.contains("first") {
                await entered.arrive()
                await gate.arrive()
            }
            // The installation's random ID is among the values, so the word must not be one that hex can spell.
            if values.contains("unfit") { throw CouldNotCheck(.storeFailed, "no such character") }
        }
        let store = try await database.store(driver)
        let record = try SampleRecords().installation()
        #expect(try await store.insert(record))

        func lookUp(_ account: AccountID) -> Task<InstallationRecord?, any Error> {
            Task { try await store.installation(record.identity.id, linkedTo: account)?.record }
        }
        _ = lookUp("first")
        await entered.arrive()
        let others = (0..<9).map { lookUp(AccountID("\($0)")) }
        let unfit = lookUp("unfit")
        try await until { store.lookups.waitingCount == 10 }
        await gate.arrive()
        for other in others { #expect(try await other.value == record) }
        #expect(await ending { _ = try await unfit.value } == "store_failed")
        withExtendedLifetime(database) {}
    }

    #if SQLite
        @Test(arguments: ["foreign_keys", "synchronous"]) func aSQLiteDriverOfTheHostsIsChecked(setting: String)
            async throws
        {
            let database = try TestDatabase(.sqlite)
            let lax = WriterOnly(inner: try database.driver())
            _ = try await lax.inner.run("PRAGMA \(setting) = 0")
            let error = await #expect(throws: ConfigurationError.self) { try await database.store(lax) }
            #expect(error?.description.hasPrefix("the database's \(setting) is \"0\": ") == true)
        }

        /// Has one connection for everything.
        struct WriterOnly: StoreDriver {
            let dialect = StoreDialect.sqlite
            let inner: any StoreDriver

            func execute(_ statement: StoreStatement) async throws -> [[StoreValue]] {
                try await execute(inTransaction: [statement])
            }

            func execute(inTransaction statements: [StoreStatement]) async throws -> [[StoreValue]] {
                try await inner.execute(inTransaction: statements)
            }
        }
    #endif

    #if Postgres
        static let hasPostgres = StoreKind.sql.contains(.postgres)

        @Test(
            .enabled(if: hasPostgres),
            arguments: [("", "default_transaction_isolation = 'serializable'"), ("ENCODING SQL_ASCII", nil)])
        func everyPromiseIsKeptUnder(options: String, setting: String?) async throws {
            let store = try await SQLStore(postgres(newDatabase(options, setting: setting), connections: 6))
            for failure in await StoreConformance.check(store) { Issue.record("\(failure)") }
        }

        @Test(.enabled(if: hasPostgres), arguments: [("off", "on"), ("remote_apply", "remote_apply")])
        func commitsAreMadeDurableAndNeverLessSo(given: String, used: String) async throws {
            let driver = try await postgres(newDatabase(setting: "synchronous_commit = \(given)"))
            #expect(try await driver.run("SHOW synchronous_commit") == [[.text(used)]])
        }

        @Test(.enabled(if: hasPostgres)) func anEncodingThatLacksCharactersIsRefused() async throws {
            let driver = try await postgres(newDatabase("ENCODING LATIN1"))
            let error = await #expect(throws: ConfigurationError.self) { try await SQLStore(driver) }
            #expect(error?.description.hasPrefix(#"the database's server_encoding is "LATIN1": "#) == true)
        }

        @Test(.enabled(if: hasPostgres)) func aDatabaseThatOnlyReadsIsRefused() async throws {
            let url = try await newDatabase(setting: "default_transaction_read_only = on")
            let passedOver = await #expect(throws: CouldNotCheck.self) { try await SQLStore(postgres(url)) }
            #expect(passedOver?.detail.hasSuffix("session is read-only") == true)
            let insisted = await #expect(throws: ConfigurationError.self) {
                try await SQLStore(postgres(url + "?target_session_attrs=any"))
            }
            #expect(insisted?.description.hasPrefix(#"the database's transaction_read_only is "on": "#) == true)
        }

        @Test(.enabled(if: hasPostgres)) func aDatabasesNameMayBePercentEscaped() async throws {
            let shared = try #require(TestDatabase.postgresURL)
            let number = UInt64.random(in: 0 ... .max)
            try await postgres(shared).run(#"CREATE DATABASE "bank@eu 1/=é\#(number)""#)
            let driver = try postgres(shared.replacing(/postgres$/, with: "bank%40eu%201%2F%3D%C3%A9\(number)"))
            #expect(try await driver.run("SELECT current_database()") == [[.text("bank@eu 1/=é\(number)")]])
        }
    #endif
}

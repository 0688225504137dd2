import NecessarySQL
import NecessaryTesting
import TestSupport
import Testing

@Suite(.enabled(if: !StoreKind.sql.isEmpty)) struct MigrationTests {
    @Test(arguments: StoreKind.sql) func hostsThatStartTogetherAllOpenTheStore(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        #expect(await race(8) { _ in _ = try await database.store() } == ["accepted": 8])
        let versions = try await database.driver().execute(
            StoreStatement("SELECT * FROM \(database.tablePrefix)versions"))
        #expect(versions.count == StoreSchema.latestVersion)
    }

    @Test(arguments: StoreKind.sql) func aLaterDatabaseIsRefused(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        _ = try await database.store()
        _ = try await database.driver().execute(
            StoreStatement("INSERT INTO \(database.tablePrefix)versions VALUES (99)"))
        let error = await #expect(throws: ConfigurationError.self) { try await database.store() }
        #expect(
            error?.description.hasPrefix("the database is at version 99, and this library knows only up to") == true)
    }

    @Test(arguments: StoreKind.sql) func aTeamsOwnToolCanMakeTheTables(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        let driver = try database.driver()
        let error = await #expect(throws: ConfigurationError.self) { try await database.store(migrating: false) }
        #expect(error?.description.contains("at version 0") == true)

        let statements = try StoreSchema(driver.dialect, tablePrefix: database.tablePrefix).statements()
        _ = try await driver.execute(inTransaction: statements.map { StoreStatement($0) })
        #expect(try await database.store(migrating: false).insert(SampleRecords(seed: "a").installation()))
    }

    @Test(arguments: StoreKind.sql) func aMigrationThatFailsLeavesNothingBehind(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        let driver = try database.driver()
        _ = try await driver.execute(StoreStatement("CREATE TABLE \(database.tablePrefix)pins (n bigint)"))
        let error = await #expect(throws: CouldNotCheck.self) { try await database.store() }
        #expect(error?.detail.contains("already exists") == true)
        _ = try await driver.execute(StoreStatement("DROP TABLE \(database.tablePrefix)pins"))
        #expect(try await database.store().pinCountsByKey() == [:])
    }

    @Test(arguments: ["", "1a", "A_", "a b", "a;--", "é", String(repeating: "a", count: 25)])
    func aPrefixCannotCarrySQL(prefix: String) {
        #expect(throws: ConfigurationError.self) { try StoreSchema(.postgres, tablePrefix: prefix) }
    }
}

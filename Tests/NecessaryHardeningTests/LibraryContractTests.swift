import Foundation
import NecessarySQL
import NecessaryTesting
import TestSupport
import Testing

/// What OpenSSL, libpq and SQLite are documented to let pass without a word.
struct LibraryContractTests {
    /// Handlers run last first, so this one comes after any that OpenSSL's first use adds.
    @Test func openSSLStillWorksWhileTheProcessExits() async {
        await #expect(processExitsWith: .exitCode(7)) {
            atexit { _exit((try? SecureRandomSource().bytes32()) == nil ? 1 : 7) }
            _ = try SecureRandomSource().bytes32()
            exit(0)
        }
    }

    @Test(
        arguments: StoreKind.sql,
        [
            StoreStatement("SELECT 1; SELECT 2"), StoreStatement("SELECT $1, $2", [.text("a")]),
            StoreStatement("SELECT $1", [.text("a\0b")]), StoreStatement("SELECT 1\0 WHERE 1 = 0"),
        ])
    func noPartOfAStatementIsDropped(kind: StoreKind, statement: StoreStatement) async throws {
        let database = try TestDatabase(kind)
        await #expect(throws: CouldNotCheck.self) { try await database.driver().execute(statement) }
        withExtendedLifetime(database) {}
    }

    @Test(arguments: StoreKind.sql) func aPlaceholderTakesTheValueOfItsNumber(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        let rows = try await database.driver().execute(StoreStatement("SELECT $2, $1; ", [.text("a"), .text("")]))
        #expect(rows == [[.text(""), .text("a")]])
        withExtendedLifetime(database) {}
    }

    @Test(.enabled(if: StoreKind.sql.contains(.postgres))) func noErrorQuotesAValue() async throws {
        let statement = StoreStatement("SELECT $1::bigint", [.text("hunter2")])
        let driver = try TestDatabase(.postgres).driver()
        let failure = try await #require(throws: CouldNotCheck.self) { try await driver.execute(statement) }
        #expect(failure.detail.contains("22P02") && !failure.detail.contains("hunter2"))
    }

    @Test(.enabled(if: StoreKind.sql.contains(.sqlite))) func whatIsErasedLeavesTheFile() async throws {
        let database = try TestDatabase(.sqlite)
        let driver = try database.driver()
        func isInFile(after sql: String, _ values: [StoreValue] = []) async throws -> Bool {
            _ = try await driver.execute(StoreStatement(sql, values))
            _ = try await driver.execute(StoreStatement("PRAGMA wal_checkpoint(TRUNCATE)"))
            return try Data(contentsOf: URL(fileURLWithPath: database.path)).range(of: Data("personal".utf8)) != nil
        }
        // The text is as long as a report, so that it fills pages of its own in the file.
        let text = String(repeating: "personal", count: 4000)
        #expect(try await isInFile(after: "CREATE TABLE notes AS SELECT $1 AS note", [.text(text)]))
        #expect(try await !isInFile(after: "DELETE FROM notes WHERE note > ''"))
    }

    @Test func aKeyIsReadToItsEnd() throws {
        let authority = try TestAuthority()
        let certificate = try #require(Certificate(der: authority.certify(authority, serial: 1, at: ManualClock().now)))
        #expect(certificate.isSigned(by: authority.keyInfo) && !certificate.isSigned(by: authority.keyInfo + [0]))
    }
}

import NecessaryTesting
import TestSupport
import Testing

@testable import NecessarySQL

@Suite(.enabled(if: !StoreKind.sql.isEmpty)) struct NonceBatchTests {
    /// Counts the writes of nonces, and holds the first until it is let go.
    final class GatedDriver: StoreDriver {
        let inner: any StoreDriver
        let writes = Locked(0)
        let entered = Barrier(2)
        let gate = Barrier(2)
        let failsAfterCommit = Locked(false)

        init(_ inner: any StoreDriver) { self.inner = inner }

        var dialect: StoreDialect { inner.dialect }

        func execute(_ statement: StoreStatement) async throws -> [[StoreValue]] {
            guard statement.sql.contains("RETURNING digest") else { return try await inner.execute(statement) }
            writes.withLock { $0 += 1 }
            await entered.arrive()
            await gate.arrive()
            let rows = try await inner.execute(statement)
            if failsAfterCommit.withLock({ $0 }) { throw CouldNotCheck(.storeFailed, "the answer was lost") }
            return rows
        }

        func execute(inTransaction statements: [StoreStatement]) async throws -> [[StoreValue]] {
            try await inner.execute(inTransaction: statements)
        }
    }

    /// Starts a spend of each name while an earlier write is held, so that all of them share the next batch.
    func queue(_ names: [String], in database: TestDatabase) async throws -> (GatedDriver, [Task<Bool, any Error>]) {
        let driver = GatedDriver(try database.driver())
        let store = try await database.store(driver)
        func spend(_ name: String) -> Task<Bool, any Error> {
            Task { try await store.spend(SampleRecords(seed: name).nonce()) }
        }
        _ = spend("first")
        await driver.entered.arrive()
        let spends = names.map(spend)
        while store.nonces.waitingCount < names.count { try await Task.sleep(for: .milliseconds(1)) }
        return (driver, spends)
    }

    @Test(arguments: StoreKind.sql) func ofManyCopiesInOneBatchOneWins(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        let (driver, spends) = try await queue((0..<64).map { "\($0 % 2)" } + ["first"], in: database)
        await driver.gate.arrive()
        var winners: [Int] = []
        for (index, spend) in spends.enumerated() where try await spend.value { winners.append(index % 2) }
        #expect(winners.sorted() == [0, 1] && driver.writes.withLock { $0 } == 2)
        withExtendedLifetime(database) {}
    }

    @Test(arguments: StoreKind.sql) func cancellingOneWaiterDisturbsNoOther(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        let (driver, spends) = try await queue(["a", "b", "c"], in: database)
        spends[0].cancel()
        await driver.gate.arrive()
        #expect(try await [spends[1].value, spends[2].value] == [true, true])
        withExtendedLifetime(database) {}
    }

    @Test(arguments: StoreKind.sql) func aCommitWhoseAnswerIsLostHasNoWinnerAndIsNotRepeated(kind: StoreKind)
        async throws
    {
        let database = try TestDatabase(kind)
        let (driver, spends) = try await queue(["a", "b"], in: database)
        driver.failsAfterCommit.withLock { $0 = true }
        await driver.gate.arrive()
        for spend in spends { #expect(await ending { _ = try await spend.value } == "store_failed") }
        #expect(driver.writes.withLock { $0 } == 1)
        #expect(try await !database.store().spend(SampleRecords(seed: "first").nonce()))
    }

    @Test(arguments: StoreKind.sql) func twoHostsWithTheSameNoncesInAnyOrderNeverDeadlock(kind: StoreKind) async throws
    {
        let database = try TestDatabase(kind)
        let hosts = [try await database.store(), try await database.store()]
        let winners = Locked(0)
        let endings = await race(2000) { index in
            let nonce = try SampleRecords(seed: "\(index % 2 == 0 ? index / 2 : 999 - index / 2)").nonce()
            if try await hosts[index % 2].spend(nonce) { winners.withLock { $0 += 1 } }
        }
        #expect(endings == ["accepted": 2000] && winners.withLock { $0 } == 1000)
        withExtendedLifetime(database) {}
    }
}

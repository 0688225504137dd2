import Foundation
import NecessarySQL
import TestSupport
import Testing

extension StoreDriver {
    @discardableResult
    func run(_ sql: String) async throws -> [[StoreValue]] {
        try await execute(StoreStatement(sql))
    }

    func number(_ sql: String) async throws -> Int64 {
        try #require(await run(sql).first?.first?.integer)
    }
}

/// Shows each call to a closure, which may fail it, before it passes it on.
struct WatchedDriver: StoreDriver {
    let inner: any StoreDriver
    let watch: @Sendable ([StoreStatement]) async throws -> Void

    var dialect: StoreDialect { inner.dialect }

    func execute(_ statement: StoreStatement) async throws -> [[StoreValue]] {
        try await watch([statement])
        return try await inner.execute(statement)
    }

    func execute(inTransaction statements: [StoreStatement]) async throws -> [[StoreValue]] {
        try await watch(statements)
        return try await inner.execute(inTransaction: statements)
    }
}

extension TestDatabase {
    /// Fills it from the dump of a stored format.
    func restore(version: Int) async throws {
        let dump = try String(contentsOf: projectFile("Tests/StoredFormats/\(version)/\(kind).sql"), encoding: .utf8)
        let statements = dump.replacing(StoreSchema.defaultTablePrefix, with: tablePrefix).split(separator: ";\n")
        _ = try await driver().execute(inTransaction: statements.map { StoreStatement(String($0)) })
    }
}

/// Begins a statement that reads the numbers from 1 to `count` as `n` from `numbers`.
func withNumbers(_ count: Int) -> String {
    "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < \(count))"
}

/// For a driver whose timeout is short enough that a busy machine can pass it.
@discardableResult
func eventually<Value>(_ step: () async throws -> Value) async throws -> Value {
    for _ in 0..<200 {
        if let value = try? await step() { return value }
    }
    return try await step()
}

/// Waits for something that another process does. The limit only ends a test that is already broken.
func until(_ condition: () async throws -> Bool) async throws {
    for _ in 0..<12_000 {
        if try await condition() { return }
        try await Task.sleep(for: .milliseconds(10))
    }
    Issue.record("it never happened")
    throw CancellationError()
}

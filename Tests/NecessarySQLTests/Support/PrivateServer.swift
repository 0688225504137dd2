#if Postgres
    import Foundation
    import NecessaryPostgres
    import TestSupport
    import Testing

    /// A PostgreSQL server or a PgBouncer that belongs to one test, which may do anything to it.
    struct PrivateServer {
        private let folder = FileManager.default.temporaryDirectory.appendingPathComponent("necessary-\(UUID())").path
        private(set) var url = ""

        static func withPostgres(_ body: (PrivateServer) async throws -> Void) async throws {
            try await with("create", stop: "crash", body)
        }

        static func withPooler(before url: String, _ body: (PrivateServer) async throws -> Void) async throws {
            try await with("pool", url, stop: "unpool", body)
        }

        /// Runs an action of `Scripts/postgres.sh`, and returns what it printed.
        @discardableResult
        func run(_ action: String, _ argument: String = "") async throws -> String {
            let output = folder + ".out"
            defer { try? FileManager.default.removeItem(atPath: output) }
            // Foundation would wait for the server too, so the script's end shows by its output's being renamed.
            let line = #""$0" "$1" "$2" "$3" >"$4.part"; mv "$4.part" "$4""#
            let script = projectFile("Scripts/postgres.sh").path
            _ = try Process.run(
                URL(fileURLWithPath: "/bin/sh"), arguments: ["-c", line, script, action, folder, argument, output])
            try await until { FileManager.default.fileExists(atPath: output) }
            return try String(contentsOfFile: output, encoding: .utf8).trimmingCharacters(in: .newlines)
        }

        private static func with(
            _ start: String, _ argument: String = "", stop: String, _ body: (PrivateServer) async throws -> Void
        ) async throws {
            var server = PrivateServer()
            server.url = try await server.run(start, argument)
            await #expect(throws: Never.self) { try await body(server) }
            try await server.run(stop)
            try? FileManager.default.removeItem(atPath: server.folder)
        }
    }

    func postgres(_ url: String, connections: Int = 1, timeout: Duration = .seconds(120)) throws -> PostgresStoreDriver
    {
        var settings = PostgresStoreDriver.Settings()
        settings.connections = connections
        settings.timeout = timeout
        return try PostgresStoreDriver(url: url, settings: settings)
    }

    /// Makes a database on the shared server, and returns its URL.
    func newDatabase(_ options: String = "", setting: String? = nil) async throws -> String {
        let shared = try #require(TestDatabase.postgresURL)
        let name = "d\(UInt64.random(in: 0 ... .max))"
        let admin = try postgres(shared)
        try await admin.run("CREATE DATABASE \(name) TEMPLATE template0 \(options)")
        if let setting { try await admin.run("ALTER DATABASE \(name) SET \(setting)") }
        return shared.replacing(/postgres$/, with: name)
    }
#endif

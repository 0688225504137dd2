import NecessaryCore

extension Database {
    /// A setting on which the store's promises rest.
    private struct Assumption {
        let setting: String
        let value: SQL
        let isSafe: (String) -> Bool
        let remedy: String
    }

    private static var postgresAssumptions: [Assumption] {
        func assume(_ setting: String, else remedy: String, _ isSafe: @escaping (String) -> Bool) -> Assumption {
            Assumption(setting: setting, value: "current_setting(\(setting))", isSafe: isSafe, remedy: remedy)
        }
        return [
            // SQL_ASCII keeps any bytes as they come.
            assume("server_encoding", else: "it cannot hold every name, so restore it into a database in UTF8") {
                $0 == "UTF8" || $0 == "SQL_ASCII"
            },
            assume("client_encoding", else: "have the driver ask for UTF8") { $0 == "UTF8" },
            assume("transaction_read_only", else: "connect to a primary that can be written to") { $0 == "off" },
            assume(
                "default_transaction_isolation",
                else: "run ALTER ROLE … SET default_transaction_isolation = 'read committed'"
            ) { $0 == "read committed" || $0 == "read uncommitted" },
            assume(
                "synchronous_commit", else: "a crash would lose nonces, so run ALTER ROLE … SET synchronous_commit = on"
            ) { $0 != "off" },
        ]
    }

    private static var sqliteAssumptions: [Assumption] {
        [
            Assumption(
                setting: "foreign_keys", value: "(SELECT foreign_keys || '' FROM pragma_foreign_keys)",
                isSafe: { $0 == "1" }, remedy: "have the driver run PRAGMA foreign_keys = ON"),
            Assumption(
                setting: "synchronous", value: "(SELECT synchronous || '' FROM pragma_synchronous)",
                isSafe: { $0 == "2" || $0 == "3" },
                remedy: "a crash would lose nonces, so have the driver run PRAGMA synchronous = FULL"),
        ]
    }

    /// Throws if a setting of the database's is unsafe. Our own drivers set what they can. A host's driver, or a
    /// pooler, may have left anything.
    func checkAssumptions() async throws {
        let assumptions = schema.dialect == .postgres ? Self.postgresAssumptions : Self.sqliteAssumptions
        let values: [String]? = try await row("SELECT \(sql: assumptions.map(\.value).joined(by: ", "))") { row in
            try assumptions.map { _ in try row.next() }
        }
        guard let values else { throw CouldNotCheck(.storeFailed, "the driver returned no row for a SELECT") }
        let faults = zip(assumptions, values).compactMap { assumption, value in
            assumption.isSafe(value)
                ? nil : "the database's \(assumption.setting) is \(value.quoted): \(assumption.remedy)"
        }
        guard faults.isEmpty else { throw ConfigurationError(faults.joined(separator: "; ")) }
    }
}

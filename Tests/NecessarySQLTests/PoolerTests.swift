#if Postgres
    import NecessaryPostgres
    import NecessaryTesting
    import TestSupport
    import Testing

    /// None of these tells the driver that there is a pooler.
    @Suite(.serialized, .enabled(if: StoreKind.sql.contains(.postgres))) struct PoolerTests {
        @Test func twoStoresKeepEveryPromiseAndLeaveNothingInTheSessions() async throws {
            try await PrivateServer.withPooler(before: newDatabase()) { pooler in
                let first = try await SQLStore(postgres(pooler.url, connections: 4), tablePrefix: "a_")
                let second = try await SQLStore(postgres(pooler.url, connections: 4), tablePrefix: "b_")
                async let other = StoreConformance.check(second)
                for failure in await StoreConformance.check(first) + other { Issue.record("\(failure)") }

                // Two open transactions have both of the pooler's sessions.
                let neighbours = [try postgres(pooler.url), try postgres(pooler.url)]
                for neighbour in neighbours {
                    try await neighbour.run("BEGIN")
                    #expect(try await neighbour.run("SELECT name FROM pg_prepared_statements") == [])
                    let changed = "SELECT name FROM pg_settings WHERE source = 'session' AND name <> 'application_name'"
                    #expect(try await neighbour.run(changed) == [])
                }
                for neighbour in neighbours { try await neighbour.run("ROLLBACK") }
            }
        }

        @Test(arguments: [("default_transaction_isolation", "serializable"), ("synchronous_commit", "off")])
        func whatCannotBeSetIsRefusedByName(setting: String, value: String) async throws {
            try await PrivateServer.withPooler(before: newDatabase(setting: "\(setting) = '\(value)'")) { pooler in
                let error = await #expect(throws: ConfigurationError.self) { try await SQLStore(postgres(pooler.url)) }
                #expect(error?.description.hasPrefix("the database's \(setting) is \"\(value)\": ") == true)
            }
        }

        @Test func noTwoConnectionsGiveAStatementTheSameName() async throws {
            var names: Set<String> = []
            for _ in 0..<2 {
                let listing = StoreStatement("SELECT name FROM pg_prepared_statements WHERE 1 = $1", [.integer(1)])
                names.formUnion(try await TestDatabase(.postgres).driver().execute(listing).compactMap(\.first?.text))
            }
            #expect(names.count == 2)
        }
    }
#endif

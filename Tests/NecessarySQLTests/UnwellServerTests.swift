#if Postgres
    import Foundation
    import NecessaryPostgres
    import NecessaryTesting
    import TestSupport
    import Testing

    @Suite(.serialized, .enabled(if: StoreKind.sql.contains(.postgres))) struct UnwellServerTests {
        static let waiting = "FROM pg_stat_activity WHERE wait_event = 'SyncRep'"

        func awaitReplica(named name: String, through admin: PostgresStoreDriver) async throws {
            try await admin.run("ALTER SYSTEM SET synchronous_standby_names = '\(name)'")
            try await admin.run("SELECT pg_reload_conf()")
        }

        /// The setting takes hold only once a commit is seen to wait.
        func loseReplica(of server: PrivateServer, through admin: PostgresStoreDriver) async throws {
            try await admin.run("CREATE TABLE probe (n bigint)")
            try await awaitReplica(named: "missing", through: admin)
            let prober = try postgres(server.url)
            let probing = Task { while true { try await prober.run("INSERT INTO probe VALUES (1)") } }
            try await until { try await !admin.run("SELECT pg_cancel_backend(pid) \(Self.waiting)").isEmpty }
            // PostgreSQL reports success for a commit whose wait for the replica was cancelled.
            let failure = await #expect(throws: CouldNotCheck.self) { try await probing.value }
            #expect(failure?.detail == "PostgreSQL: no synchronous replica confirmed the commit")
        }

        @Test func aMissingReplicaHoldsNoMoreThanThePool() async throws {
            try await PrivateServer.withPostgres { try await writeWithoutReplica(to: $0, at: $0.url) }
        }

        @Test func aMissingReplicaHoldsNoMoreThanThePoolBehindAPooler() async throws {
            try await PrivateServer.withPostgres { server in
                try await PrivateServer.withPooler(before: server.url) {
                    try await writeWithoutReplica(to: server, at: $0.url)
                }
            }
        }

        func writeWithoutReplica(to server: PrivateServer, at url: String) async throws {
            let admin = try postgres(server.url)
            _ = try await SQLStore(admin)
            let driver = try postgres(url, connections: 2, timeout: .milliseconds(300))
            let store = try await eventually { try await SQLStore(driver) }
            try await loseReplica(of: server, through: admin)

            @Sendable func round() async throws -> String {
                let endings = await race(8) { _ in _ = try await store.insert(SampleRecords().installation()) }
                #expect(endings == ["store_failed": 8])
                let held = try await admin.number("SELECT count(*) \(Self.waiting)")
                #expect(held <= 2)
                let failure = await #expect(throws: CouldNotCheck.self) {
                    try await store.spend(SampleRecords().nonce())
                }
                return failure?.detail ?? ""
            }
            for _ in 0..<4 { _ = try await round() }
            try await until { try await round().hasSuffix("(commits are waiting for a synchronous replica)") }
            try await until { try await admin.number("SELECT count(*) \(Self.waiting)") == 0 }

            try await awaitReplica(named: "", through: admin)
            let isNew = try await eventually { try await store.spend(SampleRecords().nonce()) }
            #expect(isNew)
        }

        @Test func anErasureOrRevocationWithNothingLeftToDoStillNeedsTheReplica() async throws {
            try await PrivateServer.withPostgres { server in
                let admin = try postgres(server.url)
                let patient = try await SQLStore(admin)
                let driver = try postgres(server.url, timeout: .seconds(1))
                let store = try await eventually { try await SQLStore(driver) }
                let calls: [@Sendable (SQLStore) async throws -> Void] = [
                    { try await $0.eraseScans(of: AccountID("ann")) },
                    { _ = try await $0.revokeHandoffs(.everyone, at: ManualClock().now, limit: 9) },
                ]
                for call in calls { try await call(patient) }
                #expect(try await admin.number("SELECT count(*) FROM necessary_counters") == 0)

                try await loseReplica(of: server, through: admin)
                for call in calls { #expect(await ending { try await call(store) } == "store_failed") }
                try await awaitReplica(named: "", through: admin)
            }
        }

        @Test func aProcessThatIgnoresItsCancellationIsNotJoinedByAnother() async throws {
            try await PrivateServer.withPostgres { server in
                let driver = try postgres(server.url, timeout: .seconds(1))
                let process = try await eventually { try await driver.number("SELECT pg_backend_pid()") }
                kill(pid_t(process), SIGSTOP)
                defer { kill(pid_t(process), SIGCONT) }
                try await until {
                    let failure = await #expect(throws: CouldNotCheck.self) { try await driver.run("SELECT 1") }
                    return failure?.detail.contains("process \(process) was cancelled, and does not end") != false
                }
                kill(pid_t(process), SIGCONT)
                #expect(try await eventually { try await driver.number("SELECT pg_backend_pid()") } != process)
            }
        }

        @Test func aHostThatIsSilentOrDownIsPassedOverAndNamed() async throws {
            let healthy = try #require(TestDatabase.postgresURL?.firstMatch(of: /@(.*)\//)?.1)
            try await PrivateServer.withPostgres { server in
                let unwell = try #require(server.url.firstMatch(of: /@(.*):(.*)\//))
                let hosts = "postgres://tester@\(unwell.1):\(unwell.2),\(healthy)"
                try await server.run("freeze")
                let driver = try postgres(hosts + "/postgres?connect_timeout=2")
                let port = try? await eventually { try await driver.number("SELECT inet_server_port()") }
                try await server.run("thaw")
                #expect(port.map { healthy.hasSuffix(":\($0)") } == true)

                try await server.run("crash")
                let failure = await #expect(throws: CouldNotCheck.self) {
                    try await postgres(hosts + "/absent").run("SELECT 1")
                }
                #expect(failure?.detail.contains("port \(unwell.2) failed: Connection refused") == true)
                #expect(failure?.detail.contains(#"database "absent" does not exist"#) == true)
                try await server.run("start")
            }
        }

        @Test func aServerThatRefusesConnectionsIsAskedEverMoreRarely() async throws {
            let driver = try postgres(#require(TestDatabase.postgresURL) + "_absent")
            let start = ContinuousClock.now
            for _ in 0..<5 { #expect(await ending { try await driver.run("SELECT 1") } == "store_failed") }
            // A busy machine can only make the pauses longer, so this bound cannot fail by chance.
            #expect(.now - start >= .milliseconds(50 + 100 + 200 + 400))
        }
    }
#endif

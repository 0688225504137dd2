#if Postgres
    import NecessaryCore
    import NecessarySQL

    /// A process of one run of one server. Its number alone could have passed to another.
    struct ServerProcess {
        let id: Int64
        let serverStart: String
        let seenAt: String
    }

    /// A connection that is set up for the store, as far as a pooler allows.
    struct PostgresSession {
        let connection: PostgresConnection
        /// The server process that serves the session, or `nil` behind a pooler, where each transaction may get
        /// another.
        let process: ServerProcess?

        private let opening: Deadline

        init(url: ConnectionURL, settings: PostgresStoreDriver.Settings) throws {
            // libpq takes no less than two seconds.
            let secondsPerHost = min(max(settings.timeout.components.seconds / 2, 2), 30)
            connection = try PostgresConnection(url: url, secondsPerHost: secondsPerHost)
            opening = Deadline(after: settings.timeout)
            let sql = """
                SELECT pg_backend_pid(), extract(epoch FROM pg_postmaster_start_time())::text,
                  extract(epoch FROM now())::text, current_setting('statement_timeout')
                """
            let row = try connection.execute(StoreStatement(sql), deadline: opening).first ?? []
            guard row.count == 4, let id = row[0].integer, let serverStart = row[1].text, let now = row[2].text else {
                throw CouldNotCheck(.storeFailed, "the server does not answer as PostgreSQL does")
            }
            // A pooler that the driver cannot recognise may not pass a cancellation on, so the role needs a timeout.
            guard settings.keepsSessionState || row[3] != .text("0") else {
                throw CouldNotCheck(.misuse, "behind a pooler, run: ALTER ROLE … SET statement_timeout = '2s'")
            }
            guard settings.keepsSessionState, id == connection.announcedProcess else {
                process = nil
                return
            }
            process = ServerProcess(id: id, serverStart: serverStart, seenAt: now)
            _ = try connection.execute(Self.setUp(timeout: settings.timeout), deadline: opening)
            connection.startPreparing()
        }

        /// Sets the session's `statement_timeout`. Behind a pooler it does nothing, since the session is not ours to
        /// change.
        func limitStatements(to timeout: Duration, deadline: Deadline) throws {
            guard process != nil else { return }
            let milliseconds = Deadline(after: timeout).millisecondsLeft
            _ = try connection.execute(StoreStatement("SET statement_timeout = \(milliseconds)"), deadline: deadline)
        }

        /// Terminates a process that an earlier connection left behind. Returns whether it is still there.
        func fails(toEnd orphan: ServerProcess) throws -> Bool {
            func select(_ column: String) throws -> [[StoreValue]] {
                let sql = """
                    SELECT \(column) FROM pg_stat_activity WHERE pid = $1::integer
                    AND extract(epoch FROM pg_postmaster_start_time())::text = $2
                    AND extract(epoch FROM backend_start) <= $3::numeric
                    """
                let values: [StoreValue] = [.integer(orphan.id), .text(orphan.serverStart), .text(orphan.seenAt)]
                return try connection.execute(StoreStatement(sql, values), deadline: opening)
            }
            for _ in 0..<5 {
                guard try !select("1").isEmpty else { return false }
                _ = try select("pg_terminate_backend(pid)")
                block(for: .milliseconds(20))
            }
            return true
        }

        /// The statement that gives a session the store's settings. The server's own limits free our locks if this
        /// process hangs, and can no longer cancel anything.
        private static func setUp(timeout: Duration) -> StoreStatement {
            let milliseconds = Deadline(after: timeout).millisecondsLeft
            return StoreStatement(
                """
                SELECT set_config('statement_timeout', '\(milliseconds)', false),
                  set_config('idle_in_transaction_session_timeout', '\(milliseconds)', false),
                  set_config('default_transaction_isolation', 'read committed', false),
                  set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), false),
                  set_config('client_min_messages', 'warning', false)
                """)
        }
    }
#endif

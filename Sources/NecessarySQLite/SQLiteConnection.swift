#if SQLite
    internal import CNecessarySQLite
    import NecessaryCore
    import NecessarySQL

    #if canImport(Darwin)
        import Darwin
    #elseif canImport(Musl)
        import Musl
    #else
        import Glibc
    #endif

    /// One connection, for one thread at a time.
    final class SQLiteConnection: BlockingConnection {
        /// For `RETURNING` and the JSON functions.
        private static let lowestVersion: Int32 = 3_038_000
        /// Tells SQLite to copy a value that is bound.
        private static var transient: sqlite3_destructor_type { unsafeBitCast(-1, to: sqlite3_destructor_type.self) }

        private var handle: OpaquePointer?
        private var prepared: [String: OpaquePointer] = [:]

        init(path: String, deadline: Deadline) throws {
            guard sqlite3_libversion_number() >= Self.lowestVersion, sqlite3_threadsafe() != 0 else {
                throw CouldNotCheck(.storeFailed, "SQLite 3.38 or later is needed, built for threads")
            }
            // Not `open`: closing any descriptor of the file would drop the locks of this process's other connections.
            _ = mknod(path, S_IFREG | 0o600, 0)
            try check(
                sqlite3_open_v2(path, &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nil))
            try enterWriteAheadMode(deadline: deadline)
            for setting in ["synchronous = FULL", "fullfsync = ON", "foreign_keys = ON", "secure_delete = FAST"] {
                _ = try execute(StoreStatement("PRAGMA \(setting)"), deadline: deadline)
            }
        }

        deinit {
            for statement in prepared.values { sqlite3_finalize(statement) }
            sqlite3_close_v2(handle)
        }

        var isUsable: Bool { prepared.count < 500 }

        func execute(_ statement: StoreStatement, deadline: Deadline) throws -> [[StoreValue]] {
            sqlite3_busy_timeout(handle, deadline.millisecondsLeft)
            let query = try prepare(statement.sql)
            defer {
                sqlite3_reset(query)
                sqlite3_clear_bindings(query)
            }
            for (index, value) in zip(Int32(1)..., statement.values) {
                switch value {
                case .null: try check(sqlite3_bind_null(query, index))
                case .integer(let integer): try check(sqlite3_bind_int64(query, index, integer))
                case .text(let text):
                    try check(sqlite3_bind_text(query, index, text, Int32(clamping: text.utf8.count), Self.transient))
                }
            }

            // The commit is the last step, so no row counts until that has succeeded.
            var rows: [[StoreValue]] = []
            while case let status = sqlite3_step(query), status != SQLITE_DONE {
                guard status == SQLITE_ROW else { throw failure(status) }
                rows.append((0..<sqlite3_column_count(query)).map { Self.value(of: $0, in: query) })
            }
            return rows
        }

        /// When two processes meet at this, SQLite refuses one at once and does not wait.
        private func enterWriteAheadMode(deadline: Deadline) throws {
            while true {
                do {
                    let mode = try execute(StoreStatement("PRAGMA journal_mode = WAL"), deadline: deadline)
                    if mode == [[.text("wal")]] { return }
                    throw CouldNotCheck(.storeFailed, "SQLite cannot keep a write-ahead log for this file")
                } catch  where sqlite3_errcode(handle) == SQLITE_BUSY && deadline.millisecondsLeft > 0 {
                    sqlite3_sleep(5)
                }
            }
        }

        private func prepare(_ sql: String) throws -> OpaquePointer {
            if let query = prepared[sql] { return query }
            var query: OpaquePointer?
            try check(sqlite3_prepare_v2(handle, sql, -1, &query, nil))
            guard let query else { throw CouldNotCheck(.misuse, "the statement is empty") }
            prepared[sql] = query
            return query
        }

        private static func value(of column: Int32, in query: OpaquePointer) -> StoreValue {
            switch sqlite3_column_type(query, column) {
            case SQLITE_NULL: return .null
            case SQLITE_INTEGER: return .integer(sqlite3_column_int64(query, column))
            default:
                let start = sqlite3_column_text(query, column)
                let bytes = UnsafeBufferPointer(start: start, count: Int(sqlite3_column_bytes(query, column)))
                return .text(String(decoding: bytes, as: UTF8.self))
            }
        }

        private func check(_ status: Int32) throws {
            guard status == SQLITE_OK else { throw failure(status) }
        }

        /// SQLite's messages name tables and columns, and never a bound value.
        private func failure(_ status: Int32) -> CouldNotCheck {
            let message = sqlite3_errmsg(handle).map { String(cString: $0) } ?? "error \(status)"
            return CouldNotCheck(status == SQLITE_FULL ? .storeFull : .storeFailed, "SQLite: \(message)")
        }
    }
#endif

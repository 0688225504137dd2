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
        /// The oldest SQLite that has `RETURNING` and the JSON functions that the store uses.
        private static let lowestVersion: Int32 = 3_038_000
        /// Tells SQLite to copy a value that is bound.
        private static var transient: sqlite3_destructor_type { unsafeBitCast(-1, to: sqlite3_destructor_type.self) }

        /// A compiled statement, with the number that each of its placeholders spells. SQLite takes `$2` for a name,
        /// and counts placeholders as they appear.
        private typealias Prepared = (query: OpaquePointer, numbers: [Int])

        private var handle: OpaquePointer?
        private var prepared: [String: Prepared] = [:]
        /// The deadline of the statement that is running.
        private var deadline: Deadline

        init(path: String, deadline: Deadline) throws {
            self.deadline = deadline
            guard sqlite3_libversion_number() >= Self.lowestVersion, sqlite3_threadsafe() != 0 else {
                throw CouldNotCheck(.storeFailed, "SQLite 3.38 or later is needed, built for threads")
            }
            // The file is made with `mknod` and not `open`, since closing any descriptor of it would drop the locks of
            // this process's other connections.
            _ = mknod(path, S_IFREG | 0o600, 0)
            try check(
                sqlite3_open_v2(path, &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nil))
            // A statement is stopped at its deadline, since it would otherwise go on keeping every other writer out.
            sqlite3_progress_handler(
                handle, 10_000,
                { $0.map { Unmanaged<SQLiteConnection>.fromOpaque($0).takeUnretainedValue() }?.mustStop ?? 0 },
                Unmanaged.passUnretained(self).toOpaque())
            try enterWriteAheadMode(deadline: deadline)
            // The "fast" `secure_delete` would leave most of an erased report in the file.
            let pragmas: [(name: String, value: Int64)] = [
                ("synchronous", 2), ("fullfsync", 1), ("foreign_keys", 1), ("secure_delete", 1),
            ]
            for (name, value) in pragmas {
                _ = try execute(StoreStatement("PRAGMA \(name) = \(value)"), deadline: deadline)
                // A build that lacks a pragma ignores it.
                guard try execute(StoreStatement("PRAGMA \(name)"), deadline: deadline) == [[.integer(value)]] else {
                    throw CouldNotCheck(.storeFailed, "this build of SQLite cannot set \(name)")
                }
            }
        }

        deinit {
            for statement in prepared.values { sqlite3_finalize(statement.query) }
            sqlite3_close_v2(handle)
        }

        var isUsable: Bool { prepared.count < 500 }

        private var mustStop: Int32 { deadline.hasPassed ? 1 : 0 }

        func execute(_ statement: StoreStatement, deadline: Deadline) throws -> [[StoreValue]] {
            self.deadline = deadline
            sqlite3_busy_timeout(handle, deadline.millisecondsLeft)
            let (query, numbers) = try prepare(statement.sql)
            // SQLite would take NULL for a value that is missing.
            guard numbers.count == statement.values.count else {
                throw CouldNotCheck(.misuse, "the statement needs \(numbers.count) values")
            }
            defer {
                sqlite3_reset(query)
                sqlite3_clear_bindings(query)
            }
            for (index, number) in zip(Int32(1)..., numbers) {
                switch statement.values[number - 1] {
                case .null: try check(sqlite3_bind_null(query, index))
                case .integer(let integer): try check(sqlite3_bind_int64(query, index, integer))
                case .text(let text):
                    guard !text.utf8.contains(0) else { throw CouldNotCheck(.misuse, "SQLite cannot take NUL in text") }
                    try check(sqlite3_bind_text(query, index, text, Int32(clamping: text.utf8.count), Self.transient))
                }
            }

            // The commit is the last step, so no row counts until that has succeeded.
            var rows: [[StoreValue]] = []
            while case let status = sqlite3_step(query), status != SQLITE_DONE {
                guard status == SQLITE_ROW else { throw failure(status) }
                rows.append(try (0..<sqlite3_column_count(query)).map { try value(of: $0, in: query) })
            }
            return rows
        }

        /// Turns the write-ahead log on. It tries again while the file is busy, since of two processes that do this
        /// together, SQLite refuses one at once and does not wait.
        private func enterWriteAheadMode(deadline: Deadline) throws {
            while true {
                do {
                    let mode = try execute(StoreStatement("PRAGMA journal_mode = WAL"), deadline: deadline)
                    if mode == [[.text("wal")]] { return }
                    throw CouldNotCheck(.storeFailed, "SQLite cannot keep a write-ahead log for this file")
                } catch  where sqlite3_errcode(handle) == SQLITE_BUSY && !deadline.hasPassed {
                    sqlite3_sleep(5)
                }
            }
        }

        private func prepare(_ sql: String) throws -> Prepared {
            if let known = prepared[sql] { return known }
            var query: OpaquePointer?
            // SQLite compiles up to the first semicolon or NUL, and says nothing of the rest.
            let length = try sql.withCString { start in
                var end: UnsafePointer<CChar>?
                try check(sqlite3_prepare_v2(handle, start, -1, &query, &end))
                return end.map { $0 - start } ?? 0
            }
            let numbers = (0..<sqlite3_bind_parameter_count(query)).map { index in
                sqlite3_bind_parameter_name(query, index + 1).flatMap { Int(String(cString: $0 + 1)) } ?? 0
            }
            guard let query, sql.utf8.dropFirst(length).allSatisfy(" \t\r\n;".utf8.contains),
                numbers.allSatisfy({ $0 >= 1 && $0 <= numbers.count })
            else {
                sqlite3_finalize(query)
                throw CouldNotCheck(.misuse, "one statement is needed, with the placeholders $1, $2 and so on")
            }
            prepared[sql] = (query, numbers)
            return (query, numbers)
        }

        private func value(of column: Int32, in query: OpaquePointer) throws -> StoreValue {
            switch sqlite3_column_type(query, column) {
            case SQLITE_NULL: return .null
            case SQLITE_INTEGER: return .integer(sqlite3_column_int64(query, column))
            default:
                let start = sqlite3_column_text(query, column)
                // SQLite returns no pointer both for an empty value and when it is out of memory.
                if start == nil, sqlite3_errcode(handle) == SQLITE_NOMEM { throw failure(SQLITE_NOMEM) }
                let count = start == nil ? 0 : Int(sqlite3_column_bytes(query, column))
                let bytes = UnsafeBufferPointer(start: start, count: count)
                return .text(String(decoding: bytes, as: UTF8.self))
            }
        }

        private func check(_ status: Int32) throws {
            guard status == SQLITE_OK else { throw failure(status) }
        }

        /// The error for a status. SQLite's messages name tables and columns, and never a bound value.
        private func failure(_ status: Int32) -> CouldNotCheck {
            guard status != SQLITE_INTERRUPT else { return .timeout() }
            let message = sqlite3_errmsg(handle).map { String(cString: $0) } ?? "error \(status)"
            return CouldNotCheck(status == SQLITE_FULL ? .storeFull : .storeFailed, "SQLite: \(message)")
        }
    }
#endif

#if Postgres
    internal import CNecessaryPostgres
    import NecessaryCore
    import NecessarySQL

    #if canImport(Darwin)
        import Darwin
    #elseif canImport(Musl)
        import Musl
    #else
        import Glibc
    #endif

    /// One connection, for one thread at a time. It uses libpq's non-blocking calls, so that every wait has a deadline.
    final class PostgresConnection: BlockingConnection {
        /// The OIDs of `bigint`, `smallint` and `integer`.
        private static let integerTypes: [Oid] = [20, 21, 23]
        private static let lowestServerVersion: Int32 = 120_000

        private let handle: OpaquePointer
        /// The names of prepared statements by their SQL, or `nil` if none are to be prepared.
        private var prepared: [String: String]?

        /// A password with a bare `/` or `@` is read in part as the port, host or database, which errors would then quote.
        static func canRead(_ url: String) -> Bool {
            guard !url.isEmpty, !url.utf8.contains(0), let options = PQconninfoParse(url, nil) else { return false }
            defer { PQconninfoFree(options) }
            return sequence(first: options) { $0 + 1 }.prefix { $0.pointee.keyword != nil }.allSatisfy { option in
                let value = option.pointee.val.map { String(cString: $0) } ?? ""
                return switch String(cString: option.pointee.keyword) {
                case "port": value.allSatisfy { $0.isNumber || $0 == "," }
                case "host", "dbname": !value.contains("@")
                default: true
                }
            }
        }

        init(url: String, settings: PostgresStoreDriver.Settings, deadline: Deadline) throws {
            guard PQisthreadsafe() == 1 else { throw CouldNotCheck(.storeFailed, "libpq must be built for threads") }
            let started = withCStrings(["fallback_application_name", "dbname", "client_encoding", nil]) { names in
                withCStrings(["necessary", url, "UTF8", nil]) { PQconnectStartParams(names, $0, 1) }
            }
            guard let started else { throw CouldNotCheck(.storeFailed, "libpq is out of memory") }
            handle = started
            PQsetNoticeProcessor(handle, { _, _ in }, nil)

            var progress = PGRES_POLLING_WRITING
            while progress != PGRES_POLLING_OK {
                guard progress != PGRES_POLLING_FAILED, PQstatus(handle) != CONNECTION_BAD else {
                    throw connectionFailure
                }
                try wait(for: progress == PGRES_POLLING_READING ? POLLIN : POLLOUT, until: deadline)
                progress = PQconnectPoll(handle)
            }
            guard PQsetnonblocking(handle, 1) == 0 else { throw connectionFailure }
            guard PQserverVersion(handle) >= Self.lowestServerVersion else {
                throw CouldNotCheck(.storeFailed, "PostgreSQL 12 or later is needed")
            }

            // Without a limit of the server's own, a statement that we gave up on goes on waiting for its lock, holds a
            // server process, and is carried out long after its request was answered with 503.
            guard settings.keepsSessionState else {
                guard try execute(StoreStatement("SHOW statement_timeout"), deadline: deadline) != [[.text("0")]] else {
                    throw CouldNotCheck(.misuse, "behind a pooler, run: ALTER ROLE … SET statement_timeout = '2s'")
                }
                return
            }
            let milliseconds = Deadline(after: settings.timeout).millisecondsLeft
            for limit in ["statement_timeout", "idle_in_transaction_session_timeout"] {
                _ = try execute(StoreStatement("SET \(limit) = \(milliseconds)"), deadline: deadline)
            }
            prepared = [:]
        }

        deinit {
            PQfinish(handle)
        }

        /// An idle connection has nothing to read, unless the server has closed it.
        var isUsable: Bool {
            var request = pollfd(fd: PQsocket(handle), events: Int16(POLLIN), revents: 0)
            return poll(&request, 1, 0) == 0 && prepared?.count ?? 0 < 500
        }

        func execute(_ statement: StoreStatement, deadline: Deadline) throws -> [[StoreValue]] {
            let texts = statement.values.map { $0.text ?? $0.integer.map { String($0) } }
            guard !statement.sql.utf8.contains(0), !texts.contains(where: { $0?.utf8.contains(0) == true }) else {
                throw CouldNotCheck(.misuse, "PostgreSQL cannot take NUL in text")
            }
            let name = statement.values.isEmpty ? nil : try preparedName(of: statement.sql, deadline: deadline)
            let count = Int32(clamping: texts.count)
            let isSent = withCStrings(texts) { values in
                name.map { PQsendQueryPrepared(handle, $0, count, values, nil, nil, 0) }
                    ?? PQsendQueryParams(handle, statement.sql, count, nil, values, nil, nil, 0)
            }
            return try answer(isSent: isSent, deadline: deadline)
        }

        private func preparedName(of sql: String, deadline: Deadline) throws -> String? {
            guard let count = prepared?.count else { return nil }
            if let name = prepared?[sql] { return name }
            let name = "necessary_\(count)"
            _ = try answer(isSent: PQsendPrepare(handle, name, sql, 0, nil), deadline: deadline)
            prepared?[sql] = name
            return name
        }

        /// Reads to the end, since a commit can still fail after its rows have come.
        private func answer(isSent: Int32, deadline: Deadline) throws -> [[StoreValue]] {
            guard isSent == 1 else { throw connectionFailure }
            var rows: [[StoreValue]] = []
            while true {
                while PQisBusy(handle) == 1 {
                    let unsent = PQflush(handle)
                    guard unsent >= 0 else { throw connectionFailure }
                    try wait(for: unsent == 1 ? POLLIN | POLLOUT : POLLIN, until: deadline)
                    guard PQconsumeInput(handle) == 1 else { throw connectionFailure }
                }
                guard let result = PQgetResult(handle) else { return rows }
                defer { PQclear(result) }
                let status = PQresultStatus(result)
                guard status == PGRES_TUPLES_OK || status == PGRES_COMMAND_OK else { throw failure(in: result) }
                rows = (0..<PQntuples(result)).map { row in
                    (0..<PQnfields(result)).map { Self.value(at: row, $0, in: result) }
                }
            }
        }

        private func wait(for events: Int32, until deadline: Deadline) throws {
            var request = pollfd(fd: PQsocket(handle), events: Int16(events), revents: 0)
            while poll(&request, 1, deadline.millisecondsLeft) <= 0 { try deadline.check() }
        }

        private static func value(at row: Int32, _ column: Int32, in result: OpaquePointer) -> StoreValue {
            guard PQgetisnull(result, row, column) == 0, let start = PQgetvalue(result, row, column) else {
                return .null
            }
            let text = String(cString: start)
            guard integerTypes.contains(PQftype(result, column)), let integer = Int64(text) else { return .text(text) }
            return .integer(integer)
        }

        /// Only the primary message, since the detail quotes rows. In class 22, that too quotes the value at fault.
        private func failure(in result: OpaquePointer) -> CouldNotCheck {
            func field(_ code: Unicode.Scalar) -> String? {
                PQresultErrorField(result, Int32(code.value)).map { String(cString: $0) }
            }
            guard let state = field("C") else { return connectionFailure }
            let message = state.hasPrefix("22") ? "a value does not suit its column or function" : field("M") ?? ""
            return CouldNotCheck(state == "53100" ? .storeFull : .storeFailed, "PostgreSQL \(state): \(message)")
        }

        private var connectionFailure: CouldNotCheck {
            let message = PQerrorMessage(handle).map { String(cString: $0) } ?? ""
            return CouldNotCheck(.storeFailed, "PostgreSQL: \(message.prefix { !$0.isNewline })")
        }
    }

    private func withCStrings<Result>(_ texts: [String?], _ body: ([UnsafePointer<CChar>?]) -> Result) -> Result {
        let joined = texts.flatMap { $0?.utf8CString ?? [] }
        return joined.withUnsafeBufferPointer { buffer in
            var offset = 0
            return body(
                texts.map { text in
                    guard let text else { return nil }
                    defer { offset += text.utf8.count + 1 }
                    return buffer.baseAddress?.advanced(by: offset)
                })
        }
    }
#endif

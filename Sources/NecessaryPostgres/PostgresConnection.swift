#if Postgres
    internal import CNecessaryPostgres
    import Dispatch
    import NecessaryCore
    import NecessarySQL

    #if canImport(Darwin)
        import Darwin
    #elseif canImport(Musl)
        import Musl
    #else
        import Glibc
    #endif

    /// One connection, for one thread at a time. Once it is open, every wait has a deadline.
    final class PostgresConnection: BlockingConnection {
        /// The OIDs of `bigint`, `smallint` and `integer`.
        private static let integerTypes: [Oid] = [20, 21, 23]
        private static let lowestServerVersion: Int32 = 120_000
        /// The SQLSTATE of a statement that was cancelled or ran out of time.
        private static let queryCancelled: String = "57014"
        /// The SQLSTATE of a write for which the disk had no room.
        private static let diskFull: String = "53100"

        /// Whether a commit stopped waiting for its synchronous replica, which PostgreSQL reports as a success.
        private(set) var lacksReplica: Bool = false

        private let handle: OpaquePointer
        /// The names of prepared statements by their SQL, or `nil` if none are to be prepared.
        private var prepared: [String: String]?
        /// What begins the name of each prepared statement. It is random, so that if a pooler hands this session to
        /// someone else after all, no name of theirs means a statement of ours.
        private let namePrefix: String = "necessary_\(String(UInt64.random(in: 0 ... .max), radix: 36))_"

        /// Connects. It blocks for up to `secondsPerHost` at each host, since only then does libpq move on from one
        /// that is silent.
        init(url: ConnectionURL, secondsPerHost: Int64) throws {
            guard PQisthreadsafe() == 1 else { throw CouldNotCheck(.storeFailed, "libpq must be built for threads") }
            // The URL overrides what stands before it.
            let options: KeyValuePairs<String, String> = [
                "fallback_application_name": "necessary", "target_session_attrs": "read-write",
                "connect_timeout": "\(secondsPerHost)", "keepalives_idle": "30", "dbname": url.text.value,
                "client_encoding": "UTF8",
            ]
            let opened = withCStrings(options.map(\.key) + [nil]) { names in
                withCStrings(options.map(\.value) + [nil]) { PQconnectdbParams(names, $0, 1) }
            }
            guard let opened else { throw CouldNotCheck(.storeFailed, "libpq is out of memory") }
            handle = opened
            guard PQstatus(handle) == CONNECTION_OK, PQsetnonblocking(handle, 1) == 0 else { throw connectionFailure }
            guard PQserverVersion(handle) >= Self.lowestServerVersion else {
                throw CouldNotCheck(.storeFailed, "PostgreSQL 12 or later is needed")
            }
            PQsetNoticeReceiver(
                handle,
                { connection, notice in
                    // The notice is known by the function that it comes from, which unlike its words is the same in
                    // every language.
                    guard let connection, errorField("R", of: notice) == "SyncRepWaitForLSN" else { return }
                    Unmanaged<PostgresConnection>.fromOpaque(connection).takeUnretainedValue().lacksReplica = true
                }, Unmanaged.passUnretained(self).toOpaque())
        }

        deinit {
            PQfinish(handle)
        }

        /// The server process that the connection was promised. A pooler has none to promise, and makes a number up.
        var announcedProcess: Int64 { Int64(PQbackendPID(handle)) }

        /// Whether the connection can serve another call. An idle connection has nothing to read, unless the server has
        /// closed it.
        var isUsable: Bool {
            var request = pollfd(fd: PQsocket(handle), events: Int16(POLLIN), revents: 0)
            let preparedCount = prepared?.count ?? 0
            return poll(&request, 1, 0) == 0 && preparedCount < 500
        }

        func startPreparing() {
            prepared = [:]
        }

        /// Cancels what is running. Returns whether the server process is known to be idle, so that closing ends it.
        ///
        /// A commit that waits for a replica heeds neither `statement_timeout` nor a closed connection.
        func cancel() -> Bool {
            // Sending a cancellation has no deadline, so it has a queue of its own. It is repeated, since a server
            // ignores one that overtakes its statement.
            let sender = DispatchQueue(label: "necessary.database.cancel")
            for _ in 0..<4 where PQtransactionStatus(handle) == PQTRANS_ACTIVE {
                nonisolated(unsafe) let request = PQgetCancel(handle)
                sender.async {
                    var message = [CChar](repeating: 0, count: 256)
                    PQcancel(request, &message, Int32(message.count))
                    PQfreeCancel(request)
                }
                _ = try? answer(isSent: 1, deadline: Deadline(after: .milliseconds(250)))
            }
            return ![PQTRANS_ACTIVE, PQTRANS_UNKNOWN].contains(PQtransactionStatus(handle))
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
            let name = "\(namePrefix)\(count)"
            _ = try answer(isSent: PQsendPrepare(handle, name, sql, 0, nil), deadline: deadline)
            prepared?[sql] = name
            return name
        }

        /// The rows of the statement that was sent. It reads to the end, since a commit can still fail after its rows
        /// have come.
        private func answer(isSent: Int32, deadline: Deadline) throws -> [[StoreValue]] {
            guard isSent == 1 else { throw connectionFailure }
            var outcome: Result<[[StoreValue]], CouldNotCheck> = .success([])
            while true {
                let result: OpaquePointer?
                do {
                    result = try nextResult(deadline: deadline)
                } catch {
                    // A server that hangs up says why first, and that is the better error to throw.
                    _ = try outcome.get()
                    throw error
                }
                guard let result else { break }
                if case .success = outcome { outcome = rows(in: result) }
                PQclear(result)
            }
            guard !lacksReplica else {
                throw CouldNotCheck(.storeFailed, "PostgreSQL: no synchronous replica confirmed the commit")
            }
            return try outcome.get()
        }

        private func nextResult(deadline: Deadline) throws -> OpaquePointer? {
            while PQisBusy(handle) == 1 {
                let unsent = PQflush(handle)
                guard unsent >= 0 else { throw connectionFailure }
                try wait(for: unsent == 1 ? POLLIN | POLLOUT : POLLIN, until: deadline)
                guard PQconsumeInput(handle) == 1 else { throw connectionFailure }
            }
            return PQgetResult(handle)
        }

        private func rows(in result: OpaquePointer) -> Result<[[StoreValue]], CouldNotCheck> {
            let status = PQresultStatus(result)
            guard status == PGRES_TUPLES_OK || status == PGRES_COMMAND_OK else { return .failure(failure(in: result)) }
            let rows = (0..<PQntuples(result)).map { row in
                (0..<PQnfields(result)).map { Self.value(at: row, $0, in: result) }
            }
            return .success(rows)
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

        /// The error for a failed result. It has only the primary message, since the detail quotes rows. In class 22
        /// that message quotes the value at fault, and is left out too.
        private func failure(in result: OpaquePointer) -> CouldNotCheck {
            guard let state = errorField("C", of: result) else { return connectionFailure }
            let message =
                state.hasPrefix("22") ? "a value does not suit its column or function" : errorField("M", of: result)
            let detail = "PostgreSQL \(state): \(message ?? "")"
            switch state {
            case Self.queryCancelled: return .timeout(because: detail)
            case Self.diskFull: return CouldNotCheck(.storeFull, detail)
            default: return CouldNotCheck(.storeFailed, detail)
            }
        }

        /// The error for a failed connection. libpq gives each host a line, and indents its guesses at what to do,
        /// which are left out.
        private var connectionFailure: CouldNotCheck {
            let message = PQerrorMessage(handle).map { String(cString: $0) } ?? ""
            let causes = message.split(whereSeparator: \.isNewline).filter { $0.first != "\t" }
            // Without the words that each line repeats, more hosts fit in an error.
            let detail = causes.joined(separator: "; ").replacing("connection to server at ", with: "")
            return CouldNotCheck(.storeFailed, "PostgreSQL: \(detail)")
        }
    }

    private func errorField(_ code: Unicode.Scalar, of result: OpaquePointer?) -> String? {
        PQresultErrorField(result, Int32(code.value)).map { String(cString: $0) }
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

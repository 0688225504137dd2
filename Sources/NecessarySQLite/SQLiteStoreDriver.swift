@_exported import NecessarySQL

#if SQLite
    /// A driver for a SQLite file, which any number of processes on one machine can share.
    ///
    /// Every commit is flushed to the disk. The file must be on a local disk, since the write-ahead log does not work
    /// over a network.
    ///
    /// ```swift
    /// let store = try await SQLStore(SQLiteStoreDriver(path: "/var/lib/bank/phones.sqlite"))
    /// ```
    public final class SQLiteStoreDriver: StoreDriver {
        public let dialect: StoreDialect = .sqlite

        private let path: String
        /// The one connection that writes, since SQLite takes one writer at a time. Readers have their own connections,
        /// and do not wait for its flushes.
        private let writer: BlockingPool<SQLiteConnection>
        private let readers: BlockingPool<SQLiteConnection>

        /// Creates a driver, which opens the file when it is first used.
        ///
        /// - Parameters:
        ///   - path: The file. If it is missing, it is made on first use, for its owner alone.
        ///   - timeout: How long a call may wait for other writers.
        /// - Throws: `ConfigurationError` if `path` is not a file's plain path, or if `timeout` is not above 0.
        public init(path: String, timeout: Duration = .seconds(2)) throws {
            guard !path.isEmpty, path != ":memory:", !path.hasPrefix("file:"), !path.utf8.contains(0) else {
                throw ConfigurationError("a SQLite store needs the path of a file; for memory, use InMemoryStore")
            }
            guard timeout > .zero else { throw ConfigurationError("the timeout must be above 0") }
            self.path = path
            writer = BlockingPool(size: 1, timeout: timeout)
            readers = BlockingPool(size: 2, timeout: timeout)
        }

        public func execute(_ statement: StoreStatement) async throws -> [[StoreValue]] {
            try await execute([statement], inTransaction: false, patience: nil)
        }

        public func execute(inTransaction statements: [StoreStatement]) async throws -> [[StoreValue]] {
            try await execute(statements, inTransaction: true, patience: nil)
        }
    }

    extension SQLiteStoreDriver: PatientDriver {
        package func execute(_ statements: [StoreStatement], inTransaction: Bool, patience: Duration?) async throws
            -> [[StoreValue]]
        {
            let onlyReads = !inTransaction && statements.allSatisfy { $0.sql.hasPrefix("SELECT") }
            return try await (onlyReads ? readers : writer).run(patience: patience) { [path] slot, deadline in
                let kept = slot.take().flatMap { $0.isUsable ? $0 : nil }
                let connection = try kept ?? SQLiteConnection(path: path, deadline: deadline)
                let rows = try connection.run(
                    statements, begin: inTransaction ? "BEGIN IMMEDIATE" : nil, deadline: deadline)
                slot = connection
                return rows
            }
        }
    }
#else
    // swift-format-ignore: AlwaysUseLowerCamelCase
    /// Stands in for the driver, so that the compiler says why it is missing.
    @available(*, unavailable, message: "name the trait SQLite where you depend on the package")
    public func SQLiteStoreDriver(path: String) throws -> any StoreDriver { fatalError() }
#endif

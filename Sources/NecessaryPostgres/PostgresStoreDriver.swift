@_exported import NecessarySQL

#if Postgres
    /// A driver for PostgreSQL: a pool of libpq connections, each opened when it is first needed and again after it
    /// fails.
    ///
    /// ```swift
    /// var pool = PostgresStoreDriver.Settings()
    /// pool.connections = 16
    /// let driver = try PostgresStoreDriver(url: "postgres://app@db/bank?sslmode=verify-full", settings: pool)
    /// let store = try await SQLStore(driver)
    /// ```
    public final class PostgresStoreDriver: StoreDriver {
        /// The size of the pool, and its deadline.
        public struct Settings: Sendable {
            /// The most connections that the pool opens, from 1 to 256. The default is 8.
            public var connections: Int = 8
            /// The time for a whole call: waiting for a connection, opening it, and the answer. The default is two
            /// seconds.
            public var timeout: Duration = .seconds(2)
            /// Whether the driver prepares statements and changes settings of the session, which it does by default.
            ///
            /// It does without them behind a pooler that it recognises, such as PgBouncer. Behind any other, turn this
            /// off and give the role a `statement_timeout`.
            public var keepsSessionState: Bool = true

            /// Creates the default settings.
            public init() {}
        }

        public let dialect: StoreDialect = .postgres

        private let url: ConnectionURL
        private let settings: Settings
        private let pool: BlockingPool<PostgresSlot>

        /// Creates a driver, which connects when it is first used.
        ///
        /// - Parameters:
        ///   - url: Anything that libpq takes, such as
        ///     `postgres://user@host/db?sslmode=verify-full&sslrootcert=ca.pem`. No error quotes it.
        ///   - settings: The pool's size and its deadline.
        /// - Throws: `ConfigurationError` if libpq cannot read the URL, or if a setting is out of its range.
        public init(url: String, settings: Settings = Settings()) throws {
            self.url = try ConnectionURL(url)
            guard (1...256).contains(settings.connections), settings.timeout > .zero else {
                throw ConfigurationError("there must be 1 to 256 connections, and a timeout above 0")
            }
            self.settings = settings
            pool = BlockingPool(size: settings.connections, timeout: settings.timeout) { $0.recover(from: $1) }
        }

        public func execute(_ statement: StoreStatement) async throws -> [[StoreValue]] {
            try await execute([statement], inTransaction: false, patience: nil)
        }

        public func execute(inTransaction statements: [StoreStatement]) async throws -> [[StoreValue]] {
            try await execute(statements, inTransaction: true, patience: nil)
        }
    }

    extension PostgresStoreDriver: PatientDriver {
        package func execute(_ statements: [StoreStatement], inTransaction: Bool, patience: Duration?) async throws
            -> [[StoreValue]]
        {
            try await pool.run(patience: patience) { [url, settings] held, deadline in
                let slot = held ?? PostgresSlot(url: url, settings: settings)
                held = slot
                return try slot.run(deadline: deadline) { session in
                    if let patience { try session.limitStatements(to: patience, deadline: deadline) }
                    let rows = try session.connection.run(
                        statements, begin: inTransaction ? "BEGIN" : nil, deadline: deadline)
                    if patience != nil { try session.limitStatements(to: settings.timeout, deadline: deadline) }
                    return rows
                }
            }
        }
    }
#else
    // swift-format-ignore: AlwaysUseLowerCamelCase
    /// Stands in for the driver, so that the compiler says why it is missing.
    @available(*, unavailable, message: "name the trait Postgres where you depend on the package")
    public func PostgresStoreDriver(url: String) throws -> any StoreDriver { fatalError() }
#endif

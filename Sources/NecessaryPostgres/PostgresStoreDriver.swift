@_exported import NecessarySQL

#if Postgres
    /// A pool of libpq connections, each opened when it is first needed and again after it fails.
    public final class PostgresStoreDriver: StoreDriver {
        /// The size of the pool, and its deadline.
        public struct Settings: Sendable {
            public var connections: Int = 8
            /// For a whole call: waiting for a connection, opening it, and the answer.
            public var timeout: Duration = .seconds(2)
            /// Prepared statements, and a `statement_timeout` for the session. Turn it off behind a pooler that shares
            /// sessions, such as PgBouncer in transaction mode, and give the role a `statement_timeout`.
            public var keepsSessionState: Bool = true

            public init() {}
        }

        public let dialect: StoreDialect = .postgres

        private let url: Redacted<String>
        private let settings: Settings
        private let pool: BlockingPool<PostgresConnection>

        /// - Parameters:
        ///   - url: Anything that libpq takes, such as `postgres://user@host/db?sslmode=verify-full&sslrootcert=ca.pem`.
        ///     No error quotes it.
        ///   - settings: The pool's size and its deadline.
        public init(url: String, settings: Settings = Settings()) throws {
            guard PostgresConnection.canRead(url) else {
                throw ConfigurationError(
                    "libpq cannot read the database's URL; percent-encode any / or @ in its password")
            }
            guard (1...256).contains(settings.connections), settings.timeout > .zero else {
                throw ConfigurationError("there must be 1 to 256 connections, and a timeout above 0")
            }
            self.url = Redacted(url)
            self.settings = settings
            pool = BlockingPool(size: settings.connections, timeout: settings.timeout)
        }

        public func execute(_ statement: StoreStatement) async throws -> [[StoreValue]] {
            try await run([statement], begin: nil)
        }

        public func execute(inTransaction statements: [StoreStatement]) async throws -> [[StoreValue]] {
            try await run(statements, begin: "BEGIN")
        }

        private func run(_ statements: [StoreStatement], begin: String?) async throws -> [[StoreValue]] {
            try await pool.run(statements, begin: begin) { [url, settings] in
                try PostgresConnection(url: url.value, settings: settings, deadline: $0)
            }
        }
    }
#else
    // swift-format-ignore: AlwaysUseLowerCamelCase
    /// Stands in for the driver, so that the compiler says why it is missing.
    @available(*, unavailable, message: "name the trait Postgres where you depend on the package")
    public func PostgresStoreDriver(url: String) throws -> any StoreDriver { fatalError() }
#endif

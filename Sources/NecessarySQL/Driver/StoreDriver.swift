/// A database connection or pool, as ``SQLStore`` needs it.
///
/// A driver gives up after a few seconds, and never sends a statement twice: if it cannot tell whether a write
/// happened, it throws.
public protocol StoreDriver: Sendable {
    /// The SQL that the database speaks, for which the store writes its statements.
    var dialect: StoreDialect { get }

    /// Runs one statement and commits it durably. Returns its rows.
    func execute(_ statement: StoreStatement) async throws -> [[StoreValue]]

    /// Runs the statements in order in one transaction, which commits only if all succeed. Returns the last one's rows.
    func execute(inTransaction statements: [StoreStatement]) async throws -> [[StoreValue]]
}

/// The SQL that a driver speaks.
public struct StoreDialect: Hashable, Sendable {
    /// The dialect's name, which is `sqlite` or `postgres`.
    public let name: String

    /// SQLite 3.38 or later, with `foreign_keys` on and `synchronous` at `FULL`.
    public static let sqlite: Self = Self(name: "sqlite")
    /// PostgreSQL 12 or later, in UTF-8 and at the isolation level `read committed`.
    public static let postgres: Self = Self(name: "postgres")
}

/// SQL with the placeholders `$1`, `$2` and so on, each used once and in that order. Printing one shows no value.
public struct StoreStatement: Sendable, CustomStringConvertible, CustomReflectable {
    /// The statement's text, which holds no value.
    public let sql: String
    /// The value of each placeholder, beginning with that of `$1`.
    public let values: [StoreValue]

    /// Creates a statement from its text and the values of its placeholders.
    public init(_ sql: String, _ values: [StoreValue] = []) {
        self.sql = sql
        self.values = values
    }

    public var description: String { sql }
    public var customMirror: Mirror { Mirror(self, children: ["sql": sql]) }
}

/// The value of a parameter or a column, which is a 64-bit integer, text without NUL, or null.
public enum StoreValue: Equatable, Sendable {
    /// SQL's `NULL`.
    case null
    /// A `bigint`. Times are Unix seconds, and flags are 0 or 1.
    case integer(Int64)
    /// Text, which never holds NUL.
    case text(String)

    /// The value of an integer, or `nil` for text or null.
    public var integer: Int64? {
        if case .integer(let value) = self { value } else { nil }
    }

    /// The value of text, or `nil` for an integer or null.
    public var text: String? {
        if case .text(let value) = self { value } else { nil }
    }
}

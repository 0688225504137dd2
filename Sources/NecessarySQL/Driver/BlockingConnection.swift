/// A connection of a C library, whose calls block until their deadline at most.
package protocol BlockingConnection: AnyObject {
    /// Whether the connection can serve another call. It cannot if the server went away while it was idle. Nor can it
    /// once it has prepared many times more statements than the store has, so that a host which builds new SQL for
    /// every call cannot fill the memory.
    var isUsable: Bool { get }

    func execute(_ statement: StoreStatement, deadline: Deadline) throws -> [[StoreValue]]
}

extension BlockingConnection {
    /// Runs the statements, in a transaction if `begin` says how to start one, and returns the last one's rows.
    ///
    /// After any failure, close the connection. That rolls back what is open, and leaves no state to doubt.
    package func run(_ statements: [StoreStatement], begin: String?, deadline: Deadline) throws -> [[StoreValue]] {
        var rows: [[StoreValue]] = []
        if let begin { _ = try execute(StoreStatement(begin), deadline: deadline) }
        for statement in statements { rows = try execute(statement, deadline: deadline) }
        if begin != nil { _ = try execute(StoreStatement("COMMIT"), deadline: deadline) }
        return rows
    }
}

/// A connection of a C library, whose calls block until their deadline at most.
package protocol BlockingConnection: AnyObject, SendableMetatype {
    /// False if the server went away while the connection was idle, or if it has prepared many times more statements
    /// than the store has, so that a host which builds new SQL for every call cannot fill the memory.
    var isUsable: Bool { get }

    func execute(_ statement: StoreStatement, deadline: Deadline) throws -> [[StoreValue]]
}

extension BlockingPool where Connection: BlockingConnection {
    /// Runs the statements, in a transaction if `begin` says how to start one, and returns the last one's rows.
    ///
    /// After any failure the connection is closed. That rolls back what is open, and leaves no state to doubt.
    package func run(
        _ statements: [StoreStatement], begin: String?, connect: @escaping @Sendable (Deadline) throws -> Connection
    ) async throws -> [[StoreValue]] {
        try await run { slot, deadline in
            let kept = slot.take().flatMap { $0.isUsable ? $0 : nil }
            let connection = try kept ?? connect(deadline)
            var rows: [[StoreValue]] = []
            if let begin { _ = try connection.execute(StoreStatement(begin), deadline: deadline) }
            for statement in statements { rows = try connection.execute(statement, deadline: deadline) }
            if begin != nil { _ = try connection.execute(StoreStatement("COMMIT"), deadline: deadline) }
            slot = connection
            return rows
        }
    }
}

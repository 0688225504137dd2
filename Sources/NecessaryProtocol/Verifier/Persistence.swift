/// Runs a step that must finish even if the caller's task is cancelled, such as giving back a claimed attempt.
package func despiteCancellation<Value: Sendable>(_ step: @escaping @Sendable () async throws -> Value) async throws
    -> Value
{
    // The task begins on this thread where that is possible, which saves waking another.
    if #available(macOS 26, iOS 26, *) { return try await Task.immediate(operation: step).value }
    return try await Task(operation: step).value
}

/// Repeats a read and a conditional write while `attempt` gives `nil`. A write loses only to another that succeeded,
/// and limits keep those few.
package nonisolated(nonsending) func retryingLostWrites<Value>(
    of record: String, _ attempt: nonisolated(nonsending) () async throws -> Value?
) async throws -> Value {
    for _ in 0..<100 {
        if let value = try await attempt() { return value }
    }
    throw CouldNotCheck(.storeFailed, "\(record) kept changing")
}

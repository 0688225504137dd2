/// The boundary of every check: the observer hears how it ended, and no foreign error gets out.
package struct CheckWatch: Sendable {
    private let observer: CheckObserver?

    package init(_ observer: CheckObserver?) {
        self.observer = observer
    }

    package func checking<Value>(
        _ event: CheckEvent, _ check: (inout CheckEvent) async throws -> Value
    ) async throws -> Value {
        var event = event
        do {
            let value = try await check(&event)
            observer?(event)
            return value
        } catch {
            throw reporting(error, in: event)
        }
    }

    /// Tells the observer of a failure, and returns what to throw for it.
    package func reporting(_ error: any Error, in event: CheckEvent) -> any Error {
        var event = event
        event.outcome = CheckOutcome(thrown: error)
        observer?(event)
        return error is CancellationError ? error : event.outcome.error ?? error
    }
}

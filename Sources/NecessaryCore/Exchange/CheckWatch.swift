/// The boundary of every check: the observer hears how it ended, and no foreign error gets out.
package struct CheckWatch: Sendable {
    private let observer: CheckObserver?
    private let recorder: CheckRecorder?

    package init(_ observer: CheckObserver?, recorder: CheckRecorder? = nil) {
        self.recorder = recorder
        self.observer = observer
    }

    package func checking<Value>(
        _ event: CheckEvent, _ check: (inout CheckEvent) async throws -> Value
    ) async throws -> Value {
        var event = event
        do {
            let value: Value
            do {
                value = try await check(&event)
            } catch let refusal as Refusal {
                event.outcome = .refused(refusal)
                event.stopTimer()
                // The recorder runs in a task of its own, so that a client cannot keep a refusal off the record by
                // hanging up.
                if let recorder { _ = await Task { [event] in try await recorder(event) }.result }
                throw refusal
            }
            try await record(&event)
            event.stopTimer()
            observer?(event)
            return value
        } catch {
            throw reporting(error, in: event)
        }
    }

    /// Gives the recorder an event, and waits for it.
    package func record(_ event: inout CheckEvent) async throws {
        guard let recorder else { return }
        event.stopTimer()
        try await recorder(event)
    }

    /// Tells the observer of a failure, and returns what to throw for it.
    package func reporting(_ error: any Error, in event: CheckEvent) -> any Error {
        var event = event
        event.outcome = CheckOutcome(thrown: error)
        event.stopTimer()
        observer?(event)
        if error is CancellationError { return error }
        return event.outcome.error ?? error
    }
}

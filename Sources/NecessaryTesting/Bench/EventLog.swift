/// A log of what a verifier or a gate tells its observer, so that a test can assert the exact reason behind an answer.
public final class EventLog: Sendable {
    private let log: Locked<[CheckEvent]> = Locked([])

    /// Makes an empty log.
    public init() {}

    /// The observer that adds each event to this log, for `VerifierSettings.observer` or a gate.
    public var observer: CheckObserver {
        { event in self.log.withLock { $0.append(event) } }
    }

    /// Every event so far, the oldest first.
    public var events: [CheckEvent] { log.withLock { $0 } }

    /// The operator's side of an error, whether a verifier threw it or a phone was answered with it. `nil` for any
    /// other error, and for an answer whose reference is not in this log.
    public func cause(of error: any Error) -> (any CheckError)? {
        guard let answer = error as? ErrorAnswer else { return error as? any CheckError }
        return events.reversed().lazy.compactMap(\.outcome.error).first { $0.reference == answer.reference }
    }
}

/// Keeps what a verifier tells its observer, so that a test can assert the exact reason behind an answer.
public final class EventLog: Sendable {
    private let log: Locked<[CheckEvent]> = Locked([])

    public init() {}

    /// For `VerifierSettings.observer`.
    public var observer: CheckObserver {
        { event in self.log.withLock { $0.append(event) } }
    }

    public var events: [CheckEvent] { log.withLock { $0 } }

    /// The operator's side of an error, whether a verifier threw it or a phone was answered with it.
    public func cause(of error: any Error) -> (any CheckError)? {
        guard let answer = error as? ErrorAnswer else { return error as? any CheckError }
        return events.reversed().lazy.compactMap(\.outcome.error).first { $0.reference == answer.reference }
    }
}

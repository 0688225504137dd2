/// Gets an event for every check, on the task that made it. It must be quick, and is no place for records that must
/// not be lost.
public typealias CheckObserver = @Sendable (CheckEvent) -> Void

/// Gets an event for every check, which waits for it. If it throws, a check that had passed could not be made.
public typealias CheckRecorder = @Sendable (CheckEvent) async throws -> Void

/// One check and how it ended. It holds no secret and no measurement, and its description is one line for a log.
public struct CheckEvent: Sendable, CustomStringConvertible {
    public let check: CheckName
    public let time: Timestamp
    public package(set) var outcome: CheckOutcome = .accepted
    /// False if the outcome was only observed, and the request went on regardless.
    public package(set) var isEnforced: Bool = true
    /// The installation that the request claims to be from. Only an accepted proof shows that it is.
    public package(set) var installation: InstallationID?
    public package(set) var account: AccountID?
    public let clientAddress: String?
    /// For a check that passes and then decides, such as a report's: the name of the decision.
    public package(set) var decision: String?
    /// The codes of what that decision rests on.
    public package(set) var findings: [String] = []

    package init(_ check: CheckName, at time: Timestamp, clientAddress: String?) {
        self.check = check
        self.time = time
        self.clientAddress = clientAddress?.printable(limit: 64)
    }

    public var description: String {
        var line = "\(check.rawValue)\(isEnforced ? "" : " (observed)") \(outcome)"
        if let decision { line += " decision=\(decision)" }
        if !findings.isEmpty { line += " findings=\(findings.joined(separator: ","))" }
        if let installation { line += " installation=\(installation)" }
        if let account { line += " account=\(account)" }
        if let clientAddress { line += " address=\(clientAddress)" }
        return line
    }
}

/// Which check an event is about. The set is small and fixed, so it is fit for a metric's label.
public struct CheckName: Hashable, Sendable {
    public let rawValue: String

    package init(_ rawValue: String) {
        self.rawValue = rawValue
    }
}

/// How a check ended.
public enum CheckOutcome: Sendable, CustomStringConvertible {
    case accepted
    case refused(Refusal)
    case couldNotCheck(CouldNotCheck)

    /// Whatever is not a refusal is a check that could not be made.
    package init(thrown error: any Error) {
        self =
            switch error {
            case let refusal as Refusal: .refused(refusal)
            case let failure as CouldNotCheck: .couldNotCheck(failure)
            case is CancellationError: .couldNotCheck(CouldNotCheck(.cancelled, "the task was cancelled"))
            default: .couldNotCheck(CouldNotCheck(.dependencyFailed, "an error was thrown", underlyingError: error))
            }
    }

    /// `nil` if the check passed.
    public var error: (any CheckError)? {
        switch self {
        case .accepted: nil
        case .refused(let refusal): refusal
        case .couldNotCheck(let failure): failure
        }
    }

    public var description: String {
        switch self {
        case .accepted: "accepted"
        case .refused(let refusal): "refused \(refusal)"
        case .couldNotCheck(let failure): "could not check \(failure)"
        }
    }
}

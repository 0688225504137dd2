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
    /// Set once a proof has shown the phone, so that a recorder need not look it up.
    package var provedPhone: Redacted<ProvedPhone>?
    /// For a check that passes and then decides, such as a report's: the name of the decision.
    public package(set) var decision: String?
    /// The codes of what that decision rests on.
    public package(set) var findings: [String] = []
    /// Those among the findings that stopped or challenged the request.
    package var stoppedBy: [String] = []
    /// Those that would have, had they been enforced.
    package var wouldBeStoppedBy: [String] = []
    /// The stored risk decision that the check made or acted on, if there is one.
    public package(set) var decisionID: UniqueID<IDKind.Decision>?
    /// How long the check took by the system's steady clock, with its calls to the store and to the host.
    public private(set) var duration: Duration = .zero
    private let startedAt: ContinuousClock.Instant = .now

    package init(_ check: CheckName, at time: Timestamp, clientAddress: String?) {
        self.check = check
        self.time = time
        self.clientAddress = clientAddress?.printable(limit: 64)
    }

    /// An event that no check made, for testing an observer or a recorder of your own.
    public init(
        _ check: CheckName, at time: Timestamp, outcome: CheckOutcome, isEnforced: Bool = true,
        installation: InstallationID? = nil, account: AccountID? = nil, clientAddress: String? = nil,
        decision: String? = nil, findings: [String] = [], duration: Duration = .zero
    ) {
        self.init(check, at: time, clientAddress: clientAddress)
        self.outcome = outcome
        self.isEnforced = isEnforced
        self.installation = installation
        self.account = account
        self.decision = decision
        self.findings = findings
        self.duration = duration
    }

    mutating func stopTimer() {
        duration = startedAt.duration(to: .now)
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

/// The installation that a check is about, and the keyed hint of the phone that it is on.
package struct ProvedPhone: Sendable {
    package let installation: InstallationIdentity
    package let keyedHint: Bytes32?

    package init(installation: InstallationIdentity, keyedHint: Bytes32?) {
        self.installation = installation
        self.keyedHint = keyedHint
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
    indirect case refused(Refusal)
    indirect case couldNotCheck(CouldNotCheck)

    /// Whatever is not a refusal is a check that could not be made.
    package init(thrown error: any Error) {
        self = (error as? Refusal).map(Self.refused) ?? .couldNotCheck(.because(error))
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

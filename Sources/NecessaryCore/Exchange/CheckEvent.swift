/// A function that gets an event for every check, on the task that made it.
///
/// It must be quick, and is no place for records that must not be lost.
///
/// ```swift
/// let observer: CheckObserver = { event in
///     if case .refused(let refusal) = event.outcome {
///         print("\(event.check.rawValue) broke \(refusal.reason.id)")
///     }
/// }
/// ```
public typealias CheckObserver = @Sendable (CheckEvent) -> Void

/// A function that gets an event for every check, and that the check waits for.
///
/// If it throws, a check that had passed could not be made.
public typealias CheckRecorder = @Sendable (CheckEvent) async throws -> Void

/// One check and how it ended. It holds no secret and no measurement, and its description is one line for a log.
public struct CheckEvent: Sendable, CustomStringConvertible {
    /// Which check was made.
    public let check: CheckName
    /// When the check began, by the server's ``WallClock``.
    public let time: Timestamp
    /// Whether the check passed, refused the request or could not be made.
    public package(set) var outcome: CheckOutcome = .accepted
    /// Whether the outcome was acted on. It is false if the outcome was only observed, and the request went on
    /// regardless.
    public package(set) var isEnforced: Bool = true
    /// The installation that the request claims to be from. Only an accepted proof shows that it is.
    public package(set) var installation: InstallationID?
    /// The account that the request came under or named, or `nil` if none is known.
    public package(set) var account: AccountID?
    /// The address that the host gave with the request, escaped and cut after 64 Unicode scalars.
    public let clientAddress: String?
    /// The phone that a proof has shown, if any, so that a recorder need not look it up.
    package var provedPhone: Redacted<ProvedPhone>?
    /// The name of the decision, for a check that passes and then decides, such as a report's.
    public package(set) var decision: String?
    /// The codes of what the ``decision`` rests on.
    public package(set) var findings: [String] = []
    /// The findings that stopped or challenged the request.
    package var stoppedBy: [String] = []
    /// The findings that would have stopped or challenged the request, had they been enforced.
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

    /// Creates an event that no check made, for testing an observer or a recorder of your own.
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
    /// The check's name, such as `request_proof`.
    public let rawValue: String

    package init(_ rawValue: String) {
        self.rawValue = rawValue
    }
}

/// How a check ended.
public enum CheckOutcome: Sendable, CustomStringConvertible {
    /// The check passed.
    case accepted
    /// The request broke a rule.
    indirect case refused(Refusal)
    /// The check could not be made, through no fault of the request.
    indirect case couldNotCheck(CouldNotCheck)

    /// The outcome of a check that threw. Whatever is not a refusal is a check that could not be made.
    package init(thrown error: any Error) {
        self = (error as? Refusal).map(Self.refused) ?? .couldNotCheck(.because(error))
    }

    /// Why the check did not pass, or `nil` if it did.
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

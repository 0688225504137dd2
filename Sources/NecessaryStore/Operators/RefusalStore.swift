import NecessaryCore

/// A request that was refused or could not be checked, kept for the support call that may follow.
public struct RefusalRecord: Equatable, Sendable {
    /// The reference that the app was given to show.
    public var reference: String
    /// When the check began.
    public var time: Timestamp
    /// When the record may be swept.
    public var keepUntil: Timestamp
    /// The name of the check, such as `request_proof`.
    public var check: String
    /// The ID of the rule that was broken, or of what kept the check from being made.
    public var rule: String
    /// The rule or the cause in words.
    public var explanation: String
    /// What was compared, for an engineer.
    public var detail: String?
    /// What the app was told to do.
    public var next: NextStep
    /// The account that the request came under or named.
    public var account: AccountID?
    /// The installation that the request claimed to be from.
    public var installation: InstallationID?
    /// The risk decision that stopped the request, if one did.
    public var decision: DecisionID?

    /// Creates a refusal that names nobody yet.
    public init(
        reference: String, time: Timestamp, keepUntil: Timestamp, check: String, rule: String, explanation: String,
        next: NextStep
    ) {
        self.reference = reference
        self.time = time
        self.keepUntil = keepUntil
        self.check = check
        self.rule = rule
        self.explanation = explanation
        self.next = next
    }
}

/// Which refusals are asked for.
public enum RefusalSelection: Sendable {
    /// The refusal with this reference.
    case reference(String)
    /// The refusals that name this account.
    case account(AccountID)
    /// The refusals that name this installation.
    case installation(InstallationID)
}

/// Keeps recent refusals.
public protocol RefusalStore: Sendable {
    /// Inserts each refusal whose reference is not held.
    func insert(_ refusals: [RefusalRecord]) async throws

    /// Up to `limit` refusals, the last inserted first.
    func refusals(_ selection: RefusalSelection, limit: Int) async throws -> [RefusalRecord]

    /// Removes the refusals that name the installation.
    func eraseRefusals(of installation: InstallationID) async throws
}

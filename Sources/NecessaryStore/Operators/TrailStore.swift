import NecessaryCore

/// Names an entry of the audit trail.
public typealias TrailEntryID = UniqueID<TrailEntry>

/// One call of an operator's: who made it and why, what it was about, and what it did.
public struct TrailEntry: Equatable, Sendable {
    /// Which call was made.
    public struct Action: RawRepresentable, Hashable, Sendable {
        /// A name that never changes, such as `lost_phone`.
        public let rawValue: String

        /// Creates the action with this name.
        public init(rawValue: String) {
            self.rawValue = rawValue
        }
    }

    /// How far a call got.
    public enum Status: String, Sendable {
        /// The call is under way, or its server stopped. Any part of it may have been done.
        case begun
        /// The call could not apply, and changed nothing.
        case refused
        /// A fault stopped the call after the effects that are listed.
        case failed
        /// The call is done, and the host's hook has yet to accept its entry.
        case untold
        /// The call is done.
        case done
    }

    /// The entry's ID. The host's hook can get one entry twice.
    public var id: TrailEntryID
    /// Which call was made.
    public var action: Action
    /// The operator who made the call.
    public var operatorName: String
    /// Why the call was made, in the operator's words.
    public var reason: String
    /// When the call began.
    public var time: Timestamp
    /// When the entry may be swept.
    public var keepUntil: Timestamp
    /// The account that the call was about, until that is erased.
    public var account: AccountID?
    /// A keyed digest of the ``account``, by which the entry is found even after an erasure.
    public var accountDigest: Bytes32?
    /// The phones that the call was about.
    public var installations: [InstallationIdentity] = []
    /// The risk decision that the call was about, if any.
    public var decision: DecisionID?
    /// How far the call got.
    public var status: Status = .begun
    /// What the call did, or why it did nothing, in sentences.
    public var effects: [String] = []

    /// Creates an entry that has just begun, and is about nobody yet.
    public init(
        id: TrailEntryID, action: Action, operatorName: String, reason: String, time: Timestamp, keepUntil: Timestamp
    ) {
        self.id = id
        self.action = action
        self.operatorName = operatorName
        self.reason = reason
        self.time = time
        self.keepUntil = keepUntil
    }
}

/// Which entries of the audit trail are asked for.
public enum TrailSelection: Sendable {
    /// Every entry.
    case all
    /// The entry with this `id`.
    case entry(TrailEntryID)
    /// The entries with this `operatorName`.
    case operatorName(String)
    /// The entries with this `accountDigest`.
    case accountDigest(Bytes32)
    /// The entries whose status is `untold`.
    case untold
}

/// The audit trail of operators' calls.
public protocol TrailStore: Sendable {
    /// Inserts the entry. If its ID is held, this changes only that entry's status and effects.
    func save(_ entry: TrailEntry) async throws

    /// Up to `limit` entries, the last inserted first. With `last`, only those inserted before it.
    func trail(_ selection: TrailSelection, before last: TrailEntryID?, limit: Int) async throws -> [TrailEntry]
}

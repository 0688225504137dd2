import NecessaryCore

/// Something that has a history. Phones, addresses and payees are keyed digests.
@nonexhaustive public enum RiskSubject: Hashable, Sendable {
    case account(AccountID)
    case installation(KeyThumbprint)
    /// A reinstall hint, which anyone can copy.
    case phone(Bytes32)
    case address(Bytes32)
    /// One payee, country or network of one account.
    case payee(Bytes32)
}

/// Something that happened. Its phone, address and counterparty are keyed digests.
public struct RiskEventRecord: Equatable, Sendable {
    public var kind: String
    public var time: Timestamp
    public var keepUntil: Timestamp
    public var account: AccountID?
    public var installation: KeyThumbprint?
    public var phone: Bytes32?
    public var address: Bytes32?
    public var counterparty: Bytes32?
    public var amount: Int64?
    /// The payee's digest as every account has it. Only a ``RiskLedgerStore`` keeps this and the next two.
    public var sharedPayee: Bytes32?
    /// The decision that allowed the action, or whose outcome this is.
    public var decision: DecisionID?
    /// Set while the action is allowed and not yet recorded. It names the request, among those of its account.
    public var pendingFor: Bytes32?

    public init(kind: String, time: Timestamp, keepUntil: Timestamp) {
        self.kind = kind
        self.time = time
        self.keepUntil = keepUntil
    }

    /// Those by which it can be looked up.
    public var subjects: [RiskSubject] {
        [
            account.map(RiskSubject.account), installation.map(RiskSubject.installation), phone.map(RiskSubject.phone),
            address.map(RiskSubject.address),
        ].compactMap { $0 }
    }
}

/// The age and the fraud mark of a subject, which outlast its events.
public struct RiskSubjectRecord: Equatable, Sendable {
    public var subject: RiskSubject
    /// The account with which it is erased.
    public var owner: AccountID?
    public var firstSeenAt: Timestamp
    public var keepUntil: Timestamp
    /// When fraud was confirmed. On a phone that is only a lead.
    public var markedAt: Timestamp?

    public init(subject: RiskSubject, owner: AccountID?, firstSeenAt: Timestamp, keepUntil: Timestamp) {
        self.subject = subject
        self.owner = owner
        self.firstSeenAt = firstSeenAt
        self.keepUntil = keepUntil
    }
}

/// That an account was used on an installation. It is ended, and never deleted short of the account's erasure.
public struct RiskLinkRecord: Equatable, Sendable {
    public var account: AccountID
    public var installation: KeyThumbprint
    public var phone: Bytes32?
    public var firstSeenAt: Timestamp
    /// When it was made, or made again after it ended.
    public var activeSince: Timestamp
    public var approvedAt: Timestamp?
    /// When it last ended. It stays when the link is made again.
    public var endedAt: Timestamp?
    public var isActive: Bool = true

    public init(account: AccountID, installation: KeyThumbprint, phone: Bytes32?, firstSeenAt: Timestamp) {
        self.account = account
        self.installation = installation
        self.phone = phone
        self.firstSeenAt = firstSeenAt
        activeSince = firstSeenAt
    }
}

/// Keeps events, subjects and links.
public protocol RiskHistoryStore: AccountErasing {
    /// Stores all three in one step.
    ///
    /// For a subject that is held, the earlier `firstSeenAt` and the later `keepUntil` stay. A link that is active is
    /// left alone, and one that has ended becomes active again from this `activeSince`, without its approval.
    func append(_ event: RiskEventRecord?, subjects: [RiskSubjectRecord], link: RiskLinkRecord?) async throws

    /// For each subject, up to `limit` events, which is at most 100, the latest first.
    func events(of subjects: [RiskSubject], limit: Int) async throws -> [[RiskEventRecord]]

    /// Those that are held, in any order.
    func records(of subjects: [RiskSubject]) async throws -> [RiskSubjectRecord]

    /// For each subject, up to `limit` links, the earliest first. Only accounts, installations and phones have any.
    func links(of subjects: [RiskSubject], limit: Int) async throws -> [[RiskLinkRecord]]

    /// Sets or clears `markedAt`, if the subject is held.
    func setMark(_ time: Timestamp?, on subject: RiskSubject) async throws

    /// Ends an active link, and drops its code.
    func endLink(of account: AccountID, to installation: KeyThumbprint, at time: Timestamp) async throws

    /// Gives an active link a code in place of any other. Returns false if there is no such link.
    func setApprovalCode(
        _ digest: Bytes32, expiresAt: Timestamp, of account: AccountID, on installation: KeyThumbprint
    ) async throws -> Bool

    /// Approves the account's link that has this code, if `time` is before its expiry, and drops the code. Of concurrent
    /// calls, exactly one returns the installation.
    func approveLink(of account: AccountID, withCode digest: Bytes32, at time: Timestamp) async throws -> KeyThumbprint?

    /// Removes up to `limit` events and subjects whose `keepUntil` is before `time`. Returns how many.
    func sweepRiskHistory(before time: Timestamp, limit: Int) async throws -> Int
}

import NecessaryCore

/// Something that has a history. Phones, addresses and payees are keyed digests.
@nonexhaustive public enum RiskSubject: Hashable, Sendable {
    /// An account of the host's.
    case account(AccountID)
    /// An installation, by its key's thumbprint.
    case installation(KeyThumbprint)
    /// A phone, by its reinstall hint, which anyone can copy.
    case phone(Bytes32)
    /// The network address from which requests came.
    case address(Bytes32)
    /// One payee, country or network of one account.
    case payee(Bytes32)
}

/// Something that happened. Its phone, address and counterparty are keyed digests.
public struct RiskEventRecord: Equatable, Sendable {
    /// The name of what happened, such as `payout`.
    public var kind: String
    /// When the event happened.
    public var time: Timestamp
    /// When the event may be swept, or for a pending one, when it lapses.
    public var keepUntil: Timestamp
    /// The account that the event is about, if any.
    public var account: AccountID?
    /// The key of the installation on which it happened, if that is known and has not been erased.
    public var installation: KeyThumbprint?
    /// The keyed reinstall hint of the phone on which it happened, if that is known.
    public var phone: Bytes32?
    /// A keyed digest of the client's address, if that is known.
    public var address: Bytes32?
    /// A keyed digest of the payee or other counterparty, which differs from one account to the next.
    public var counterparty: Bytes32?
    /// The amount, if there is one, in the smallest unit of one currency for all events.
    public var amount: Int64?
    /// The payee's digest as every account has it. Only a ``RiskLedgerStore`` keeps this.
    public var sharedPayee: Bytes32?
    /// The decision that allowed the action, or whose outcome this is. Only a ``RiskLedgerStore`` keeps this.
    public var decision: DecisionID?
    /// Names the request among those of its account, while the action is allowed and not yet recorded. Only a
    /// ``RiskLedgerStore`` keeps this.
    public var pendingFor: Bytes32?

    /// Creates an event that names nobody yet.
    public init(kind: String, time: Timestamp, keepUntil: Timestamp) {
        self.kind = kind
        self.time = time
        self.keepUntil = keepUntil
    }

    /// The subjects by which the event can be looked up: its account, installation, phone and address.
    public var subjects: [RiskSubject] {
        [
            account.map(RiskSubject.account), installation.map(RiskSubject.installation), phone.map(RiskSubject.phone),
            address.map(RiskSubject.address),
        ].compactMap { $0 }
    }
}

/// The age and the fraud mark of a subject, which outlast its events.
public struct RiskSubjectRecord: Equatable, Sendable {
    /// What the record is about.
    public var subject: RiskSubject
    /// The account with which the record is erased, if any.
    public var owner: AccountID?
    /// The earliest time at which the subject was seen.
    public var firstSeenAt: Timestamp
    /// When the record may be swept.
    public var keepUntil: Timestamp
    /// When fraud was confirmed, or `nil` if the subject is not marked. On a phone a mark is only a lead.
    public var markedAt: Timestamp?

    /// Creates the record of a subject that is not marked.
    public init(subject: RiskSubject, owner: AccountID?, firstSeenAt: Timestamp, keepUntil: Timestamp) {
        self.subject = subject
        self.owner = owner
        self.firstSeenAt = firstSeenAt
        self.keepUntil = keepUntil
    }
}

/// The record that an account was used on an installation. It is ended, and never deleted short of the account's
/// erasure.
public struct RiskLinkRecord: Equatable, Sendable {
    /// The account that was used.
    public var account: AccountID
    /// The installation's key, or a placeholder once the installation has been erased.
    public var installation: KeyThumbprint
    /// The installation's keyed reinstall hint, or `nil` if it has none or has been erased.
    public var phone: Bytes32?
    /// When the link was first made.
    public var firstSeenAt: Timestamp
    /// When the link was made, or made again after it ended.
    public var activeSince: Timestamp
    /// When a trusted phone or an operator approved the link, or `nil` if it has no approval.
    public var approvedAt: Timestamp?
    /// When the link last ended, or `nil` if it never has. It stays when the link is made again.
    public var endedAt: Timestamp?
    /// Whether the link is in force. It is false from when the link ends until it is made again.
    public var isActive: Bool = true

    /// Creates a link that is active from `firstSeenAt`, and has no approval.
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
    /// Stores an event, subjects and a link in one step.
    ///
    /// For a subject that is held, the earlier `firstSeenAt` and the later `keepUntil` stay. A link that is active is
    /// left alone, and one that has ended becomes active again from this `activeSince`, without its approval.
    func append(_ event: RiskEventRecord?, subjects: [RiskSubjectRecord], link: RiskLinkRecord?) async throws

    /// For each subject, up to `limit` events, which is at most 100, the latest first.
    func events(of subjects: [RiskSubject], limit: Int) async throws -> [[RiskEventRecord]]

    /// The records of those subjects that are held, in any order.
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

    /// Approves the account's link that has this code, if `time` is before its expiry, and drops the code. Of
    /// concurrent calls, exactly one returns the installation.
    ///
    /// A link that is approved already should keep its earlier time. In a ``RiskLedgerStore`` it must.
    func approveLink(of account: AccountID, withCode digest: Bytes32, at time: Timestamp) async throws -> KeyThumbprint?

    /// Removes up to `limit` events and subjects whose `keepUntil` is before `time`. Returns how many.
    func sweepRiskHistory(before time: Timestamp, limit: Int) async throws -> Int
}

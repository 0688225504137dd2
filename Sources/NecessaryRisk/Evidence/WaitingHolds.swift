/// An account's holds that no reviewer has decided yet, and which other actions they bear on. It is pure.
///
/// Whoever has the password can cause a hold from a browser or a new phone. Such a hold therefore never bears on an
/// earlier phone that the account trusts.
struct WaitingHolds {
    private let holds: [RiskDecision]

    init(among records: [RiskDecisionRecord]) throws {
        holds = try records.filter { $0.review == .waiting }.map(RiskDecision.init)
    }

    var isEmpty: Bool { holds.isEmpty }

    /// The holds whose maker may also have this phone: an untrusted phone placed them, and this one was untrusted too.
    /// An approval ends that doubt.
    func doubting(_ key: KeyThumbprint?, by trust: PhoneTrust?) -> [RiskDecision] {
        guard let key, let trust, trust.link(to: key)?.approvedAt == nil else { return [] }
        return holds.filter { $0.castsDoubt(by: trust) && !$0.wasPlacedBeside(trusted: key, by: trust) }
    }

    /// The holds that have this action's payee, less those that a stranger may have placed against its phone.
    func guardingPayee(of action: RiskEventRecord, by trust: PhoneTrust?) -> [RiskDecision] {
        guard action.payee != nil else { return [] }
        let withPayee = holds.filter { $0.payee.own == action.counterparty }
        guard let key = action.installation, let trust, let link = trust.link(to: key) else { return withPayee }
        // A stranger's phone is trusted too after two days, but it came later than the owner's.
        return withPayee.filter { link.firstSeenAt >= $0.arrival || !$0.wasPlacedBeside(trusted: key, by: trust) }
    }
}

extension RiskDecision {
    /// When its phone came to the account. For a browser, that is the decision's own time.
    fileprivate var arrival: Timestamp {
        record.time.adding(seconds: -Int(clamping: max(evidence.exact.linkAgeSeconds, 0)))
    }

    /// Whether the hold came from somewhere other than this key, which the account had come to trust by then.
    fileprivate func wasPlacedBeside(trusted key: KeyThumbprint, by trust: PhoneTrust) -> Bool {
        key != record.installation && trust.hadTrusted(key, by: record.time)
    }

    /// Whether its phone was untrusted, or was trusted only on an approval that has been withdrawn since.
    fileprivate func castsDoubt(by trust: PhoneTrust) -> Bool {
        guard !isCausedByDoubt else { return false }
        guard evidence.exact.isPhoneTrusted else { return true }
        return trust.links.contains { mayHaveCome(over: $0) && !trust.hadTrusted($0.installation, by: record.time) }
    }

    /// Whether it was held only because its phone was in doubt. If that cast doubt in its turn, an honest phone's
    /// holds would follow one another for as long as it went on paying.
    private var isCausedByDoubt: Bool {
        let causes = results.filter { $0.fires && $0.response == .hold }.map(\.name)
        return evidence.exact.isPhoneInDoubt && causes == [RiskRule.waitingHoldName]
    }

    /// Whether this may be its phone's link. An erased phone's link has no key, and is known only by its times.
    private func mayHaveCome(over link: RiskLinkRecord) -> Bool {
        if let key = record.installation { return link.installation == key }
        guard evidence.exact.hasPhone, link.installation.isPlaceholder else { return false }
        return link.firstSeenAt <= arrival && arrival <= link.activeSince
    }
}

extension RiskEngine {
    /// The waiting holds that keep a phone from vouching for anything. There are none unless their rule is enforced.
    func enforcedWaitingHolds(of account: AccountID) async throws -> WaitingHolds {
        let isEnforced = rules.contains { $0.name == RiskRule.waitingHoldName && $0.isEnforced }
        return try WaitingHolds(among: isEnforced ? await ledger.holds(of: account, orFor: []) : [])
    }
}

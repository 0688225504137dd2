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
    func doubting(_ key: KeyThumbprint?, by trust: PhoneTrust?) -> [RiskDecision] {
        guard let key, let trust else { return [] }
        return holds.filter { $0.isFromUntrustedPhone(by: trust) && !trust.trusted(key, at: $0.record.time) }
    }

    /// The holds that have this action's payee, less those that a stranger may have placed against its phone.
    func guardingPayee(of action: RiskEventRecord, by trust: PhoneTrust?) -> [RiskDecision] {
        guard action.payee != nil else { return [] }
        let withPayee = holds.filter { $0.payee.own == action.counterparty }
        guard let key = action.installation, let trust else { return withPayee }
        return withPayee.filter { hold in
            guard trust.trusted(key, at: hold.record.time) else { return true }
            let isFromTrustedPhone = hold.evidence.exact.hasPhone && !hold.isFromUntrustedPhone(by: trust)
            // A stranger's phone is trusted too after two days, but it came later than the owner's.
            let earlierKeys = trust.links.map(\.installation).prefix { $0 != hold.record.installation }
            return isFromTrustedPhone && !earlierKeys.contains(key)
        }
    }
}

extension RiskDecision {
    /// An approval may have been given or withdrawn since the decision, so its evidence serves only without a link.
    fileprivate func isFromUntrustedPhone(by trust: PhoneTrust) -> Bool {
        guard let key = record.installation, trust.link(to: key) != nil else { return !evidence.exact.isPhoneTrusted }
        return !trust.trusted(key, at: record.time)
    }
}

extension RiskEngine {
    /// The waiting holds that keep a phone from vouching for anything. There are none unless their rule is enforced.
    func enforcedWaitingHolds(of account: AccountID) async throws -> WaitingHolds {
        let isEnforced = rules.contains { $0.name == RiskRule.waitingHoldName && $0.isEnforced }
        return try WaitingHolds(among: isEnforced ? await ledger.holds(of: account, orFor: []) : [])
    }
}

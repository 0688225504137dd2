/// How far one account trusts one of its phones.
package enum LinkTrust: Equatable, Sendable {
    case trusted
    /// It is trusted on the word of another phone or of an operator.
    case approved(at: Timestamp)
    /// It has the hint of an earlier key of the account's that is marked as fraud, so it is held until it is approved.
    case followsMarkedKey
    /// It is trusted from this time on, unless it is approved sooner.
    case waiting(until: Timestamp)
    /// It was untrusted when an untrusted phone's hold was placed, and is limited until a review or its approval.
    case inDoubt
    case ended

    package var isTrusted: Bool {
        switch self {
        case .trusted, .approved: true
        case .followsMarkedKey, .waiting, .inDoubt, .ended: false
        }
    }
}

// These are what a gate's operators see and change of an account's phones.
extension RiskEngine {
    package var waitingSeconds: Int { settings.newPhoneSeconds }

    package func trust(of account: AccountID, in keys: [KeyThumbprint]) async throws -> [LinkTrust] {
        let recorded = try await store.everyLink(of: .account(account))
        let notes = try await ledger.notes(on: [.account(account)])
        let holds = try await enforcedWaitingHolds(of: account)
        var found: [LinkTrust] = []
        for key in keys {
            let trust = try await phoneTrust(
                of: account, on: key, recorded: recorded, notes: notes, mayClaim: false, looksBack: !holds.isEmpty)
            found.append(try await linkTrust(in: key, by: trust, while: holds))
        }
        return found
    }

    private func linkTrust(in key: KeyThumbprint, by trust: PhoneTrust, while holds: WaitingHolds) async throws
        -> LinkTrust
    {
        guard let link = trust.link(to: key) else { return trust.trusts(key) ? .trusted : .ended }
        if let time = link.approvedAt { return .approved(at: time) }
        if try await followsMarkedKey(key, onPhone: link.phone, among: trust) { return .followsMarkedKey }
        guard trust.trusts(key) else { return .waiting(until: link.activeSince.adding(seconds: trust.waitingSeconds)) }
        return holds.doubting(key, by: trust).isEmpty ? .trusted : .inDoubt
    }

    /// Takes back each approval of the account's since a phone lately approved another, because the phones that it
    /// approved could approve in their turn. Returns whether it had approved any.
    package func withdrawApprovals(by approver: KeyThumbprint, of account: AccountID) async throws -> Bool {
        let subject = try approverSubject(approver, of: account)
        let notes = try await ledger.notes(on: [subject]).filter { now <= $0.keepUntil }
        guard let first = notes.map(\.value).min() else { return false }
        try await withdrawApprovals(of: account, from: Timestamp(unixSeconds: first))
        for note in notes { try await ledger.remove(note) }
        return true
    }

    /// Takes back the account's approvals from `time` on, and the releases of the phones that had them.
    func withdrawApprovals(of account: AccountID, from time: Timestamp) async throws {
        let links = try await store.everyLink(of: .account(account))
        let approved = links.filter { $0.approvedAt.map { $0 >= time } == true }.map(\.installation)
        // The releases go first, since a call that is repeated after a fault finds them only by the approvals.
        try await withdrawReleases(of: account, on: approved)
        try await ledger.withdrawApprovals(of: account, from: time)
    }

    /// What stands for one phone's approving others for one account.
    func approverSubject(_ approver: KeyThumbprint, of account: AccountID) throws -> RiskSubject {
        .payee(try keyed("approver", account, approver.description))
    }

    /// Trusts a phone on an operator's word, also if its link had ended. Returns false if the link ended meanwhile.
    package func approve(_ installation: InstallationRecord, for account: AccountID) async throws -> Bool {
        let key = installation.identity.thumbprint
        let link = RiskLinkRecord(account: account, installation: key, phone: installation.keyedHint, firstSeenAt: now)
        try await store.append(nil, subjects: [], link: link)

        // A store approves a link only by its code, so it gets one that nobody else knows.
        let code = try settings.random.bytes32()
        _ = try await store.setApprovalCode(code, expiresAt: now.adding(seconds: 600), of: account, on: key)
        return try await store.approveLink(of: account, withCode: code, at: now) == key
    }
}

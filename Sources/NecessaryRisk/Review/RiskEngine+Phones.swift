/// How far one account trusts one of its phones.
package enum LinkTrust: Equatable, Sendable {
    case trusted
    /// It is trusted from this time on, unless it is approved sooner.
    case waiting(until: Timestamp)
    case ended
}

// What a gate's operators see and change of an account's phones.
extension RiskEngine {
    package func trust(of account: AccountID, in keys: [KeyThumbprint]) async throws -> [LinkTrust] {
        let recorded = try await store.everyLink(of: .account(account))
        let notes = try await ledger.notes(on: [.account(account)])
        var found: [LinkTrust] = []
        for key in keys {
            let trust = try await phoneTrust(of: account, on: key, recorded: recorded, notes: notes, mayClaim: false)
            let end = trust.link(to: key)?.activeSince.adding(seconds: trust.waitingSeconds)
            found.append(trust.trusts(key) ? .trusted : end.map(LinkTrust.waiting) ?? .ended)
        }
        return found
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

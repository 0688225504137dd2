/// Which phones each account uses, and which came first. Every module makes and reads links through this.
///
/// A link has two rows: the installation store's, which holds the re-enrolled key, and the risk history's, which holds
/// the trust. Both are written together. Earlier versions wrote only one at times, so a read joins the two.
package struct AccountPhones: Sendable {
    private let installations: any InstallationStore
    private let history: (any RiskHistoryStore)?

    package init(installations: any InstallationStore, history: (any RiskHistoryStore)?) {
        self.installations = installations
        self.history = history
    }

    /// Records a sign-in. A link that had ended starts afresh.
    func link(_ account: AccountID, to installation: InstallationRecord, at time: Timestamp) async throws {
        let link = AccountLink(
            account: account, installation: installation.identity, linkedAt: time, reenrolledKey: nil)
        guard try await installations.upsert(link) else { throw Refusal(.installationUnknown) }
        try await history?.append(nil, subjects: [], link: RiskLinkRecord(link, phone: installation.keyedHint))
    }

    /// Tells the installation store of a link that is being put in the history.
    package func mirror(_ link: RiskLinkRecord, on installation: InstallationIdentity) async throws {
        _ = try await installations.upsert(
            AccountLink(
                account: link.account, installation: installation, linkedAt: link.firstSeenAt, reenrolledKey: nil))
    }

    /// An account's installations, in the order in which it first used them.
    package func installations(of account: AccountID) async throws -> [InstallationIdentity] {
        let own = try await installations.links(of: account)
        let identities = Dictionary(own.map { ($0.installation.thumbprint, $0.installation) }) { first, _ in first }
        let recorded = try await history?.everyLink(of: .account(account)) ?? []
        return recorded.joined(with: own).compactMap { identities[$0.installation] }
    }

    /// All of an account's links, the earliest first. Ended ones are among them, and those of erased keys.
    package func links(of account: AccountID) async throws -> [RiskLinkRecord] {
        let recorded = try await history?.everyLink(of: .account(account)) ?? []
        return try await links(of: account, recorded: recorded)
    }

    /// All of an account's links, for a caller who has already read those that the history has.
    package func links(of account: AccountID, recorded: [RiskLinkRecord]) async throws -> [RiskLinkRecord] {
        recorded.joined(with: try await installations.links(of: account))
    }

    /// Ends one account's trust in a key. If the key is used again, it waits like a new phone.
    package func endLink(of account: AccountID, to key: KeyThumbprint, at time: Timestamp) async throws {
        guard let history else { return }
        // A link that the history lacks would otherwise go on counting from the day that it was made.
        if try await !history.everyLink(of: .account(account)).contains(where: { $0.installation == key }),
            let link = try await installations.links(of: account).first(where: { $0.installation.thumbprint == key })
        {
            let phone = try await installations.installation(withThumbprint: key)?.keyedHint
            try await history.append(nil, subjects: [], link: RiskLinkRecord(link, phone: phone))
        }
        try await history.endLink(of: account, to: key, at: time)
    }

    /// Every account that has used an installation.
    package func accounts(on installation: InstallationIdentity) async throws -> Set<AccountID> {
        let recorded = try await history?.everyLink(of: .installation(installation.thumbprint)) ?? []
        return Set(try await installations.links(to: installation).map(\.account) + recorded.map(\.account))
    }
}

extension RiskHistoryStore {
    package func everyLink(of subject: RiskSubject) async throws -> [RiskLinkRecord] {
        try await links(of: [subject], limit: Int(Int32.max)).first ?? []
    }
}

extension RiskLinkRecord {
    fileprivate init(_ link: AccountLink, phone: Bytes32?) {
        self.init(
            account: link.account, installation: link.installation.thumbprint, phone: phone, firstSeenAt: link.linkedAt)
    }
}

extension [RiskLinkRecord] {
    /// One account's links from both places, each from the earlier of its two dates. Of links that were made in one
    /// second, the history knows the order.
    fileprivate func joined(with others: [AccountLink]) -> [RiskLinkRecord] {
        var links = self
        let positions = Dictionary(zip(map(\.installation), indices)) { first, _ in first }
        for other in others {
            guard let index = positions[other.installation.thumbprint] else {
                links.append(RiskLinkRecord(other, phone: nil))
                continue
            }
            links[index].firstSeenAt = Swift.min(links[index].firstSeenAt, other.linkedAt)
            if links[index].endedAt == nil { links[index].activeSince = links[index].firstSeenAt }
        }
        return links.sorted { $0.firstSeenAt < $1.firstSeenAt }
    }
}

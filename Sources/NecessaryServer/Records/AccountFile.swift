/// What operators see of one account.
package struct AccountFile: Sendable {
    package struct Phone: Sendable {
        package let file: PhoneFile
        /// How far the account trusts the phone. `nil` while risk is off.
        package let trust: LinkTrust?

        /// Whether an operator's approval would change anything.
        package var awaitsTrust: Bool { trust?.isTrusted == false && file.switchOff == nil }
    }

    package let account: AccountID
    package let frozenSince: Timestamp?
    package let isMarked: Bool
    package let firstSeenAt: Timestamp?
    package let pin: PINSummary?
    package let legalHoldUntil: Timestamp?
    /// The phones that were asked for, the latest first. The account has ``phoneCount`` in all.
    package let phones: [Phone]
    package let phoneCount: Int
}

extension GateRecords {
    /// Whether an account has a page: if anything is held on it, or operators have acted on it.
    package func knows(_ account: AccountID) async throws -> Bool {
        if try await holdsAnything(on: account) { return true }
        guard account.isStorable else { return false }
        return try await !trail(of: account, limit: 1).isEmpty
    }

    /// Whether any record names the account. The gate has no list of accounts to ask, since they are the host's.
    func holdsAnything(on account: AccountID) async throws -> Bool {
        guard account.isStorable else { return false }
        if try await !store.links(of: account).isEmpty { return true }
        if try await !events(of: account, limit: 1).isEmpty { return true }
        if try await !store.records(of: [.account(account)]).isEmpty { return true }
        if try await !store.decisions(of: account, before: nil, limit: 1).isEmpty { return true }
        if try await !refusals(.account(account), limit: 1).isEmpty { return true }
        if try await store.freeze(of: account) != nil { return true }
        if try await !confirmations(of: account, limit: 1).isEmpty { return true }
        return try await !store.handoffs(of: account).isEmpty
    }

    /// Reads an account's file. `choose` is given all of the account's phones, the latest first, and says which of them
    /// to read.
    package func file(of account: AccountID, phones choose: ([InstallationIdentity]) -> [InstallationIdentity])
        async throws -> AccountFile
    {
        let identities = try await gate.verifier.phones.installations(of: account)
        var files: [PhoneFile] = []
        for identity in choose(identities.reversed()) {
            guard let summary = try await gate.verifier.installation(identity.id) else { continue }
            files.append(try await file(of: summary))
        }
        let trusts = try await gate.risk?.trust(of: account, in: files.map(\.identity.thumbprint))
        let subject = try await store.records(of: [.account(account)]).first
        return try await AccountFile(
            account: account, frozenSince: store.freeze(of: account), isMarked: subject?.markedAt != nil,
            firstSeenAt: subject?.firstSeenAt, pin: gate.verifier.pin(of: account),
            legalHoldUntil: store.legalHold(on: account).flatMap { now <= $0 ? $0 : nil },
            phones: files.indices.map { AccountFile.Phone(file: files[$0], trust: trusts?[$0]) },
            phoneCount: identities.count)
    }

    package func phoneKeys(of account: AccountID) async throws -> [KeyThumbprint] {
        try await store.links(of: account).map(\.installation.thumbprint)
    }

    /// An account's events, up to `limit` of each kind, without actions that were allowed and have not happened.
    package func events(of account: AccountID, limit: Int) async throws -> [RiskEventRecord] {
        let query = RiskEventQuery(.subject(.account(account)), limit: limit)
        return try await store.events(matching: [query], at: now).joined().filter { $0.pendingFor == nil }
    }

    /// The account's links to others through its phones. `nil` while risk is off.
    package func connections(of account: AccountID) async throws -> AccountConnections? {
        try await gate.risk?.connections(of: account)
    }
}

// These are the operator's calls. They check no authorisation, and throw the store's own errors. Each can be repeated.
extension RiskEngine {
    /// Marks an account that a fraudster opened, and every installation that it used, and makes leads of their phones.
    ///
    /// - Returns: The account's connections, which say whom to look at again.
    @discardableResult
    public func markAsFraud(_ account: AccountID) async throws -> AccountConnections {
        try account.requireStorable()
        // The keys go first, so that a mark which one has from the first release is not taken for this account's.
        for link in try await keptLinks(of: account) { try await mark(link.installation, from: source(account)) }
        try await mark(.account(account), from: .zero, owner: account)
        return try await connections(of: account)
    }

    /// Marks a fraudster's installation after a takeover, and not the victim's account.
    ///
    /// Its accounts' phones lose any approval that they have had since it came.
    public func markAsFraud(installation: KeyThumbprint) async throws {
        try await mark(installation, from: .zero)
    }

    /// Takes off an account's mark and those that came from it, even if the account has been erased.
    ///
    /// An installation keeps any mark that it has from another source.
    public func clearFraudMark(_ account: AccountID) async throws {
        let source = try source(account)
        var keys = Set(try await keptLinks(of: account).map(\.installation))
        for case .installation(let key) in try await ledger.notes(from: source).map(\.subject) { keys.insert(key) }
        for key in keys { try await unmark(key) { _ in [source] } }
        try await unmark(.account(account), from: [.zero], leaving: [])
    }

    /// Takes off the mark that ``markAsFraud(installation:)`` gave an installation.
    ///
    /// If it has none, this takes off those from its accounts. Its phone stays a lead while another installation with
    /// that hint has a mark.
    public func clearFraudMark(installation: KeyThumbprint) async throws {
        try await unmark(installation) { sources in sources.contains(.zero) ? [.zero] : sources }
    }

    package func isAnyMarked(_ subjects: [RiskSubject]) async throws -> Bool {
        try await !marked(among: subjects).isEmpty
    }

    /// An account's links, without those of erased keys.
    func keptLinks(of account: AccountID) async throws -> [RiskLinkRecord] {
        try await phones.links(of: account).filter { !$0.installation.isPlaceholder }
    }

    /// What stands for one account's having used a hint. Its marks tell, after an erasure, which link had that hint.
    func hintSubject(_ phone: Bytes32, of account: AccountID) throws -> RiskSubject {
        .payee(try keyed("hint", account, phone.hex))
    }

    private func mark(_ key: KeyThumbprint, from source: Bytes32) async throws {
        let earlier = try await sources(of: key)
        for link in try await store.everyLink(of: .installation(key)) {
            // Any approval since the key came may be its own, or that of a phone which it approved.
            if earlier.isEmpty, source == .zero {
                try await withdrawApprovals(of: link.account, from: link.firstSeenAt)
            }
            guard let hint = try link.phone.map({ try hintSubject($0, of: link.account) }) else { continue }
            _ = try await ledger.insert(
                RiskNote(
                    .mark, on: hint, from: key.digest, value: link.firstSeenAt.unixSeconds, owner: link.account,
                    keepUntil: now.adding(seconds: settings.subjectRetentionSeconds)))
        }
        for source in earlier.union([source]) { try await mark(.installation(key), from: source) }
        if let phone = try await phone(of: key) { try await mark(phone, from: key.digest) }
    }

    private func mark(_ subject: RiskSubject, from source: Bytes32, owner: AccountID? = nil) async throws {
        let seen = sighting(of: subject, by: owner, at: now)
        try await store.append(nil, subjects: [seen], link: nil)
        _ = try await ledger.insert(
            RiskNote(.mark, on: subject, from: source, value: now.unixSeconds, owner: owner, keepUntil: seen.keepUntil))
        try await store.setMark(now, on: subject)
    }

    private func unmark(_ key: KeyThumbprint, _ choose: (Set<Bytes32>) -> Set<Bytes32>) async throws {
        let sources = try await sources(of: key)
        let cleared = choose(sources)
        try await unmark(.installation(key), from: cleared, leaving: sources.subtracting(cleared))
        guard sources.isSubset(of: cleared) else { return }

        let phones = try await ledger.notes(from: key.digest).map(\.subject) + [phone(of: key)].compactMap { $0 }
        for phone in Set(phones) {
            let others = try await marked(among: store.everyLink(of: phone).map { .installation($0.installation) })
            var left = Set(try await ledger.notes(on: [phone]).all(.mark, on: phone).map(\.source))
            for case .installation(let other) in others { left.insert(other.digest) }
            try await unmark(phone, from: [key.digest], leaving: left.subtracting([key.digest]))
        }
    }

    private func unmark(_ subject: RiskSubject, from sources: Set<Bytes32>, leaving left: Set<Bytes32>) async throws {
        if left.isEmpty { try await store.setMark(nil, on: subject) }
        for source in sources {
            try await ledger.remove(RiskNote(.mark, on: subject, from: source, value: 0, owner: nil, keepUntil: now))
        }
    }

    /// The sources of a key's marks, where zeros stand for a mark of its own. A mark that has no note is from the key's
    /// marked accounts, if it has any.
    private func sources(of key: KeyThumbprint) async throws -> Set<Bytes32> {
        let subject = RiskSubject.installation(key)
        let noted = try await ledger.notes(on: [subject]).all(.mark, on: subject).map(\.source)
        guard noted.isEmpty, try await isAnyMarked([subject]) else { return Set(noted) }
        var sources: Set<Bytes32> = []
        let accounts = try await store.everyLink(of: subject).map { RiskSubject.account($0.account) }
        for case .account(let account) in try await marked(among: accounts) { sources.insert(try source(account)) }
        return sources.isEmpty ? [.zero] : sources
    }

    private func source(_ account: AccountID) throws -> Bytes32 { try keyed("mark", account, "") }

    package func marked(among subjects: [RiskSubject]) async throws -> [RiskSubject] {
        var marked: [RiskSubject] = []
        // A store reads only so many in one statement.
        for start in stride(from: 0, to: subjects.count, by: Self.linksRead) {
            let records = try await store.records(of: Array(subjects[start...].prefix(Self.linksRead)))
            marked += records.filter { $0.markedAt != nil }.map(\.subject)
        }
        return marked
    }

    private func phone(of installation: KeyThumbprint) async throws -> RiskSubject? {
        let linked = try await store.links(of: [.installation(installation)], limit: 1).first?.first?.phone
        if let linked { return .phone(linked) }
        return try await store.installation(withThumbprint: installation)?.keyedHint.map(RiskSubject.phone)
    }
}

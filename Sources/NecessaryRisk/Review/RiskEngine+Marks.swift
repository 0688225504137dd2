// The operator's calls. They check no authorisation, and throw the store's own errors.
extension RiskEngine {
    /// For an account that a fraudster opened: marks it and every installation that it used, and makes leads of their
    /// phones. Returns whom to look at again.
    @discardableResult
    public func markAsFraud(_ account: AccountID) async throws -> AccountConnections {
        try await mark(.account(account), of: account, isFraud: true)
        for link in try await keptLinks(of: account) {
            try await markAsFraud(installation: link.installation)
        }
        return try await connections(of: account)
    }

    /// For a takeover: marks the fraudster's installation, and not the victim's account.
    public func markAsFraud(installation: KeyThumbprint) async throws {
        try await mark(.installation(installation), of: nil, isFraud: true)
        if let phone = try await phone(of: installation) { try await mark(phone, of: nil, isFraud: true) }
    }

    /// Takes the marks off. An installation keeps its mark while another of its accounts has one.
    public func clearFraudMark(_ account: AccountID) async throws {
        try await mark(.account(account), of: account, isFraud: false)
        for link in try await keptLinks(of: account) {
            let accounts = try await store.everyLink(of: .installation(link.installation)).map(\.account)
            if try await isAnyMarked(accounts.map(RiskSubject.account)) { continue }
            try await clearFraudMark(installation: link.installation)
        }
    }

    /// Its phone stays a lead while another installation with that hint has a mark.
    public func clearFraudMark(installation: KeyThumbprint) async throws {
        try await mark(.installation(installation), of: nil, isFraud: false)
        guard let phone = try await phone(of: installation),
            try await !isAnyMarked(store.everyLink(of: phone).map { .installation($0.installation) })
        else { return }
        try await mark(phone, of: nil, isFraud: false)
    }

    package func isAnyMarked(_ subjects: [RiskSubject]) async throws -> Bool {
        // A store reads only so many in one statement.
        for start in stride(from: 0, to: subjects.count, by: Self.linksRead) {
            let records = try await store.records(of: Array(subjects[start...].prefix(Self.linksRead)))
            if records.contains(where: { $0.markedAt != nil }) { return true }
        }
        return false
    }

    private func phone(of installation: KeyThumbprint) async throws -> RiskSubject? {
        let linked = try await store.links(of: [.installation(installation)], limit: 1).first?.first?.phone
        if let linked { return .phone(linked) }
        return try await store.installation(withThumbprint: installation)?.keyedHint.map(RiskSubject.phone)
    }

    /// An account's links, without those of erased keys.
    func keptLinks(of account: AccountID) async throws -> [RiskLinkRecord] {
        try await phones.links(of: account).filter { !$0.installation.isPlaceholder }
    }

    private func mark(_ subject: RiskSubject, of account: AccountID?, isFraud: Bool) async throws {
        try await store.append(nil, subjects: [sighting(of: subject, by: account, at: now)], link: nil)
        try await store.setMark(isFraud ? now : nil, on: subject)
    }
}

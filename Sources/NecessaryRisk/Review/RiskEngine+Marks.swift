// The operator's calls. They check no authorisation, and throw the store's own errors.
extension RiskEngine {
    /// For an account that a fraudster opened: marks it and every installation that it used, and makes leads of their
    /// phones. Returns whom to look at again.
    ///
    /// Pass false to take the marks off. An installation keeps its mark while another of its accounts has one.
    @discardableResult
    public func markAsFraud(_ account: AccountID, _ isFraud: Bool = true) async throws -> AccountConnections {
        try await mark(.account(account), of: account, isFraud)
        for link in try await everyLink(of: .account(account)) {
            if !isFraud {
                let accounts = try await everyLink(of: .installation(link.installation)).map(\.account)
                if try await isAnyMarked(accounts.map(RiskSubject.account)) { continue }
            }
            try await markAsFraud(installation: link.installation, isFraud)
        }
        return try await connections(of: account)
    }

    /// For a takeover: marks the fraudster's installation, and not the victim's account.
    ///
    /// Pass false to take the mark off. Its phone stays a lead while another installation with that hint has one.
    public func markAsFraud(installation: KeyThumbprint, _ isFraud: Bool = true) async throws {
        try await mark(.installation(installation), of: nil, isFraud)
        guard let phone = try await store.links(of: [.installation(installation)], limit: 1).first?.first?.phone else {
            return
        }
        if !isFraud {
            let keys = try await everyLink(of: .phone(phone)).map(\.installation)
            if try await isAnyMarked(keys.map(RiskSubject.installation)) { return }
        }
        try await mark(.phone(phone), of: nil, isFraud)
    }

    func isAnyMarked(_ subjects: [RiskSubject]) async throws -> Bool {
        // A store reads only so many in one statement.
        for start in stride(from: 0, to: subjects.count, by: Self.linksRead) {
            let records = try await store.records(of: Array(subjects[start...].prefix(Self.linksRead)))
            if records.contains(where: { $0.markedAt != nil }) { return true }
        }
        return false
    }

    private func everyLink(of subject: RiskSubject) async throws -> [RiskLinkRecord] {
        try await store.links(of: [subject], limit: Int(Int32.max)).first ?? []
    }

    private func mark(_ subject: RiskSubject, of account: AccountID?, _ isFraud: Bool) async throws {
        try await store.append(nil, subjects: [sighting(of: subject, by: account, at: now)], link: nil)
        try await store.setMark(isFraud ? now : nil, on: subject)
    }
}

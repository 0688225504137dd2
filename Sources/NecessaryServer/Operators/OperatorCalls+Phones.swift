extension OperatorCalls {
    /// Switches a phone off, ends its accounts' trust in it and its app sessions, and withdraws its releases and the
    /// approvals that it has lately given to other phones.
    @discardableResult
    public func reportLost(_ phone: some PhoneName) async throws -> TrailEntry {
        let phone = try await find(phone).identity
        let subject = try await subject(phone)
        return try await perform(.lostPhone, about: subject) { effects in
            try await gate.verifier.switchOff(phone)
            effects.append("Switched the phone off.")
            var sessions = 0
            for account in subject.accounts { sessions += try await shutOut(phone, of: account) }
            if gate.risk != nil { effects.append("Ended the trust in it, and withdrew any release for it.") }
            if sessions > 0 { effects.append("Ended \(counted(sessions, "app session")).") }
            for account in subject.accounts
            where try await gate.risk?.withdrawApprovals(by: phone.thumbprint, of: account) == true {
                effects.append("It had lately approved another phone, so the approvals since then are withdrawn.")
            }
        }
    }

    /// Switches a phone on again. If it was reported lost, it waits like a new phone from its next use, or until
    /// it is approved.
    ///
    /// A phone that is marked as fraud stays off until its mark is cleared.
    @discardableResult
    public func restore(_ phone: some PhoneName) async throws -> TrailEntry {
        let phone = try await find(phone).identity
        return try await perform(.restorePhone, about: subject(phone)) { effects in
            try await requireNoMark(on: .installation(phone.thumbprint), "phone")
            guard try await store.switchOff(of: phone.thumbprint) != nil else {
                throw OperatorError(.conflict, "The phone is not switched off.")
            }
            try await gate.verifier.switchOn(phone)
            effects.append("Switched the phone on.")
        }
    }

    /// Has an account trust a replacement phone at once, with no waiting period. The account must have signed in on it.
    @discardableResult
    public func approve(_ phone: some PhoneName, for account: AccountID) async throws -> TrailEntry {
        let record = try await find(phone)
        let key = record.identity.thumbprint
        return try await perform(.approvePhone, about: subject(account, on: [record.identity])) { effects in
            try await requireLink(of: account, to: record.identity)
            try await requireNoMark(on: .installation(key), "phone")
            try await requireNoMark(on: .account(account), "account")
            guard try await store.switchOff(of: key) == nil else {
                throw OperatorError(.conflict, "The phone is switched off. Restore it first.")
            }
            guard try await risk.approve(record, for: account) else {
                throw OperatorError(.conflict, "The phone's link to the account changed meanwhile.")
            }
            effects.append("The account now trusts the phone.")
        }
    }

    /// Keeps one finding from counting against one phone until `end`. A time that has passed ends the exemption.
    @discardableResult
    public func exempt(_ phone: some PhoneName, from code: ScanFinding.Code, until end: Timestamp) async throws
        -> TrailEntry
    {
        let phone = try await find(phone).identity
        try requireKnown(code)
        return try await perform(.exempt, about: subject(phone)) { effects in
            try await gate.verifier.exempt(phone, from: code, until: end)
            effects.append(
                end > now ? "Exempted the phone from \(code) until \(end)." : "Ended its exemption from \(code).")
            if end > now, try await hasScanHold(phone) { effects.append("Its hold stands until it is cleared.") }
        }
    }

    /// Ends the hold that a scan has put on a phone, and forgets what its scans were being compared with. Without an
    /// exemption, the same finding holds it again.
    @discardableResult
    public func clearScanHold(on phone: some PhoneName) async throws -> TrailEntry {
        let phone = try await find(phone).identity
        return try await perform(.clearScanHold, about: subject(phone)) { effects in
            let wasHeld = try await hasScanHold(phone)
            try await gate.verifier.clearHold(on: phone)
            if wasHeld { effects.append("Cleared the phone's hold.") }
            effects.append("Its next scan is judged afresh.")
        }
    }

    /// Ends one account's trust in a phone, with its releases and app sessions there. Returns how many sessions that
    /// was.
    func shutOut(_ phone: InstallationIdentity, of account: AccountID) async throws -> Int {
        // The link is ended even while risk is off, since it counts from the day that risk is turned on.
        try await gate.verifier.phones.endLink(of: account, to: phone.thumbprint, at: now)
        try await gate.risk?.endLink(of: account, to: phone.thumbprint)
        guard let handoff = gate.handoff else { return 0 }
        var ended = 0
        for session in try await handoff.sessions(of: account) where session.installation == phone {
            ended += try await handoff.revoke(.session(session.id, of: account))
        }
        return ended
    }

    func requireLink(of account: AccountID, to phone: InstallationIdentity) async throws {
        guard try await store.installation(phone.id, linkedTo: account)?.link != nil else {
            throw OperatorError(.conflict, "The account has never signed in on that phone.")
        }
    }

    func requireKnown(_ code: ScanFinding.Code) throws(OperatorError) {
        guard ScanFinding.Code.all.contains(code) else {
            throw OperatorError(.notFound, "There is no finding called \(code).")
        }
    }

    private func requireNoMark(on subject: RiskSubject, _ noun: String) async throws {
        guard try await gate.risk?.isAnyMarked([subject]) != true else {
            throw OperatorError(.conflict, "The \(noun) is marked as fraud. A reviewer must clear that first.")
        }
    }

    private func hasScanHold(_ phone: InstallationIdentity) async throws -> Bool {
        try await store.standing(of: phone.thumbprint)?.current(at: now).hold != nil
    }
}

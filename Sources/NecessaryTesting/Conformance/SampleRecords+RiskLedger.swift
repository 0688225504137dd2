extension SampleRecords {
    func payout(at seconds: Int = 0) throws -> RiskEventRecord {
        var event = try riskEvent(at: seconds)
        event.sharedPayee = try digest("shared payee")
        return event
    }

    /// The event of the decision with this name.
    func pendingPayout(_ name: String) throws -> RiskEventRecord {
        var event = try payout()
        event.decision = try id(name)
        event.pendingFor = try digest("request \(name)")
        event.keepUntil = Self.time.adding(seconds: 60)
        return event
    }

    func allowingDecision(_ name: String) throws -> RiskDecisionRecord {
        var decision = try RiskDecisionRecord(
            id: id(name), time: Self.time, keepUntil: Self.time.adding(seconds: 900), action: Self.oddText,
            response: .allow, grounds: #"{"evidence":{"action":"payout"},"rules":[]}"#)
        decision.account = account
        return decision
    }

    func riskNote(on subject: RiskSubject? = nil) throws -> RiskNote {
        try RiskNote(
            on: subject ?? .account(account), name: "sample", source: digest("source"), value: .min, owner: account,
            keepUntil: Self.time.adding(seconds: 900))
    }

    package func populateRiskLedger(_ store: any RiskLedgerStore) async throws {
        let isStored = try await store.insert(
            allowingDecision("allowed"), allowing: pendingPayout("allowed"), taking: [], next: 0)
        try require(await [isStored, store.insert(riskNote())], [true, true], "the inserts")
    }

    package func verifyRiskLedger(_ store: any RiskLedgerStore) async throws {
        let query = try RiskEventQuery(.sharedPayee(digest("shared payee")), limit: 9)
        try require(await store.events(matching: [query], at: Self.time), [[pendingPayout("allowed")]], "the events")
        try require(await store.notes(on: [.account(account)]), [riskNote()], "the notes")
    }
}

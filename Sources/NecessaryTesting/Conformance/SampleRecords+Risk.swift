extension SampleRecords {
    func riskEvent(at seconds: Int = 0) throws -> RiskEventRecord {
        var event = RiskEventRecord(
            kind: Self.oddText, time: Self.time.adding(seconds: seconds), keepUntil: Self.time.adding(seconds: 900))
        event.account = account
        event.installation = try identity().thumbprint
        event.phone = try digest("hint")
        event.address = try digest("address")
        event.counterparty = try digest("payee")
        event.amount = .min
        return event
    }

    func riskSubject(from first: Int = 0, until last: Int = 900) throws -> RiskSubjectRecord {
        try RiskSubjectRecord(
            subject: .payee(digest("payee")), owner: account, firstSeenAt: Self.time.adding(seconds: first),
            keepUntil: Self.time.adding(seconds: last))
    }

    func riskLink(since seconds: Int = 0) throws -> RiskLinkRecord {
        try RiskLinkRecord(
            account: account, installation: identity().thumbprint, phone: digest("hint"),
            firstSeenAt: Self.time.adding(seconds: seconds))
    }

    /// A decision that waits for review. Those with different names are for the same request.
    func heldDecision(_ name: String = "decision") throws -> RiskDecisionRecord {
        var decision = try RiskDecisionRecord(
            id: id(name), time: Self.time, keepUntil: Self.time.adding(seconds: 900), action: Self.oddText,
            response: .hold, grounds: #"{"evidence":{"action":"payout","amount":5},"rules":[]}"#)
        decision.account = account
        decision.installation = try identity().thumbprint
        decision.requestDigest = try digest("request")
        decision.reportSHA256 = try digest("payload")
        decision.review = .waiting
        decision.outcome = .fraud
        decision.reviewNote = ReviewNote(reviewer: Self.oddText, time: Self.time.adding(seconds: 4))
        return decision
    }

    package func populateRisk(_ store: any RiskStore) async throws {
        try await store.append(riskEvent(), subjects: [riskSubject()], link: riskLink())
        try require(await store.insert(heldDecision()), true, "the insert")
    }

    package func verifyRisk(_ store: any RiskStore) async throws {
        try require(await store.events(of: [.account(account)], limit: 9), [[riskEvent()]], "the events")
        try require(await store.records(of: [riskSubject().subject]), [riskSubject()], "the subject")
        try require(await store.links(of: [.account(account)], limit: 9), [[riskLink()]], "the links")
        try require(await store.decision(heldDecision().id), heldDecision(), "the decision")
    }
}

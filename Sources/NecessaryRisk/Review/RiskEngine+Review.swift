/// Whom an account shares installations and phones with.
public struct AccountConnections: Sendable {
    /// The account that was asked about.
    public let account: AccountID
    /// The account's own links, the earliest first.
    public let links: [RiskLinkRecord]
    /// The links of other accounts to the same keys.
    public let sharingKeys: [RiskLinkRecord]
    /// The links of other installations that sent the same hints. They are leads and no more.
    public let leads: [RiskLinkRecord]
}

// These are the operator's calls. They check no authorisation, and throw the store's own errors.
extension RiskEngine {
    /// Returns the decisions that wait for a reviewer, the oldest first.
    public func reviewQueue(limit: Int = 100) async throws -> [RiskDecision] {
        try await store.waitingDecisions(limit: limit).map(RiskDecision.init)
    }

    /// Returns the next page of the decisions that wait for a reviewer, after the last decision of the page before.
    public func reviewQueue(after last: DecisionID, limit: Int = 100) async throws -> [RiskDecision] {
        try await ledger.waitingDecisions(after: last, limit: limit).map(RiskDecision.init)
    }

    /// Lets a held action pass once, if it is entered again within seven days.
    ///
    /// - Returns: False if the decision was not waiting.
    @discardableResult
    public func release(_ id: DecisionID, by reviewer: String) async throws -> Bool {
        try await store.advanceReview(
            of: id, from: .waiting, to: .released, noting: ReviewNote(reviewer: reviewer, time: now))
    }

    /// Takes back a release, and puts its hold in the queue again.
    ///
    /// - Returns: False if the decision was not released, or its release has been used or has lapsed.
    @discardableResult
    public func withdraw(_ id: DecisionID, by reviewer: String) async throws -> Bool {
        guard let hold = try await store.decision(id) else { return false }
        return try await withdraw(hold, noting: ReviewNote(reviewer: reviewer, time: now))
    }

    /// Refuses a held action for seven days, and with it every other of its account's to the same payee.
    ///
    /// After that, the rule `rejected_payee` holds them.
    ///
    /// - Returns: False if the decision was not waiting. To reject one that was released, ``withdraw(_:by:)`` it first.
    @discardableResult
    public func reject(_ id: DecisionID, by reviewer: String) async throws -> Bool {
        let note = ReviewNote(reviewer: reviewer, time: now)
        let wasWaiting = try await store.advanceReview(of: id, from: .waiting, to: .rejected, noting: note)
        // The note is written even if the decision was rejected before, so that a call which failed between the two
        // steps can be repeated.
        if let record = try await store.decision(id), record.review == .rejected,
            wasWaiting || record.outcome != .honest,
            let rejection = try rejection(of: RiskDecision(record))
        {
            _ = try await ledger.insert(rejection)
        }
        return wasWaiting
    }

    /// Feeds back a chargeback, a complaint or an all-clear. Returns false if there is no such decision.
    ///
    /// Fraud counts against the payee, for every customer, and in calibration. It withdraws the decision's release,
    /// and marks nobody, since the account may be the victim's. `honest` takes the fraud off the record and lifts
    /// the decision's rejection, but a release that was withdrawn must be given again.
    @discardableResult
    public func recordOutcome(_ outcome: RiskOutcome, of id: DecisionID) async throws -> Bool {
        guard try await store.setOutcome(outcome, of: id), let record = try await store.decision(id) else {
            return false
        }
        let decision = try RiskDecision(record)
        try await ledger.removeEvents(of: id, kind: RiskEvent.Kind.confirmedFraud.rawValue)
        if outcome == .honest, record.review == .rejected, let rejection = try rejection(of: decision) {
            try await ledger.remove(rejection)
        }
        if outcome == .fraud {
            try await withdraw(record, noting: nil)
            try await recordFraud(of: decision)
        }
        // Whoever made a fraudulent payout has added its payee too.
        try await redatePayee(of: decision, by: outcome == .fraud ? [.payout] : [.payout, .newPayee])
        return true
    }

    private func recordFraud(of decision: RiskDecision) async throws {
        guard let account = decision.record.account else { return }
        var fraud = RiskEventRecord(
            kind: RiskEvent.Kind.confirmedFraud.rawValue, time: decision.record.time,
            keepUntil: now.adding(seconds: settings.eventRetentionSeconds))
        fraud.account = account
        fraud.amount = decision.evidence.exact.amount
        fraud.sharedPayee = decision.payee.shared
        fraud.decision = decision.id
        try await ledger.settle(fraud, subjects: [], link: nil)
    }

    @discardableResult
    func withdraw(_ hold: RiskDecisionRecord, noting note: ReviewNote?) async throws -> Bool {
        guard hold.review == .released, hold.isLiveHold(at: now) else { return false }
        // A release that was void has let the action be held anew, and it waits only once.
        if let action = hold.requestDigest, try await store.heldDecision(forRequest: action)?.id != hold.id {
            return false
        }
        return try await store.advanceReview(of: hold.id, from: .released, to: .waiting, noting: note)
    }

    /// Puts the account's released holds from these phones back in the queue.
    func withdrawReleases(of account: AccountID, on keys: [KeyThumbprint]) async throws {
        for hold in try await ledger.holds(of: account, orFor: []) where hold.installation.map(keys.contains) == true {
            try await withdraw(hold, noting: nil)
        }
    }

    private func rejection(of decision: RiskDecision) throws -> RiskNote? {
        guard let payee = decision.payee.own, let time = decision.record.reviewNote?.time else { return nil }
        return RiskNote(
            .rejection, on: .payee(payee), from: try Bytes32(sha256Of: decision.id.bytes), value: time.unixSeconds,
            owner: decision.record.account, keepUntil: time.adding(seconds: settings.decisionRetentionSeconds))
    }

    /// Returns an account's links, and those of the others that share its keys or hints.
    ///
    /// It has the account's earliest 100 links, and at most 100 others for each installation or phone.
    public func connections(of account: AccountID) async throws -> AccountConnections {
        func links(of subjects: [RiskSubject]) async throws -> [RiskLinkRecord] {
            try await store.links(of: subjects, limit: Self.linksRead).flatMap { $0 }
        }
        let own = Array(try await keptLinks(of: account).prefix(Self.linksRead))
        let keys = own.map(\.installation)
        let phones = Set(own.compactMap(\.phone)).sorted { $0.hex < $1.hex }
        return try await AccountConnections(
            account: account, links: own,
            sharingKeys: links(of: keys.map(RiskSubject.installation)).filter { $0.account != account },
            leads: links(of: phones.map(RiskSubject.phone)).filter { !keys.contains($0.installation) })
    }
}

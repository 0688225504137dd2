extension RiskEngine {
    /// Puts an event in the history, once it has happened.
    ///
    /// A sign-up, a sign-in, a new payee, a payout or a bonus claim also links the account to the installation.
    ///
    /// An action that a decision allowed has counted since then, and does not count again.
    public func record(_ event: RiskEvent, by context: RiskContext) async throws {
        try await record(event, by: context, allowedBy: nil, through: nil)
    }

    /// Records an event. With a transaction that can keep history, the event is kept only if that commits.
    package func record(
        _ event: RiskEvent, by context: RiskContext, allowedBy decision: DecisionID?,
        through transaction: (any ReportSpending)?
    ) async throws {
        var record = try self.record(of: event, by: context)
        record.decision = decision
        // A wrong password is no sighting of its account, since a stranger's guess would then start the account's age.
        var seen = record.subjects.filter {
            event.kind != .wrongPassword || $0 != context.account.map(RiskSubject.account)
        }
        if let payee = record.payee { seen.append(payee) }
        if event.kind.makesLink { seen += try await places(of: located(context)).flatMap { [$0.any, $0.this] } }
        let sightings = seen.map { sighting(of: $0, by: context.account, at: record.time) }

        let link = event.kind.makesLink ? link(of: context, since: record.time) : nil
        if let link, let installation = context.installation, link.account != context.signedInAccount {
            try await phones.mirror(link, on: installation)
        }
        if record.account != nil, event.kind != .signIn, event.kind.isAction || event.amount != nil {
            try await (transaction as? any RiskLedgerStore ?? ledger).settle(record, subjects: sightings, link: link)
        } else {
            try await (transaction as? any RiskHistoryStore ?? store).append(record, subjects: sightings, link: link)
        }
    }

    /// Stops counting an action that was allowed and did not happen, whether or not it was recorded.
    ///
    /// - Returns: False if there is no such decision.
    @discardableResult
    public func giveBack(_ id: DecisionID) async throws -> Bool {
        guard let decision = try await store.decision(id) else { return false }
        try await ledger.removeEvents(of: id, kind: decision.action)
        try await redatePayee(of: RiskDecision(decision), by: [.payout, .newPayee])
        return true
    }

    /// Ends an account's link to an installation, as for a sign-out or a lost phone.
    ///
    /// The link stays in the history, and is limited like a new one if it is used again. Any release of that phone's is
    /// withdrawn.
    public func endLink(of account: AccountID, to installation: KeyThumbprint) async throws {
        try await phones.endLink(of: account, to: installation, at: now)
        try await withdrawReleases(of: account, on: [installation])
    }

    func record(of event: RiskEvent, by context: RiskContext) throws -> RiskEventRecord {
        try context.account?.requireStorable()
        let now = now
        var record = RiskEventRecord(
            kind: event.kind.rawValue, time: now, keepUntil: now.adding(seconds: settings.eventRetentionSeconds))
        record.account = context.account
        record.installation = context.installation?.thumbprint
        record.phone = context.phone
        record.address = try context.clientAddress.map { try limiter.digest(of: .address($0)) }
        record.counterparty = try event.counterparty.value.map { try keyed("counterparty", context.account, $0) }
        if event.kind == .payout, let payee = event.counterparty.value {
            record.sharedPayee = try keyed("payee", nil, payee)
        }
        record.amount = event.amount
        return record
    }

    func located(_ context: RiskContext) async throws -> RiskContext {
        var context = context
        if let address = context.clientAddress, context.account != nil {
            context.place = try await settings.locate?(address)
        }
        return context
    }

    /// The subjects that stand for the account's having been in any country or network, and in this one.
    func places(of context: RiskContext) throws -> [(part: String, any: RiskSubject, this: RiskSubject)] {
        try [("country", context.place?.country), ("network", context.place?.network)].compactMap { part, name in
            guard let name else { return nil }
            let any = try keyed("any " + part, context.account, "")
            let this = try keyed(part, context.account, name)
            return (part, .payee(any), .payee(this))
        }
    }

    func link(of context: RiskContext, since time: Timestamp) -> RiskLinkRecord? {
        guard let account = context.account, let installation = context.installation else { return nil }
        return RiskLinkRecord(
            account: account, installation: installation.thumbprint, phone: context.phone, firstSeenAt: time)
    }

    func sighting(of subject: RiskSubject, by account: AccountID?, at time: Timestamp) -> RiskSubjectRecord {
        let owner: AccountID? =
            switch subject {
            case .account, .payee: account
            case .installation, .phone, .address: nil
            }
        let retention: Int =
            switch subject {
            case .account, .payee, .installation, .phone: settings.subjectRetentionSeconds
            case .address: settings.eventRetentionSeconds
            }
        // Retention runs to the end of a day, so that a busy subject's row is written once a day and not for every
        // event.
        let end = now.adding(seconds: retention + 86_400)
        return RiskSubjectRecord(
            subject: subject, owner: owner, firstSeenAt: time,
            keepUntil: end.adding(seconds: -Int(end.unixSeconds % 86_400)))
    }
}

extension RiskEventRecord {
    var payee: RiskSubject? {
        kind == RiskEvent.Kind.payout.rawValue || kind == RiskEvent.Kind.newPayee.rawValue
            ? counterparty.map(RiskSubject.payee) : nil
    }
}

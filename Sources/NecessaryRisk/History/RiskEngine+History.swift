extension RiskEngine {
    /// Call it once something has happened. A sign-up, a sign-in or an action links the account to the installation.
    public func record(_ event: RiskEvent, by context: RiskContext) async throws {
        try await record(event, by: context, through: nil)
    }

    /// With a transaction that can keep history, the event is kept only if that commits.
    package func record(_ event: RiskEvent, by context: RiskContext, through transaction: (any ReportSpending)?)
        async throws
    {
        let record = try self.record(of: event, by: context)
        let seen = record.subjects + (record.payee.map { [$0] } ?? [])
        let link = event.kind.makesLink ? link(of: context, since: record.time) : nil
        if let link, let installation = context.installation, link.account != context.signedInAccount {
            try await phones.mirror(link, on: installation)
        }
        try await (transaction as? any RiskHistoryStore ?? store).append(
            record, subjects: seen.map { sighting(of: $0, by: context.account, at: record.time) }, link: link)
    }

    /// Gives an existing customer their real age, and that of their payees, so that they do not look new. The first
    /// phone that an account is seen on is trusted.
    public func importAccount(_ account: AccountID, openedAt: Timestamp, payees: [String: Timestamp] = [:]) async throws
    {
        try account.requireStorable()
        try await store.append(nil, subjects: [sighting(of: .account(account), by: account, at: openedAt)], link: nil)
        for (payee, time) in payees {
            let subject = RiskSubject.payee(try keyed("counterparty", account, payee))
            try await store.append(nil, subjects: [sighting(of: subject, by: account, at: time)], link: nil)
        }
    }

    /// For a sign-out or a lost phone. The link stays in the history, and is limited like a new one if it is used again.
    public func endLink(of account: AccountID, to installation: KeyThumbprint) async throws {
        try await phones.endLink(of: account, to: installation, at: now)
    }

    /// For `VerifierSettings.recorder`: keeps registrations, scans, copied tokens, replays, failed second factors and
    /// sign-ins from the browser.
    public var recorder: CheckRecorder {
        { [self] event in
            // `DeviceVerifier.observe` holds nothing against anyone. A scan is real even if its policy only observes.
            guard event.isEnforced || event.check == .report, let kind = RiskEvent.Kind(event),
                let id = event.installation,
                let installation = try await store.installation(id, linkedTo: nil)?.record
            else { return }
            // Or a phone could fill the store, and push all else out of its latest events.
            let cap = RateLimiter.Rule("risk_\(kind.rawValue)", RateLimit(20, perSeconds: 3600), else: .riskBlocked)
            do {
                try await limiter.count(cap, by: .installation(installation.identity), in: event)
            } catch is Refusal {
                return
            }
            var context = RiskContext(account: event.account, clientAddress: event.clientAddress)
            (context.installation, context.phone) = (installation.identity, installation.keyedHint)
            try await record(RiskEvent(kind), by: context)
        }
    }

    func record(of event: RiskEvent, by context: RiskContext) throws -> RiskEventRecord {
        try context.account?.requireStorable()
        let now = now
        var record = RiskEventRecord(
            kind: event.kind.rawValue, time: now, keepUntil: now.adding(seconds: settings.eventRetentionSeconds))
        (record.account, record.installation, record.phone) = (
            context.account, context.installation?.thumbprint, context.phone
        )
        record.address = try context.clientAddress.map { try limiter.digest(of: .address($0)) }
        record.counterparty = try event.counterparty.value.map { try keyed("counterparty", context.account, $0) }
        record.amount = event.amount
        return record
    }

    func link(of context: RiskContext, since time: Timestamp) -> RiskLinkRecord? {
        guard let account = context.account, let installation = context.installation else { return nil }
        return RiskLinkRecord(
            account: account, installation: installation.thumbprint, phone: context.phone, firstSeenAt: time)
    }

    func sighting(of subject: RiskSubject, by account: AccountID?, at time: Timestamp) -> RiskSubjectRecord {
        let (owner, retention): (AccountID?, Int) =
            switch subject {
            case .account, .payee: (account, settings.subjectRetentionSeconds)
            case .installation, .phone: (nil, settings.subjectRetentionSeconds)
            case .address: (nil, settings.eventRetentionSeconds)
            }
        // To the end of a day, so that a busy subject's row is written once a day and not for every event.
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

extension RiskEvent.Kind {
    fileprivate init?(_ event: CheckEvent) {
        switch event.outcome {
        case .accepted where event.check == .registration && event.decision == "new": self = .registration
        case .accepted where event.check == .report: self = .scan
        case .accepted where event.check == .linkedSignIn: self = .signIn
        case .refused where event.check == .report: self = .refusedScan
        case .refused(let refusal):
            switch refusal.reason {
            case .proofReplayed: self = .replay
            case .proofInstallationMismatch, .proofSignatureInvalid: self = .copiedToken
            case .reauthenticationFailed: self = .wrongPassword
            case .pinWrong, .pinWrongAndLocked: self = .failedSecondFactor
            case let reason where reason.code == .stepUpNotAccepted: self = .failedSecondFactor
            default: return nil
            }
        default: return nil
        }
    }
}

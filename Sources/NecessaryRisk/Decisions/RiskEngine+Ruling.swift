extension RiskEngine {
    /// All that one decision is asked about.
    struct Question {
        let action: RiskEvent
        var context: RiskContext
        let enforcement: Enforcement
        /// The findings of the request's own scan that count.
        var findings: [ScanFinding.Code] = []
        var reportSHA256: Bytes32?
        /// The proved caller, if the account is signed in on the installation.
        var caller: ProvedCaller?
        /// What was read for the request's proofs.
        var known: KnownRecords = KnownRecords()
        /// Whether the answer says if the account may sign in on the installation.
        var opensSession: Bool = false
        /// Whether to look for a freeze. It is false where the verifier or the gate has already refused a frozen
        /// account.
        var checksFreeze: Bool = false

        init(_ action: RiskEvent, by context: RiskContext, enforcing enforcement: Enforcement = .everything) {
            self.action = action
            self.context = context
            self.enforcement = enforcement
        }

        /// Whether the action counts from when it is allowed. A sign-in is decided before anyone knows if it will
        /// happen.
        var isCounted: Bool {
            if case .nothing = enforcement { false } else { context.account != nil && action.kind != .signIn }
        }
    }

    /// Decides, and stores the decision. A hold is placed at once, but a release is left for the caller to spend.
    func rule(on asked: Question) async throws -> (stored: RiskDecision, decision: Decision) {
        var start = CheckEvent(.riskDecision, at: now, clientAddress: asked.context.clientAddress)
        start.account = asked.context.account
        start.installation = asked.context.installation?.id
        return try await watch.checking(start) { event in
            var question = asked
            question.context = try await described(asked)
            let (ruling, stored, decision) = try await turns.inTurn(
                of: question.isCounted ? question.context.account : nil
            ) {
                try await retryingLostWrites(of: "the account's history") { try await attempt(question) }
            }
            event.isEnforced = ruling.isEnforced
            event.decision = ruling.response.rawValue
            event.decisionID = stored.id
            event.findings = ruling.results.filter(\.isAboveLimit).map(\.name)
            event.stoppedBy = ruling.stoppedBy
            event.wouldBeStoppedBy = ruling.wouldBeStoppedBy
            return (stored, decision)
        }
    }

    /// Tries to decide once. Returns `nil` if another of the same subjects' actions was allowed or held meanwhile.
    private func attempt(_ question: Question) async throws -> (Ruling, RiskDecision, Decision)? {
        let id = try DecisionID(random: settings.random)
        var action = try record(of: question.action, by: question.context)
        let request = try question.caller?.nonceDigest ?? Bytes32(sha256Of: id.bytes)
        action.pendingFor = try digest(of: question.action, by: action.account, from: request)

        let names = try namesOfHolds(on: action, askedBy: question)
        let gathered = try await gather(for: action, by: question.context, withHoldsNamed: names)
        let reviews = try await reviews(of: question, action, named: names, in: gathered)
        let ruling = Ruling(
            rules(for: question), on: gathered.evidence, enforcing: question.enforcement, after: reviews)
        // A link that has ended starts its waiting period when the phone is used again.
        if question.caller != nil, let link = link(of: question.context, since: now), !gathered.reading.has(link) {
            try await store.append(nil, subjects: [], link: link)
        }

        let stored: RiskDecision
        if case .standing(let hold) = ruling.binding {
            stored = hold
        } else {
            stored = decision(id, by: ruling, on: action, answering: question, from: gathered.evidence, after: reviews)
            let allowed = ruling.letsPass && question.isCounted ? action : nil
            guard try await keep(stored, allowing: allowed, of: action, after: gathered.reading.notes) else {
                return nil
            }
        }

        var decision = Decision(
            id: stored.id, verdict: ruling.intended.verdict(of: stored.id),
            bindingVerdict: ruling.binding.verdict(of: stored.id))
        if case .released(let hold) = ruling.binding { decision.release = release(of: hold) }
        if ruling.letsPass, question.isCounted {
            decision.giveBack = { [ledger, kind = action.kind] in try await ledger.removeEvents(of: id, kind: kind) }
        }
        if let trust = gathered.trust, let key = action.installation, !gathered.evidence.exact.isPhoneTrusted {
            let settings = gathered.reading.history(of: action.accountSubject)[.pinSet]
            let marked = try await marked(among: Array(Set(settings.compactMap(\.installationSubject))))
            decision.untrustedPhone = Decision.UntrustedPhone(refusal: Refusal(.riskNeedsTrustedPhone, by: stored.id)) {
                trust.acceptsPIN(setAt: $0, on: key, settings: settings, marked: marked)
            }
        }
        return (ruling, stored, decision)
    }

    /// The rules that apply. A phone must be signed in to ask for approval, so no rule can make that a condition of
    /// signing in.
    private func rules(for question: Question) -> [RiskRule] {
        question.opensSession ? rules.filter { $0.response != .trustedPhone } : rules
    }

    /// The context with what the host knows, and without the findings from which the installation is exempt.
    private func described(_ question: Question) async throws -> RiskContext {
        var context = try await located(question.context)
        context.findings += question.findings
        if let describe = settings.describe {
            context.known.value = question.known
            try await describe(&context)
            context.known.value = KnownRecords()
            // A phone that never attested has shown no more than a degraded one.
            if context.installation != nil { context.trust = context.trust ?? .degraded }
        }
        // The verifier has applied the exemptions to its own findings, and not to any that the host adds.
        guard context.findings != question.findings, let key = context.installation?.thumbprint,
            let standing = try await (store as? any StandingStore)?.standing(of: key)?.current(at: now)
        else { return context }
        context.findings.removeAll { code in standing.exemptions.contains { $0.code == code } }
        return context
    }

    func decision(
        _ id: DecisionID, by ruling: Ruling, on action: RiskEventRecord, answering question: Question,
        from evidence: RiskEvidence, after reviews: Reviews
    ) -> RiskDecision {
        let payee = PayeeDigests(own: action.payee == nil ? nil : action.counterparty, shared: action.sharedPayee)
        var record = RiskDecisionRecord(
            id: id, time: action.time, keepUntil: action.time.adding(seconds: settings.decisionRetentionSeconds),
            action: action.kind, response: ruling.response,
            grounds: RiskDecision.grounds(
                evidence, ruling.results, isEnforced: ruling.isEnforced, isFrozen: reviews.isFrozen, payee: payee))
        record.account = action.account
        record.installation = action.installation
        record.requestDigest = reviews.action
        record.reportSHA256 = question.reportSHA256
        if ruling.binding.response == .hold, reviews.waiting < mostHolds(for: evidence.exact) {
            record.review = .waiting
        }
        return RiskDecision(
            record, evidence: evidence, results: ruling.results, isEnforced: ruling.isEnforced, payee: payee)
    }

    /// How many holds the account may have waiting. The last place is kept for a phone that it trusts, so that a thief
    /// cannot take them all.
    private func mostHolds(for evidence: ExactEvidence) -> Int {
        let isOwnersPhone = evidence.hasPhone && evidence.isPhoneTrusted && !evidence.isPhoneInDoubt
        let mayBeStranger = evidence.installationsOfAccount > 0 && !isOwnersPhone
        return mayBeStranger ? max(settings.holdsPerAccount - 1, 1) : settings.holdsPerAccount
    }

    /// Stores a decision. One that allows or holds something does so only in the turn that its evidence was read in.
    private func keep(
        _ decision: RiskDecision, allowing allowed: RiskEventRecord?, of action: RiskEventRecord,
        after notes: [RiskNote]
    ) async throws -> Bool {
        var pending = allowed
        pending?.decision = decision.id
        pending?.keepUntil = action.time.adding(seconds: settings.unrecordedActionSeconds)

        var subjects = [action.accountSubject, action.installationSubject]
        // Only these kinds take turns by hint or address. Strangers share those, and could otherwise keep a customer's
        // payout from ever having its turn.
        if action.kind == RiskEvent.Kind.bonusClaim.rawValue {
            subjects += [action.phoneSubject, action.addressSubject]
        }
        if action.kind == RiskEvent.Kind.signUp.rawValue { subjects.append(action.phoneSubject) }
        if pending == nil, decision.record.review == nil { subjects = [] }
        let turns = subjects.compactMap { $0 }.map { subject in
            RiskNote(
                .turn, on: subject, value: notes.value(NoteName.turn.rawValue, on: subject) ?? 0,
                owner: subject == action.accountSubject ? action.account : nil,
                keepUntil: action.time.adding(seconds: 600))
        }
        let next = try SecureRandomSource().bytes32().noteValue
        return try await ledger.insert(decision.record, allowing: pending, taking: turns, next: next)
    }
}

extension HistoryReading {
    /// Whether the history has this link, and it is active.
    fileprivate func has(_ link: RiskLinkRecord) -> Bool {
        (links(of: .account(link.account)) + links(of: .installation(link.installation))).contains {
            $0.account == link.account && $0.installation == link.installation && $0.isActive
        }
    }
}

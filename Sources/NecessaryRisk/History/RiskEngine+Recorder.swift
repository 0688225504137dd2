// Anyone can cause these events without end, so only so many are kept of each phone.
extension RiskEngine {
    /// The recorder to set as `VerifierSettings.recorder`, which puts what the verifier sees in the history.
    ///
    /// It keeps registrations, scans, copied tokens, replays, failed second factors, new PINs, re-enrolments and
    /// sign-ins from the browser.
    public var recorder: CheckRecorder {
        { [self] event in
            // `DeviceVerifier.observe` holds nothing against anyone. A scan is real even if its policy only observes.
            guard event.isEnforced || event.check == .report, let kind = RiskEvent.Kind(event),
                let phone = try await phone(in: event)
            else { return }
            var context = RiskContext(account: event.account, clientAddress: event.clientAddress)
            context.installation = phone.installation
            context.phone = phone.keyedHint
            try await record(kind, by: context, on: phone.installation)
        }
    }

    private func phone(in event: CheckEvent) async throws -> ProvedPhone? {
        if let phone = event.provedPhone { return phone.value }
        guard let id = event.installation, let record = try await store.installation(id, linkedTo: nil)?.record else {
            return nil
        }
        return ProvedPhone(installation: record.identity, keyedHint: record.keyedHint)
    }

    private func record(_ kind: RiskEvent.Kind, by context: RiskContext, on installation: InstallationIdentity)
        async throws
    {
        let name = "risk_\(kind.rawValue)"
        let cap = RateLimit(20, perSeconds: 3600)
        switch kind {
        case .pinSet:
            // New PINs have no cap: where each was set must be known, and the cost of its hash is limit enough.
            try await record(RiskEvent(kind), by: context)
        case .scan:
            // A payout waits for its scan, so the scan is counted and written in one call.
            let scan = try record(of: RiskEvent(kind), by: context)
            let sightings = scan.subjects.map { sighting(of: $0, by: context.account, at: scan.time) }
            _ = try await capped(name, cap) { rule, event in
                try await limiter.count(
                    rule, by: .installation(installation), in: event, then: .event(scan, subjects: sightings, in: store)
                )
            }
        default:
            guard try await take(name, cap, by: .installation(installation)) != nil else { return }
            try await record(RiskEvent(kind), by: context)
        }
    }

    /// Records a sign-in that failed. A sender's share is used up only by failing at ten accounts, which the rules then
    /// see.
    package func recordFailure(_ event: RiskEvent, by context: RiskContext) async throws {
        let name = "risk_failed_\(event.kind.rawValue)"
        let account = context.account?.text ?? ""
        let sender = context.installation.map(LimitSubject.installation) ?? .address(context.clientAddress)
        let pair: LimitSubject =
            context.installation.map { .named("\($0.thumbprint) \(account)") }
            ?? .addressWithin(account, context.clientAddress)
        // An address has a shorter window, since thousands of older apps can share one.
        let seconds = context.installation == nil ? 3600 : 86_400
        guard let taken = try await take(name, RateLimit(500, perSeconds: seconds), by: sender) else { return }
        guard try await take(name + "_of_account", RateLimit(50, perSeconds: seconds), by: pair) != nil else {
            return await limiter.giveBack([taken])
        }
        try await record(event, by: context)
    }

    /// Counts one, and returns `nil` if the cap has been reached.
    private func take(_ name: String, _ cap: RateLimit, by subject: LimitSubject) async throws -> CounterKey? {
        try await capped(name, cap) { try await limiter.count($0, by: subject, in: $1) }
    }

    /// Runs `count` under a cap. Reaching the cap refuses nobody, and gives `nil`.
    private func capped<Value>(
        _ name: String, _ cap: RateLimit, count: (RateLimiter.Rule, CheckEvent) async throws -> Value?
    ) async throws -> Value? {
        do {
            return try await count(
                RateLimiter.Rule(name, cap, else: .riskBlocked), CheckEvent(.rateLimit, at: now, clientAddress: nil))
        } catch is Refusal {
            return nil
        }
    }
}

extension RiskEvent.Kind {
    fileprivate init?(_ event: CheckEvent) {
        switch event.outcome {
        case .accepted where event.check == .registration && event.decision == "new": self = .registration
        case .accepted where event.check == .report: self = .scan
        case .accepted where event.check == .setPIN: self = .pinSet
        case .accepted where event.check == .reenrolment: self = .reenrolment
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

extension AppAdmission {
    /// Checks that the request has a credential for its application that allows `action`.
    ///
    /// An attestation, bound to `<challenge>.<application>.sign-in`, is checked whenever it is sent with anything but a
    /// later ``AdmissionAction/request``.
    ///
    /// - Throws: A `Refusal`, whose `admissionAnswer` is for the client, or `CouldNotCheck`.
    public func admit(_ action: AdmissionAction, _ request: AdmissionRequest) async throws -> Admitted {
        try await admit(action, request, isEnforced: true)
    }

    /// Says what ``admit(_:_:)`` would have done, for rolling out to apps that may not attest yet.
    ///
    /// Like `admit`, it spends the attestation's challenge, so call only one of the two. It counts nothing towards the
    /// hourly caps, and its event is marked as not enforced.
    @discardableResult
    public func observe(_ action: AdmissionAction, _ request: AdmissionRequest) async -> CheckOutcome {
        do {
            _ = try await admit(action, request, isEnforced: false)
            return .accepted
        } catch {
            return CheckOutcome(thrown: error)
        }
    }

    package func admit(_ action: AdmissionAction, _ request: AdmissionRequest, isEnforced: Bool) async throws
        -> Admitted
    {
        try await checking(.admission, of: request.application, from: request.clientAddress, isEnforced: isEnforced) {
            application, event in
            let admitted = try await credential(for: action, request, application, in: &event)
            event.decision = admitted.trust?.level.rawValue ?? admitted.credential.name

            if action == .textMessageCode, let trust = admitted.trust, trust.level != .hardware {
                try trust.requireRevocationsKnown()
                throw Refusal(.hardwareTrustNeeded, "it is \(trust.level)")
            }
            if action.opensSession, let trust = admitted.trust { try await countSignIn(trust, in: event) }
            return admitted
        }
    }

    private func credential(
        for action: AdmissionAction, _ request: AdmissionRequest, _ application: ApplicationRecord,
        in event: inout CheckEvent
    ) async throws -> Admitted {
        if action != .request, let attestation = request.attestation, attestation != .null {
            let earned = try await trust(
                in: attestation, bound: Binding(application.id, "sign-in"), for: application, in: &event)
            return Admitted(
                credential: earned.trust.level == .development ? .developmentMode : .attestation, trust: earned.trust,
                playSignals: earned.android?.signals)
        }
        // The session comes before the headers, which carry no trust level and would lift its limits. One session never
        // opens another, since one attestation would then serve for any number.
        if !action.opensSession, let trust = request.session, trust.application == application.id {
            guard application.honours(trust, at: now) else { throw Refusal(.developmentModeEnded) }
            let current = try await trust.current(by: revocations)
            if current.level < trust.level, current.reasons.contains(.revokedCertificate) {
                try application.requireAllowing(current)
            }
            return Admitted(credential: .session, trust: current)
        }
        if let key = request.apiKey {
            guard application.apiKeySHA256s.contains(where: try Bytes32(sha256Of: key).equalsInConstantTime) else {
                throw Refusal(.credentialMissing, "the API key is not one of the application's")
            }
            return Admitted(credential: .apiKey, trust: nil)
        }
        if let origin = request.origin {
            guard application.settings.origins.contains(where: origin.equalsIgnoringASCIICase) else {
                throw Refusal(.originNotAllowed, origin.quoted)
            }
            return Admitted(credential: .origin, trust: nil)
        }

        guard action != .request else { throw Refusal(.credentialMissing) }
        if application.isInDevelopment(at: now) {
            return Admitted(credential: .developmentMode, trust: SessionTrust(.development, in: application))
        }
        guard application.hasNativeApp else { throw Refusal(.nativeAppMissing) }
        guard action == .emailCode else {
            throw Refusal(action.opensSession ? .attestationMissing : .hardwareTrustNeeded)
        }
        try await count(settings.limits.codes, by: .named(application.id.text), in: event)
        return Admitted(credential: .olderSDK, trust: nil)
    }

    /// Checks an `attestation` object of either platform, and applies the application's policy to what it shows.
    func trust(
        in attestation: JSONValue, bound binding: Binding, for application: ApplicationRecord,
        in event: inout CheckEvent
    ) async throws -> EarnedTrust {
        let members = attestation.attestationMembers
        let platform: PhonePlatform = try members.oneOf("platform")
        // A phone whose keystore cannot attest may still send a Play Integrity token.
        let hasToken = platform == .android && tokens != nil && members.has("integrityToken")
        let earned: EarnedTrust
        if members.has("unavailable"), !hasToken {
            let cause = try members.string("unavailable")
            earned = EarnedTrust(trust: try trust(whenUnavailable: cause, on: platform, for: application, in: &event))
        } else if platform == .ios {
            let (key, assertion) = try await verifyAssertion(attestation, bound: binding, for: application, in: event)
            earned = EarnedTrust(
                trust: SessionTrust(.hardware, in: application), build: AttestedBuild(of: key, asserting: assertion),
                appAttestKeyID: key.id)
        } else {
            earned = try await verifyAndroid(members, bound: binding, for: application, in: event)
        }
        event.findings += earned.trust.reasons.map(\.rawValue)
        try application.requireAllowing(earned.trust)
        return earned
    }

    private func trust(
        whenUnavailable cause: String, on platform: PhonePlatform, for application: ApplicationRecord,
        in event: inout CheckEvent
    ) throws(Refusal) -> SessionTrust {
        let isRealPhone = platform == .android && ["unsupported", "keystore_error"].contains(cause)
        guard isRealPhone || ["simulator", "emulator", "expo_go"].contains(cause) else {
            throw AttestationFault.malformed("unavailable is \(cause.quoted)")
        }
        event.findings = ["unavailable_\(cause)"]
        if application.isInDevelopment(at: now) { return SessionTrust(.development, in: application) }
        guard isRealPhone else { throw Refusal(.developmentModeOff, cause) }
        guard !application.settings.androidApps.isEmpty else { throw Refusal(.attestationNotConfigured) }
        return SessionTrust(.degraded, reasons: [.deviceCannotAttest], in: application)
    }

    /// Counts a request towards a cap. One that is only observed is held to the cap, and takes no share of it.
    private func count(_ cap: RateLimiter.Rule, by subject: LimitSubject, in event: CheckEvent) async throws {
        guard event.isEnforced else { return try await limiter.requireUnder(cap, by: subject, in: event) }
        try await limiter.count(cap, by: subject, in: event)
    }

    private func countSignIn(_ trust: SessionTrust, in event: CheckEvent) async throws {
        let name = trust.application.text
        let limits = settings.limits
        if trust.level == .development { try await count(limits.development, by: .named(name), in: event) }
        guard trust.level == .degraded else { return }
        // The address is counted first, so that one client that keeps trying does not use up everyone's share.
        try await count(limits.degradedPerAddress, by: .addressWithin(name, event.clientAddress), in: event)
        try await count(limits.degraded, by: .named(name), in: event)
    }
}

extension AppAdmission {
    /// Checks that Play Integrity vouches for the app that sent `payload`, once.
    ///
    /// - Parameters:
    ///   - integrityToken: `{"challenge", "integrityToken"}`, bound to
    ///     `<challenge>.<application>.payload.<the payload's SHA-256 in hex>`.
    ///   - payload: What the app asks for.
    ///   - application: The application that issued the challenge.
    ///   - address: The client's IP address.
    /// - Returns: A verdict whose trust is `hardware`. Any other is refused.
    @discardableResult
    public func verify(
        integrityToken: JSONObject, over payload: [UInt8], for application: ApplicationID, from address: String?
    ) async throws -> PlayIntegrityVerdict {
        try await checking(.assertion, of: application, from: address) { application, event in
            guard let tokens else { throw Refusal(.attestationNotConfigured, "playIntegrity is not set") }
            let members = JSONValue.object(integrityToken).attestationMembers
            let apps = try application.registeredAndroidApps()
            let binding = try Binding(application.id, payload: payload)
            let challenge = try await open(members.string("challenge"), for: binding, in: event)
            try await spend(challenge, in: event)
            let verdict = try await tokens.verdict(in: members, of: apps, for: challenge, in: event)
            guard verdict.trust == .hardware else { throw Refusal(.payloadNotFromHardware, for: verdict.reasons) }
            return verdict
        }
    }

    /// Checks a chain, a token or both, which were made for one challenge.
    func verifyAndroid(
        _ members: MemberReader<Refusal>, bound binding: Binding, for application: ApplicationRecord,
        in event: CheckEvent
    ) async throws -> EarnedTrust {
        let apps = try application.registeredAndroidApps()
        let isTokenAlone = members.has("integrityToken") && !members.has("certificateChain")
        guard tokens != nil || !isTokenAlone else {
            throw Refusal(.attestationNotConfigured, "playIntegrity is not set")
        }
        let certificates = isTokenAlone ? nil : try members.certificateChain()
        let challenge = try await open(members.string("challenge"), for: binding, in: event)

        var facts = AndroidFacts()
        var app: AndroidApp?
        var listFailure: (any Error)?
        if let certificates {
            var revoked = RevocationList(serials: [])
            do {
                revoked = try await revocations.current()
            } catch  where couldTokenDo(in: members) && !(error is CancellationError) {
                listFailure = error
            }
            let chain = try AndroidAttestation(
                verifying: certificates, challenges: [challenge.boundHash, challenge.boundBytes], apps: apps,
                revoked: revoked, roots: settings.roots, at: now)
            facts.key = chain.facts
            app = try chain.keyDescription.app(among: apps)
        }
        try await spend(challenge, in: event)

        if let tokens, members.has("integrityToken") {
            let candidates = apps.filter { app == nil || $0.package == app?.package }
            do {
                let verdict = try await tokens.verdict(in: members, of: candidates, for: challenge, in: event)
                facts.token = verdict.facts
                facts.signals = verdict.signals
            } catch  where canGoOn(after: error, with: facts.key) {
                // The token's own event has told the observer.
            }
        }
        if let listFailure {
            // The chain may be revoked, so it counts for nothing.
            facts.key = nil
            guard settings.android.reasons(key: nil, token: facts.token).isEmpty else { throw listFailure }
        }
        return EarnedTrust(
            trust: settings.android.trust(for: facts, in: application),
            build: (app ?? facts.token?.app).map(AttestedBuild.android), android: facts)
    }

    /// Whether a token was sent that could give `hardware` without the chain beside it.
    private func couldTokenDo(in members: MemberReader<Refusal>) -> Bool {
        tokens != nil && members.has("integrityToken") && [.either, .playIntegrity].contains(settings.android.evidence)
    }

    /// Whether a chain can be graded as if the token beside it had not been sent.
    private func canGoOn(after error: any Error, with key: KeyFacts?) -> Bool {
        guard let key, !(error is CancellationError) else { return false }
        let policy = settings.android
        if policy.evidence == .keyAttestation { return true }
        // Honest phones, such as those with GrapheneOS or microG, send tokens that fail in these ways.
        let showsNothing: [RefusalReason] = [.attestationNamesNoApp, .integrityTokenInvalid]
        let refusal = error as? Refusal
        if let refusal, refusal.code != .rateLimited { return showsNothing.contains(refusal.reason) }
        return policy.reasons(key: key, token: nil).isEmpty
    }
}

extension ApplicationRecord {
    fileprivate func registeredAndroidApps() throws(Refusal) -> [AndroidApp] {
        guard hasNativeApp else { throw Refusal(.attestationNotConfigured) }
        guard !settings.androidApps.isEmpty else { throw AttestationFault.appNotRegistered("there is no Android app") }
        return settings.androidApps
    }
}

extension MemberReader<Refusal> {
    fileprivate func certificateChain() throws(Refusal) -> [[UInt8]] {
        let most = AttestationLimits.certificates
        return try read("certificateChain", "a list of at most \(most) certificates in base64") { list in
            if let count = list.array?.count, count > most { return nil }
            return list.elements(as: \.attestationBytes)
        }
    }
}

extension Refusal {
    /// Makes the refusal of a degraded phone, which is told the first of its reasons.
    init(_ rule: RefusalReason, for reasons: [DegradedReason]) {
        self.init(rule, "\(reasons)", detailsForPhone: ["reason": reasons.first.map { .string($0.rawValue) } ?? .null])
    }
}

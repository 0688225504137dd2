extension AppAdmission {
    /// Checks an App Attest key's attestation and receipt, and stores the key.
    ///
    /// `body` is `{"keyId", "attestation", "challenge"}`, bound to `<challenge>.<application>.register`.
    @discardableResult
    public func registerKey(_ body: JSONObject, for application: ApplicationID, from address: String?) async throws
        -> AppAttestation
    {
        try await checking(.appAttestKey, of: application, from: address) { application, event in
            try await registerKey(
                .object(body), bound: Binding(application.id, "register"), for: application, in: event)
        }
    }

    /// Checks that a registered App Attest key signed `payload`, and spends the challenge.
    ///
    /// `assertion` is `{"keyId", "assertion", "challenge"}`, bound to
    /// `<challenge>.<application>.payload.<the payload's SHA-256 in hex>`.
    @discardableResult
    public func verify(
        assertion: JSONObject, over payload: [UInt8], for application: ApplicationID, from address: String?
    ) async throws -> (key: AppAttestKeyRecord, assertion: AppAssertion) {
        try await checking(.assertion, of: application, from: address) { application, event in
            let binding = try Binding(application.id, payload: payload)
            return try await verifyAssertion(.object(assertion), bound: binding, for: application, in: event)
        }
    }

    /// Asks Apple for a key's risk metric, and stores it with the new receipt.
    ///
    /// - Returns: The latest metric that is known, or `nil` if there is none or the key is not held.
    public func refreshRiskMetric(ofKey id: Bytes32, using apple: AppleServices) async throws -> Int? {
        guard let key = try await store.appAttestKey(id) else { return nil }
        return try await receipts(from: apple).refresh(key)
    }

    func registerKey(
        _ body: JSONValue, bound binding: Binding, for application: ApplicationRecord, in event: CheckEvent
    ) async throws -> AppAttestation {
        guard application.hasNativeApp else { throw Refusal(.attestationNotConfigured) }
        let members = body.attestationMembers
        let keyID = try members.appAttestKeyID()
        let object = try members.attestationBytes("attestation")
        let challenge = try await open(members.string("challenge"), for: binding, in: event)
        let attestation = try AppAttestation(
            verifying: object, keyID: keyID, clientDataHash: challenge.boundHash, apps: application.settings.appleApps,
            environments: application.appleEnvironments, roots: settings.roots, at: now)
        // No signature ties the receipt to the attestation. If junk were let through, Apple would never give a risk
        // metric for this key.
        let receipt = try AppAttestReceipt(
            verifying: attestation.receipt, app: attestation.app, key: attestation.key, roots: settings.roots, at: now)
        try await spend(challenge, in: event)
        var record = AppAttestKeyRecord(
            id: keyID, application: application.id, app: attestation.app, environment: attestation.environment,
            key: attestation.key, receipt: receipt.bytes,
            keepUntil: now.adding(seconds: settings.keyRetentionSeconds))
        record.isSignedForDevelopment = attestation.extensions.isSignedForDevelopment == true
        guard try await store.insert(record) else { throw AttestationFault.keyHeld() }
        return attestation
    }

    func verifyAssertion(
        _ body: JSONValue, bound binding: Binding, for application: ApplicationRecord, in event: CheckEvent
    ) async throws -> (key: AppAttestKeyRecord, assertion: AppAssertion) {
        guard application.hasNativeApp else { throw Refusal(.attestationNotConfigured) }
        let members = body.attestationMembers
        let keyID = try members.appAttestKeyID()
        let object = try members.attestationBytes("assertion")
        let challenge = try await open(members.string("challenge"), for: binding, in: event)
        guard let key = try await store.appAttestKey(keyID), key.application == application.id, now <= key.keepUntil
        else {
            throw Refusal(.appAttestKeyUnknown)
        }
        let assertion = try AppAssertion(
            verifying: object, clientDataHash: challenge.boundHash, key: key.key, app: key.app,
            previousCounter: key.counter, allowsDevelopmentBuilds: application.settings.allowsDevelopmentBuilds)
        // The application's settings may have changed since the key was registered.
        try application.requireAccepting(AttestedBuild(of: key, asserting: assertion))
        try await spend(challenge, in: event)
        let keepUntil = now.adding(seconds: settings.keyRetentionSeconds)
        guard try await store.raiseCounter(ofKey: keyID, to: assertion.counter, keepUntil: keepUntil) else {
            throw AttestationFault.counterInvalid("another assertion came first")
        }
        return (key, assertion)
    }
}

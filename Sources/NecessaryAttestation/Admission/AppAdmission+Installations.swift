/// That a platform vouched for an app which named an installation's key. It does not show where that key is kept.
public struct InstallationTrust: Sendable {
    public let trust: SessionTrust
    public let attestedAt: Timestamp
    /// On iOS, for ``AppAdmission/refreshRiskMetric(ofKey:using:)``.
    public let appAttestKeyID: Bytes32?
    /// As Apple last gave it.
    public let riskMetric: Int?
    /// When Apple gave ``riskMetric``. It falls behind while the receipt cannot be refreshed.
    public let riskMetricTime: Timestamp?
    /// What the installation's latest Play Integrity token said beyond its trust.
    public let playSignals: PlaySignals?
}

extension AppAdmission {
    /// Without the path prefix.
    public static let installationPath: String = "/v1/installations/attestation"

    /// The refusals which show that an installation is no longer what an earlier attestation said.
    private static let disproofs: [RefusalReason] = [
        .degradedDeviceRefused, .attestationNamesNoApp, .attestedPackageMismatch, .attestedSignerMismatch,
    ]

    /// Answers the call with which an installation is attested, refusals included. Returns `nil` for any other request.
    public func answer(
        _ request: DeviceRequest, for application: ApplicationID, provedBy verifier: DeviceVerifier
    ) async -> DeviceAnswer? {
        await routes(for: application, provedBy: verifier).answer(request)
    }

    package func routes(for application: ApplicationID, provedBy verifier: DeviceVerifier) -> [DeviceRoute] {
        let route = DeviceRoute("POST", verifier.settings.pathPrefix + Self.installationPath) { [self] request in
            try requireWholeBody(of: request)
            let caller = try await verifier.proveCaller(request, under: .anySession)
            return DeviceAnswer(json: try await answer(caller, for: application))
        }
        return [route]
    }

    /// A body with no attestation asks for a challenge.
    private func answer(_ caller: ProvedCaller, for application: ApplicationID) async throws -> JSONObject {
        try await checking(.installationAttestation, of: application, from: caller.clientAddress) {
            application, event in
            event.installation = caller.installation.id
            let binding = Binding(application.id, installationOf: caller)
            guard let attestation = try caller.request.jsonBody()["attestation"] else {
                return try challenge(for: binding).json
            }
            do {
                let trust = try await attest(caller, attestation, binding, application, in: &event)
                return ["attestation": .object(trust.json)]
            } catch let refusal as Refusal where Self.disproofs.contains(refusal.reason) {
                try await erase(caller.installation)
                throw refusal
            }
        }
    }

    private func requireWholeBody(of request: DeviceRequest) throws {
        do {
            try request.requireWholeBody(upTo: 2 * AttestationLimits.bytes)
        } catch {
            throw watch.reporting(
                error, in: CheckEvent(.installationAttestation, at: now, clientAddress: request.clientAddress))
        }
    }

    /// The installation's trust, as today's settings, policy and revocation list leave it.
    ///
    /// `nil` if it has no attestation, or one that has lapsed or that its application would now refuse.
    public func trust(of installation: InstallationIdentity) async throws -> InstallationTrust? {
        try await trust(of: installation, knowing: KnownRecords())
    }

    /// The same, from what a check has read already if that is enough.
    package func trust(of installation: InstallationIdentity, knowing offered: KnownRecords) async throws
        -> InstallationTrust?
    {
        let known = try await records(forTrustOf: installation.thumbprint, offered: offered)
        guard let record = try await known.trust(of: installation.thumbprint, else: store), now < record.keepUntil,
            let earned = EarnedTrust(record),
            let application = try await known.application(earned.trust.application, else: store),
            let due = settings.android.trust(stillDueTo: earned, in: application)
        else { return nil }
        let trust = try await due.current(by: revocations)
        // An outage does not make the phone one that the application refuses.
        let judged = trust.reasons.contains(.revocationsUnknown) ? due : trust
        guard application.wouldGrant(judged, to: record.build, at: now) else { return nil }

        var key: AppAttestKeyRecord?
        if let id = record.appAttestKeyID {
            key = try await known.appAttestKey(id, else: store)
            // Another installation's erasure can take the key, and this one must not shed its risk metric by that.
            guard key != nil else { return nil }
        }
        return InstallationTrust(
            trust: trust, attestedAt: record.attestedAt, appAttestKeyID: record.appAttestKeyID,
            riskMetric: key?.riskMetric, riskMetricTime: key?.riskMetricTime, playSignals: earned.android?.signals)
    }

    private func records(forTrustOf key: KeyThumbprint, offered: KnownRecords) async throws -> KnownRecords {
        guard let combining = combiningStore(of: store) else { return KnownRecords() }
        if offered.hasTrust(of: key, in: combining) { return offered }
        var query = RecordQuery()
        query.trust = key
        return try await combining.records(for: query)
    }

    /// For a route, beside `.scan`, `.stepUp` and `.appPIN`: the installation has this trust or more, in this application.
    public func requirement(_ level: TrustLevel, in application: ApplicationID) -> Requirement {
        .condition { [self] request, enforcement, known in
            let held = try await trust(of: request.installation, knowing: known)?.trust
            if let held, held.application == application, held.level >= level { return nil }
            switch enforcement {
            case .everything, .nothing: try held?.requireRevocationsKnown()
            // An outage must not stop a request that goes on whatever its trust is.
            case .exceptions: break
            }
            let has = held.map { "\($0.level) \($0.reasons) in \($0.application)" } ?? "none"
            return Refusal(.installationNotTrusted, "it has \(has), and needs \(level)")
        }
    }

    /// Forgets the installation's trust. Its App Attest key stays, and can vouch for it again, until the verifier erases
    /// the installation.
    public func erase(_ installation: InstallationIdentity) async throws {
        let key = installation.thumbprint
        guard var record = try await store.trust(of: key), record.appAttestKeyID != nil,
            try await (store as? any InstallationStore)?.installation(withThumbprint: key) != nil
        else { return try await store.eraseTrust(of: key) }
        // Only this record leads a later erasure to the App Attest key.
        record.trust = ""
        record.build = nil
        try await store.setTrust(record)
    }

    private func attest(
        _ caller: ProvedCaller, _ attestation: JSONValue, _ binding: Binding, _ application: ApplicationRecord,
        in event: inout CheckEvent
    ) async throws -> SessionTrust {
        guard attestation["platform"] == .string(caller.platform.rawValue) else {
            throw AttestationFault.malformed("platform is not the installation's, which is \(caller.platform)")
        }
        var earned: EarnedTrust
        if caller.platform == .ios, attestation["attestation"] != nil {
            let key = try await registerKey(attestation, bound: binding, for: application, in: event)
            earned = EarnedTrust(
                trust: SessionTrust(.hardware, in: application), build: AttestedBuild(key), appAttestKeyID: key.keyID)
        } else {
            earned = try await trust(in: attestation, bound: binding, for: application, in: &event)
        }

        let time = now
        let installation = caller.installation.thumbprint
        let earlier = try await store.trust(of: installation)
        if let key = earned.appAttestKeyID {
            try await seats.take(
                on: key, at: time, renewing: earlier?.appAttestKeyID == key ? earlier?.attestedAt : nil)
            if let old = earlier?.appAttestKeyID, old != key { try await carryRiskMetric(from: old, to: key) }
        }
        // An attestation does not take back what the last token said, unless it says something else.
        if let said = earlier.flatMap(EarnedTrust.init)?.android?.signals {
            let latest = earned.android?.signals?.following(said) ?? said
            earned.android?.signals = latest
        }
        try await store.setTrust(earned.record(of: installation, at: time, lasting: settings.installationTrustSeconds))
        event.decision = earned.trust.level.rawValue
        return earned.trust
    }

    /// Apple's metric is the phone's, so the old key's stands until Apple gives one for the new.
    private func carryRiskMetric(from oldID: Bytes32, to newID: Bytes32) async throws {
        guard let old = try await store.appAttestKey(oldID), let metric = old.riskMetric,
            let new = try await store.appAttestKey(newID), new.riskMetric == nil
        else { return }
        try await store.setReceipt(new.receipt, riskMetric: metric, ofKey: newID)
        try await (store as? any ReceiptScheduleStore)?.scheduleReceipt(
            ofKey: newID, dueAt: Timestamp(unixSeconds: 0), riskMetricTime: old.riskMetricTime)
    }
}

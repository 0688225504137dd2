/// A platform's word for an app that named an installation's key. It does not show where that key is kept.
public struct InstallationTrust: Sendable {
    /// The level and its reasons, as the current settings, policy and revocation list leave them.
    public let trust: SessionTrust
    /// When the installation last attested.
    public let attestedAt: Timestamp
    /// The App Attest key that vouched, for ``AppAdmission/refreshRiskMetric(ofKey:using:)``. Only iOS has one.
    public let appAttestKeyID: Bytes32?
    /// About how many keys the device attested for this app in 30 days, as Apple last said. `nil` until it has.
    public let riskMetric: Int?
    /// When Apple gave ``riskMetric``. It falls behind while the receipt cannot be refreshed.
    public let riskMetricTime: Timestamp?
    /// What the installation's latest Play Integrity token said beyond its trust.
    public let playSignals: PlaySignals?
}

extension AppAdmission {
    /// The path of the call with which an installation attests, without the path prefix.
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

    /// Attests the caller's installation, or issues a challenge if the body has no attestation.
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

    /// Returns an installation's trust, as the current settings, policy and revocation list leave it.
    ///
    /// It is `nil` if the installation has no attestation, or one that has lapsed or that its application would refuse.
    public func trust(of installation: InstallationIdentity) async throws -> InstallationTrust? {
        try await trust(of: installation, knowing: KnownRecords())
    }

    /// Returns an installation's trust, from the records that a check has read already if they are enough.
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
            // Erasing another installation can remove a shared key. This one must then attest again, so that it does
            // not keep its trust and shed its risk metric.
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

    /// Returns the requirement that an installation has this trust or more, in this application.
    ///
    /// Give it to a route beside `.scan`, `.stepUp` and `.appPIN`. An installation that falls short is refused with
    /// `ADMIT-17`.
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

    /// Forgets the installation's trust. Its App Attest key stays, and can vouch for it again, until the verifier
    /// erases the installation.
    public func erase(_ installation: InstallationIdentity) async throws {
        let key = installation.thumbprint
        guard var record = try await store.trust(of: key), record.appAttestKeyID != nil,
            try await (store as? any InstallationStore)?.installation(withThumbprint: key) != nil
        else { return try await store.eraseTrust(of: key) }
        // The record is emptied and not removed, since only it leads a later erasure to the App Attest key.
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
            let lastVouchedAt = earlier?.appAttestKeyID == key ? earlier?.attestedAt : nil
            try await seats.take(on: key, at: time, renewing: lastVouchedAt)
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

    /// Gives a new key the old one's metric until Apple gives another, since the metric describes the phone.
    private func carryRiskMetric(from oldID: Bytes32, to newID: Bytes32) async throws {
        guard let old = try await store.appAttestKey(oldID), let metric = old.riskMetric,
            let new = try await store.appAttestKey(newID), new.riskMetric == nil
        else { return }
        try await store.setReceipt(new.receipt, riskMetric: metric, ofKey: newID)
        try await (store as? any ReceiptScheduleStore)?.scheduleReceipt(
            ofKey: newID, dueAt: Timestamp(unixSeconds: 0), riskMetricTime: old.riskMetricTime)
    }
}

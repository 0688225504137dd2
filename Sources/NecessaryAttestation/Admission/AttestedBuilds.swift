extension AttestedBuild {
    init(_ attestation: AppAttestation) {
        let isForDevelopment = attestation.extensions.isSignedForDevelopment == true
        self = .apple(attestation.app, isForDevelopment ? .development : attestation.environment)
    }

    /// A key outlives an update of its app, so the assertion's word on how that is signed comes first.
    init(of key: AppAttestKeyRecord, asserting assertion: AppAssertion) {
        let isForDevelopment = assertion.extensions.isSignedForDevelopment ?? key.isSignedForDevelopment
        self = .apple(key.app, isForDevelopment ? .development : key.environment)
    }
}

extension ApplicationRecord {
    func requireAccepting(_ build: AttestedBuild) throws(Refusal) {
        if let refusal = refusal(of: build) { throw refusal }
    }

    func requireAllowing(_ trust: SessionTrust) throws(Refusal) {
        guard trust.level == .degraded, !settings.allowsDegradedDevices else { return }
        throw Refusal(.degradedDeviceRefused, for: trust.reasons)
    }

    /// Whether the current settings would give this trust again. `build` is `nil` if the phone did not attest.
    func wouldGrant(_ trust: SessionTrust, to build: AttestedBuild?, at time: Timestamp) -> Bool {
        guard settings.isEnabled else { return false }
        guard trust.level != .development else { return honours(trust, at: time) }
        guard trust.level == .hardware || settings.allowsDegradedDevices else { return false }
        guard let build else { return trust.level == .degraded && !settings.androidApps.isEmpty }
        return refusal(of: build) == nil
    }

    private func refusal(of build: AttestedBuild) -> Refusal? {
        switch build {
        case .android(let app):
            return settings.androidApps.contains(app) ? nil : AttestationFault.appNotRegistered(app.package)
        case .apple(let app, let environment):
            guard settings.appleApps.contains(app) else { return AttestationFault.appNotRegistered("\(app)") }
            return appleEnvironments.contains(environment) ? nil : AttestationFault.developmentNotAllowed()
        }
    }
}

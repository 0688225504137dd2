extension RefusalReason {
    public static let installationIDTaken: Self = Self(
        "REGISTER-1", .installationIDTaken, "the proposed ID is held under another key")
}

extension DeviceVerifier {
    /// Registers a key. For one that is held already it changes nothing, not even the step-up key: anyone who has the
    /// public key can make this call.
    public func register(_ registration: Registration, from address: String?) async throws -> RegistrationResult {
        try await checking(event(.registration, from: address, installation: registration.proposedID)) { event in
            try await count(.registrations, by: .address(address), in: event)
            try registration.check()
            try await stores.installations.switchOff(of: registration.key.thumbprint)?.refuse()

            let result: RegistrationResult
            if let held = try await repeated(registration) {
                result = held
            } else {
                try await count(.newInstallations, by: .address(address), in: event)
                result = try await insert(registration)
            }
            event.installation = result.installationID
            event.decision = result.isNew ? "new" : "repeat"
            return result
        }
    }

    private func insert(_ registration: Registration) async throws -> RegistrationResult {
        let now = now
        let record = InstallationRecord(
            identity: InstallationIdentity(id: registration.proposedID, thumbprint: registration.key.thumbprint),
            platform: registration.platform, key: registration.key.coordinates,
            keyedHint: try registration.reinstallHint?.keyed(with: keys.hints), keySecurity: registration.keySecurity,
            stepUpKey: registration.stepUpKey?.record(enrolledAt: now), registeredAt: now, lastProvedAt: nil)
        if try await stores.installations.insert(record) {
            return RegistrationResult(
                installationID: record.identity.id, isNew: true, holdsStepUpKey: record.stepUpKey != nil,
                stepUpKeyMatches: record.stepUpKey.map { _ in true })
        }
        // Either another call has just registered this key, or the ID belongs to another.
        guard let held = try await repeated(registration) else { throw Refusal(.installationIDTaken) }
        return held
    }

    /// `nil` if the key is not held.
    private func repeated(_ registration: Registration) async throws -> RegistrationResult? {
        let store = stores.installations
        guard let held = try await store.installation(withThumbprint: registration.key.thumbprint) else { return nil }
        let reenrolled = try await store.links(to: held.identity).map(\.reenrolledKey)
        let stepUpKeys = ([held.stepUpKey] + reenrolled).compactMap { $0?.key }
        return RegistrationResult(
            installationID: held.identity.id, isNew: false, holdsStepUpKey: !stepUpKeys.isEmpty,
            stepUpKeyMatches: registration.stepUpKey.map { stepUpKeys.contains($0.key.coordinates) })
    }
}

/// Registers installations.
struct Registrar: Sendable {
    let installations: any InstallationStore
    let keys: ProtocolKeys
    let limits: VerifierLimits
    let clock: any WallClock
    let watch: CheckWatch

    func register(_ registration: Registration, from address: String?) async throws -> RegistrationResult {
        let start = CheckEvent(.registration, at: clock.now, from: address, about: registration.proposedID)
        return try await watch.checking(start) { event in
            try await limits.count(.registrations, by: .address(address), in: event)
            let checked = try CheckedRegistration(verifying: registration, keys: keys, at: clock.now)
            try await installations.switchOff(of: registration.key.thumbprint)?.refuse()

            let result: RegistrationResult
            if let held = try await repeated(checked) {
                result = held
            } else {
                try await limits.count(.newInstallations, by: .address(address), in: event)
                result = try await insert(checked)
            }
            event.installation = result.installationID
            event.decision = result.isNew ? "new" : "repeat"
            return result
        }
    }

    private func insert(_ registration: CheckedRegistration) async throws -> RegistrationResult {
        if try await installations.insert(registration.recordToInsert) { return registration.result }
        // Either another call has just registered this key, or the ID belongs to another.
        guard let held = try await repeated(registration) else { throw Refusal(.installationIDTaken) }
        return held
    }

    /// Returns `nil` if the key is not held.
    private func repeated(_ registration: CheckedRegistration) async throws -> RegistrationResult? {
        let thumbprint = registration.recordToInsert.identity.thumbprint
        guard let held = try await installations.installation(withThumbprint: thumbprint) else { return nil }
        let links = try await installations.links(to: held.identity)
        return registration.result(held: held, reenrolledKeys: links.compactMap(\.reenrolledKey))
    }
}

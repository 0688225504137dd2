extension RefusalReason {
    /// `INSTALLATION-1`: no installation has the ID that the call or its session names.
    public static let installationUnknown: Self = Self(
        "INSTALLATION-1", .installationNotFound, "no installation has this ID")
    /// `INSTALLATION-2`: the session's installation ID has since been registered with another key.
    public static let installationReplaced: Self = Self(
        "INSTALLATION-2", .installationNotFound, "the installation's ID now belongs to another key")
    /// `INSTALLATION-3`: the installation's key is switched off.
    public static let installationSwitchedOff: Self = Self(
        "INSTALLATION-3", .installationInactive, "an operator switched the installation off")
    /// `INSTALLATION-4`: the installation's key is switched off with the code `device_inactive`.
    public static let phoneSwitchedOff: Self = Self(
        "INSTALLATION-4", .deviceInactive, "an operator switched the phone off")
}

extension InstallationStore {
    /// The installation, unless it is unknown, has another key than `thumbprint`, or is switched off.
    func activeInstallation(
        _ id: InstallationID, withKey thumbprint: KeyThumbprint?, linkedTo account: AccountID? = nil
    ) async throws -> HeldInstallation {
        guard let held = try await installation(id, linkedTo: account) else {
            throw Refusal(.installationUnknown)
        }
        if let thumbprint, held.record.identity.thumbprint != thumbprint {
            throw Refusal(.installationReplaced, "it was \(thumbprint), and is \(held.record.identity.thumbprint)")
        }
        try held.switchOff?.refuse()
        return held
    }
}

extension SwitchOff {
    func refuse() throws(Refusal) {
        throw Refusal(code == .deviceInactive ? .phoneSwitchedOff : .installationSwitchedOff, "since \(since)")
    }
}

package func requireNoFreeze(since: Timestamp?) throws(Refusal) {
    if let since { throw Refusal(.accountFrozen, "since \(since)") }
}

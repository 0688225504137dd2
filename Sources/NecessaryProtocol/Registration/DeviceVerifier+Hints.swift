// For modules whose records name a phone as a reinstall hint does.
extension DeviceVerifier {
    package func keyed(_ hint: ReinstallHint) throws -> Bytes32 {
        try hint.keyed(with: keys.hints)
    }

    package func keyedHint(of installation: InstallationIdentity) async throws -> Bytes32? {
        try await stores.installations.installation(withThumbprint: installation.thumbprint)?.keyedHint
    }

    package func provedInstallations(withHint keyedHint: Bytes32, limit: Int) async throws -> [InstallationIdentity] {
        try await stores.installations.provedInstallations(withHint: keyedHint, limit: limit).map(\.identity)
    }
}

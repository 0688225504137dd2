extension AttestationModule {
    /// Attestation for a gate under test, which believes `platforms` in place of Apple and Google and calls nobody.
    public static func simulated(by platforms: TestAttestations) -> AttestationModule {
        var module = AttestationModule.on(revocations: RevocationSource { RevocationList(serials: []) })
        module.settings.roots = platforms.roots
        return module
    }
}

// The operator's calls. They check no authorisation, which is the host's to do, and throw the store's own errors.
extension DeviceVerifier {
    /// What an operator sees of an installation, or `nil` if none has this ID.
    public func installation(_ id: InstallationID) async throws -> InstallationSummary? {
        try await finder.installation(id)
    }

    /// An account's installations, in the order in which it first used them.
    public func installations(of account: AccountID) async throws -> [InstallationSummary] {
        try await finder.installations(of: account)
    }

    /// Up to 100 other installations that sent the same reinstall hint, the latest first. They are leads and no more:
    /// a modified app can send any phone's hint.
    public func installations(sharingHintWith installation: InstallationSummary) async throws -> [InstallationSummary] {
        try await finder.installations(sharingHintWith: installation)
    }

    /// The latest reports that are still within their retention, newest first.
    public func scans(of installation: InstallationIdentity, limit: Int = 20) async throws -> [ReportRecord] {
        try await finder.scans(of: installation, limit: limit)
    }

    /// Refuses this key from its next request on, under any ID, even after it is erased.
    public func switchOff(_ installation: InstallationIdentity, as code: SwitchOff.Code = .installationInactive)
        async throws
    {
        let switchOff = SwitchOff(code: code, since: settings.clock.now)
        try await installationStore.setSwitchOff(switchOff, of: installation.thumbprint)
    }

    /// Serves a key that was switched off again, from its next request on.
    public func switchOn(_ installation: InstallationIdentity) async throws {
        try await installationStore.setSwitchOff(nil, of: installation.thumbprint)
    }

    /// Ends a decision to review or block, and forgets the report that the phone was being compared with. The reports
    /// that the hold voided stay void. Without an exemption, the same finding holds the phone again.
    public func clearHold(on installation: InstallationIdentity) async throws {
        try await standings.clearHold(on: installation)
    }

    /// Keeps one finding from counting against one installation until `end`, in scans and in risk rules. A time that
    /// has passed ends the exemption. It does not clear a hold.
    ///
    /// - Throws: `ConfigurationError` for a code that this version does not raise.
    public func exempt(_ installation: InstallationIdentity, from code: ScanFinding.Code, until end: Timestamp)
        async throws
    {
        try await standings.exempt(installation, from: code, until: end)
    }

    /// Forgets an installation with its keys, links, scans and hold, and what other modules keep of it in the same
    /// store. A switch-off or a fraud mark stays. If it throws, call it again.
    ///
    /// End its account sessions too. The same key can register anew, and is then a new phone to every account.
    public func erase(_ installation: InstallationIdentity) async throws {
        try await erasure.erase(installation)
    }

    /// Forgets an account's PIN, links, re-enrolled keys and scans, and what other modules keep in the same store.
    /// Other accounts on its phones lose nothing. End its sessions first. If it throws, call it again.
    public func erase(account: AccountID) async throws {
        try await erasure.erase(account)
    }

    /// What an operator sees of the account's PIN, or `nil` if it has none.
    public func pin(of account: AccountID) async throws -> PINSummary? {
        try await pins.summary(of: account)
    }

    /// How many PINs still need each key. A right PIN moves to the current key; one whose key is retired must be set
    /// again.
    public func pinCountsByKey() async throws -> [ServerKeyID: Int] {
        try await pins.store.pinCountsByKey()
    }
}

// The operator's calls. They check no authorisation, which is the host's to do, and throw the store's own errors.
extension DeviceVerifier {
    /// `nil` if no installation has this ID.
    public func installation(_ id: InstallationID) async throws -> InstallationSummary? {
        guard let held = try await stores.installations.installation(id, linkedTo: nil) else { return nil }
        let record = held.record
        return InstallationSummary(
            record: record,
            status: held.switchOff.map { .switchedOff($0) } ?? (record.lastProvedAt == nil ? .unproved : .active),
            links: try await stores.installations.links(to: record.identity),
            lastScan: try await scans(of: record.identity, limit: 1).first,
            standing: try await standing(of: record.identity))
    }

    /// In the order in which the account first used them.
    public func installations(of account: AccountID) async throws -> [InstallationSummary] {
        try await summaries(of: stores.installations.links(of: account).map(\.installation))
    }

    /// Up to 100 other installations that sent the same reinstall hint, the latest first. They are leads and no more:
    /// a modified app can send any phone's hint.
    public func installations(sharingHintWith installation: InstallationSummary) async throws -> [InstallationSummary] {
        guard let hint = installation.record.keyedHint else { return [] }
        let records = try await stores.installations.provedInstallations(withHint: hint, limit: 101)
        return try await summaries(
            of: Array(records.map(\.identity).filter { $0 != installation.identity }.prefix(100)))
    }

    /// The latest reports that are still within their retention, newest first.
    public func scans(of installation: InstallationIdentity, limit: Int = 20) async throws -> [ReportRecord] {
        let reports = try await stores.scans.reports(of: installation.thumbprint, limit: max(limit, 0))
        return reports.filter { [now] in now <= $0.keepUntil }
    }

    /// Refuses this key from its next request on, under any ID, even after it is erased.
    public func switchOff(_ installation: InstallationIdentity, as code: SwitchOff.Code = .installationInactive)
        async throws
    {
        try await stores.installations.setSwitchOff(SwitchOff(code: code, since: now), of: installation.thumbprint)
    }

    /// Serves a key that was switched off again, from its next request on.
    public func switchOn(_ installation: InstallationIdentity) async throws {
        try await stores.installations.setSwitchOff(nil, of: installation.thumbprint)
    }

    /// Forgets an installation with its keys, links, scans and hold. If it throws, call it again.
    ///
    /// End its account sessions too. The same key can register anew, with a step-up key of its choosing.
    public func erase(_ installation: InstallationIdentity) async throws {
        // The record goes first, so that no new scan can start. Nonces stay, so that nothing can be replayed.
        try await stores.installations.erase(installation)
        try await stores.scans.eraseScans(of: installation.thumbprint)
        try await stores.standings.eraseStanding(of: installation.thumbprint)
    }

    /// Forgets an account's PIN, links, re-enrolled keys and scans, and what other modules keep in the same store.
    /// Other accounts on its phones lose nothing. End its sessions first. If it throws, call it again.
    public func erase(account: AccountID) async throws {
        try await stores.pins.erasePIN(of: account)
        try await stores.scans.eraseScans(of: account)
        try await stores.installations.eraseLinks(of: account)
        for store in stores.others { try await store.eraseRecords(of: account) }
    }

    /// `nil` if the account has no PIN.
    public func pin(of account: AccountID) async throws -> PINSummary? {
        try await stores.pins.pin(of: account).map {
            PINSummary(setAt: $0.setAt, wrongTries: $0.wrongTries, isLocked: attempts.isLocked($0))
        }
    }

    /// How many PINs still need each key. A right PIN moves to the current key; one whose key is retired must be set
    /// again.
    public func pinCountsByKey() async throws -> [ServerKeyID: Int] {
        try await stores.pins.pinCountsByKey()
    }

    private func summaries(of identities: [InstallationIdentity]) async throws -> [InstallationSummary] {
        var summaries: [InstallationSummary] = []
        for identity in identities {
            if let summary = try await installation(identity.id), summary.identity == identity {
                summaries.append(summary)
            }
        }
        return summaries
    }
}

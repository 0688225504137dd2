/// What operators see of one phone.
package struct PhoneFile: Sendable {
    package let summary: InstallationSummary
    package let attestation: InstallationTrust?
    package let isMarked: Bool
    /// The phone's profile, from its last allowed scan or else from its last scan.
    package let profile: PhoneProfile?

    package var identity: InstallationIdentity { summary.identity }

    package func linkedAt(to account: AccountID) -> Timestamp? {
        summary.links.first { $0.account == account }?.linkedAt
    }

    package var switchOff: SwitchOff? {
        if case .switchedOff(let switchOff) = summary.status { switchOff } else { nil }
    }
}

extension GateRecords {
    package func file(ofPhone name: some PhoneName) async throws -> PhoneFile? {
        guard let summary = try await phone(name) else { return nil }
        return try await file(of: summary)
    }

    func file(of summary: InstallationSummary) async throws -> PhoneFile {
        PhoneFile(
            summary: summary, attestation: try await gate.admission?.trust(of: summary.identity),
            isMarked: try await gate.risk?.isAnyMarked([.installation(summary.identity.thumbprint)]) ?? false,
            profile: summary.standing?.lastAllowed?.profile
                ?? summary.lastScan?.judgedReport?.report.map(PhoneProfile.init(of:)))
    }

    package func accounts(on key: KeyThumbprint) async throws -> [AccountID] {
        guard let record = try await store.installation(withThumbprint: key) else { return [] }
        return try await store.links(to: record.identity).map(\.account)
    }

    /// The findings that can have led to a hold, the weightiest first. There are none once its scan is gone.
    package func causes(of hold: ScanHold) async throws -> [ScanFinding.Code] {
        let codes = try await scan(hold.report)?.findings.map(\.code) ?? []
        return codes.filter { $0.weight > .common }.sorted { $0.weight > $1.weight }
    }

    /// A phone's scans. Only their findings may be shown without a record of the look.
    package func scans(of phone: InstallationIdentity, limit: Int) async throws -> [ReportRecord] {
        try await gate.verifier.scans(of: phone, limit: limit)
    }

    package func lockouts(of phone: InstallationIdentity, limit: Int) async throws -> [LockoutAuditRecord] {
        try await store.auditEvents(provedBy: phone.thumbprint, keptAfter: now, limit: limit)
    }
}

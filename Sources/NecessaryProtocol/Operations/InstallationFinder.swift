/// Looks installations up for an operator.
struct InstallationFinder: Sendable {
    private static let mostLeads: Int = 100

    let installations: any InstallationStore
    let reports: any ScanStore
    let standings: Standings
    let phones: AccountPhones
    let clock: any WallClock

    func installation(_ id: InstallationID) async throws -> InstallationSummary? {
        guard let held = try await installations.installation(id, linkedTo: nil) else { return nil }
        let record = held.record
        let statusWhileOn: InstallationSummary.Status = record.lastProvedAt == nil ? .unproved : .active
        return InstallationSummary(
            record: record,
            status: held.switchOff.map { .switchedOff($0) } ?? statusWhileOn,
            links: try await installations.links(to: record.identity),
            lastScan: try await scans(of: record.identity, limit: 1).first,
            standing: try await standings.current(of: record.identity))
    }

    func installations(of account: AccountID) async throws -> [InstallationSummary] {
        try await summaries(of: phones.installations(of: account))
    }

    func installations(sharingHintWith installation: InstallationSummary) async throws -> [InstallationSummary] {
        guard let hint = installation.record.keyedHint else { return [] }
        let records = try await installations.provedInstallations(withHint: hint, limit: Self.mostLeads + 1)
        let others = records.map(\.identity).filter { $0 != installation.identity }
        return try await summaries(of: Array(others.prefix(Self.mostLeads)))
    }

    func scans(of installation: InstallationIdentity, limit: Int) async throws -> [ReportRecord] {
        let stored = try await reports.reports(of: installation.thumbprint, limit: max(limit, 0))
        let now = clock.now
        return stored.filter { now <= $0.keepUntil }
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

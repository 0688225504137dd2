import NecessaryCore

extension InMemoryStore {
    public func insert(_ challenge: ScanChallengeRecord) throws {
        let isNew = try challenges.withLock {
            try $0.insert(
                challenge, for: challenge.id, owner: challenge.origin.installation.thumbprint, now: challenge.issuedAt,
                keepUntil: challenge.keepUntil)
        }
        guard isNew else { throw CouldNotCheck(.storeFailed, "a scan challenge with this ID exists") }
    }

    public func scanChallenge(_ id: ChallengeID) -> ScanChallengeRecord? {
        challenges.withLock { $0[id] }
    }

    public func useScanChallenge(_ id: ChallengeID) -> Bool {
        challenges.withLock { table in
            table.update(id) { challenge in
                defer { challenge.isUsed = true }
                return !challenge.isUsed
            } ?? false
        }
    }

    public func insert(_ report: ReportRecord) throws {
        let isUnlinked = installations.withLock { $0[report.origin.installation]?.links.isEmpty == true }
        let share: ReportShare =
            isUnlinked && report.origin.account == nil
            ? .unlinked.limited(to: min(ReportShare.unlinked.most, capacity.reportsPerInstallation))
            : .linked.limited(to: capacity.reportsPerInstallation)
        let held = standing(of: report.origin.installation.thumbprint)?.hold?.report
        try reports.withLock { try $0.insert(report, share: share, sparing: held, capacity: capacity.reports) }
    }

    public func report(_ id: ReportID) -> ReportRecord? {
        reports.withLock { $0.rows[id] }
    }

    public func reports(of installation: KeyThumbprint, limit: Int) -> [ReportRecord] {
        reports.withLock { table in
            table.idsByInstallation[installation]?.suffix(max(limit, 0)).reversed().compactMap { table.rows[$0] } ?? []
        }
    }

    public func spendReport(_ id: ReportID, at time: Timestamp) -> Bool {
        reports.withLock { $0.spend(id, at: time) }
    }

    public func eraseScans(of installation: KeyThumbprint) {
        eraseScans { $0.installation.thumbprint == installation }
    }

    public func eraseScans(of account: AccountID) {
        eraseScans { $0.account == account }
    }

    public func sweepScans(before time: Timestamp, limit: Int) -> Int {
        let removed = challenges.withLock { $0.sweep(before: time, limit: limit) }
        return removed + reports.withLock { $0.sweep(before: time, limit: limit - removed) }
    }

    private func eraseScans(where isErased: (ScanOrigin) -> Bool) {
        challenges.withLock { $0.removeAll { isErased($0.origin) } }
        reports.withLock { $0.removeAll { isErased($0.origin) } }
    }
}

extension InMemoryStore: ReportRestoring {
    package func restoreReport(_ id: ReportID) {
        reports.withLock { $0.restore(id) }
    }
}

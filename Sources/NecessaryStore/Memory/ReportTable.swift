import NecessaryCore

/// Reports by their IDs. They are kept for days and are large, so under pressure history gives way to new scans.
struct ReportTable {
    private(set) var rows: [ReportID: ReportRecord] = [:]
    /// Each installation's reports, in the order of insertion.
    private(set) var idsByInstallation: [KeyThumbprint: [ReportID]] = [:]
    private var expiries: Timeline<ReportID> = Timeline()

    mutating func insert(_ report: ReportRecord, share: ReportShare, sparing held: ReportID?, capacity: Int) throws {
        guard rows[report.id] == nil else { throw CouldNotCheck(.storeFailed, "a report with this ID exists") }
        let owner = report.origin.installation.thumbprint
        _ = sweep(before: report.receivedAt, limit: 2)
        makeRoom(for: report, within: share, sparing: held)
        if rows.count >= capacity {
            guard let oldest = expiries.earliest(where: { rows[$0]?.mayApprove(at: report.receivedAt) == false }) else {
                throw CouldNotCheck(fullTable: "reports")
            }
            remove(oldest)
        }
        rows[report.id] = report
        idsByInstallation[owner, default: []].append(report.id)
        expiries.insert(report.id, at: report.keepUntil)
    }

    mutating func spend(_ id: ReportID, at time: Timestamp) -> Bool {
        guard let report = rows[id], report.spentAt == nil else { return false }
        rows[id]?.spentAt = time
        return true
    }

    mutating func restore(_ id: ReportID) {
        rows[id]?.spentAt = nil
    }

    mutating func sweep(before time: Timestamp, limit: Int) -> Int {
        removeEach(upTo: limit, next: { expiries.firstKey(before: time) }, by: { remove($0) })
    }

    mutating func removeAll(where isErased: (ReportRecord) -> Bool) {
        for report in rows.values.filter(isErased) { remove(report.id) }
    }

    private mutating func makeRoom(for report: ReportRecord, within share: ReportShare, sparing held: ReportID?) {
        let own = idsByInstallation[report.origin.installation.thumbprint] ?? []
        let excess = own.count + 1 - share.most
        guard excess > 0 else { return }
        let latest = own.suffix(max(share.latest - 1, 0))
        func rank(_ id: ReportID) -> Int {
            if id == held { return 4 }
            if latest.contains(id) { return 3 }
            return rows[id]?.worth(at: report.receivedAt) ?? 0
        }
        let lowestFirst = own.map { (id: $0, rank: rank($0)) }.sorted { $0.rank < $1.rank }
        for old in lowestFirst.prefix(excess) { remove(old.id) }
    }

    private mutating func remove(_ id: ReportID) {
        guard let report = rows.removeValue(forKey: id) else { return }
        expiries.remove(id, at: report.keepUntil)
        idsByInstallation.remove(id, under: report.origin.installation.thumbprint)
    }
}

extension ReportRecord {
    fileprivate func worth(at time: Timestamp) -> Int {
        if spentAt != nil { return 2 }
        return mayApprove(at: time) ? 1 : 0
    }

    fileprivate func mayApprove(at time: Timestamp) -> Bool {
        origin.operationDigest != nil && spentAt == nil && time < approvesUntil
    }
}

import NecessaryCore

/// Installations with their links and indexes, which change together under one lock.
struct InstallationTable {
    struct Row {
        var record: InstallationRecord
        /// The installation's links, in the order of insertion.
        var links: [AccountLink] = []
    }

    private(set) var rows: [InstallationID: Row] = [:]
    private(set) var idsByThumbprint: [KeyThumbprint: InstallationID] = [:]
    private(set) var idsByAccount: [AccountID: [InstallationID]] = [:]
    var switchOffs: [KeyThumbprint: SwitchOff] = [:]
    var freezes: [AccountID: Timestamp] = [:]
    private var linkCount: Int = 0
    /// The installations without a link, by the time from which each counts as abandoned.
    private var unproved: Timeline<InstallationID> = Timeline()
    private var idle: Timeline<InstallationID> = Timeline()

    subscript(identity: InstallationIdentity) -> Row? {
        rows[identity.id].flatMap { $0.record.identity == identity ? $0 : nil }
    }

    mutating func insert(_ record: InstallationRecord, capacity: InMemoryStore.Capacity) throws -> Bool {
        let identity = record.identity
        guard rows[identity.id] == nil, idsByThumbprint[identity.thumbprint] == nil else { return false }
        if rows.count >= capacity.installations {
            // Anyone can register, so an installation that never proved its key gives way. Its app registers again.
            guard let oldest = unproved.earliest().flatMap({ rows[$0] }) else {
                throw CouldNotCheck(fullTable: "installations")
            }
            erase(oldest.record.identity)
        }
        idsByThumbprint[identity.thumbprint] = identity.id
        replaceRow(identity.id, with: Row(record: record))
        return true
    }

    mutating func markProved(_ identity: InstallationIdentity, at time: Timestamp) -> Bool {
        guard var row = self[identity] else { return false }
        row.record.lastProvedAt = time
        replaceRow(identity.id, with: row)
        return true
    }

    mutating func upsert(_ link: AccountLink, capacity: InMemoryStore.Capacity) throws -> Bool {
        guard var row = self[link.installation] else { return false }
        if let index = row.links.firstIndex(where: { $0.account == link.account }) {
            row.links[index].reenrolledKey = link.reenrolledKey ?? row.links[index].reenrolledKey
        } else {
            guard linkCount < capacity.links, row.links.count < capacity.linksPerInstallation else {
                throw CouldNotCheck(fullTable: "links")
            }
            row.links.append(link)
            idsByAccount[link.account, default: []].append(link.installation.id)
        }
        replaceRow(link.installation.id, with: row)
        return true
    }

    mutating func erase(_ identity: InstallationIdentity) {
        guard let row = self[identity] else { return }
        for link in row.links { idsByAccount.remove(identity.id, under: link.account) }
        idsByThumbprint[identity.thumbprint] = nil
        replaceRow(identity.id, with: nil)
    }

    mutating func eraseLinks(of account: AccountID) {
        for id in idsByAccount.removeValue(forKey: account) ?? [] {
            var row = rows[id]
            row?.links.removeAll { $0.account == account }
            replaceRow(id, with: row)
        }
    }

    mutating func sweep(unprovedBefore: Timestamp, idleBefore: Timestamp, limit: Int) -> Int {
        func abandoned() -> Row? {
            (unproved.firstKey(before: unprovedBefore) ?? idle.firstKey(before: idleBefore)).flatMap { rows[$0] }
        }
        return removeEach(upTo: limit, next: abandoned, by: { erase($0.record.identity) })
    }

    /// Every change to a row goes through here, which keeps the timelines and the count of links true.
    private mutating func replaceRow(_ id: InstallationID, with row: Row?) {
        if let old = rows[id], old.links.isEmpty {
            unproved.remove(id, at: old.record.registeredAt)
            if let provedAt = old.record.lastProvedAt { idle.remove(id, at: provedAt) }
        }
        linkCount += (row?.links.count ?? 0) - (rows[id]?.links.count ?? 0)
        rows[id] = row
        guard let row, row.links.isEmpty else { return }
        if let provedAt = row.record.lastProvedAt {
            idle.insert(id, at: provedAt)
        } else {
            unproved.insert(id, at: row.record.registeredAt)
        }
    }
}

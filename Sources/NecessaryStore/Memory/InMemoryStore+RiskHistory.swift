import NecessaryCore

struct RiskHistoryTables {
    struct LinkKey: Hashable {
        let account: AccountID
        let installation: KeyThumbprint
    }

    var events: RiskEventTable = RiskEventTable()
    var subjects: ExpiringTable<RiskSubject, RiskSubjectRecord>
    var notes: RiskNoteTable = RiskNoteTable()
    var links: [LinkKey: RiskLinkRecord] = [:]
    var linkKeys: [RiskSubject: [LinkKey]] = [:]
    var codes: [LinkKey: (digest: Bytes32, expiresAt: Timestamp)] = [:]

    mutating func erase(_ account: AccountID) {
        let erasedLinks = (linkKeys[.account(account)] ?? []).compactMap { links[$0] }
        count(erased: erasedLinks, and: events.erase(account))
        for note in notes.notes(where: { $0.owner == account }) { notes.remove(note) }
        subjects.removeAll { $0.owner == account }
        for key in linkKeys[.account(account)] ?? [] {
            codes[key] = nil
            for subject in links.removeValue(forKey: key)?.subjects ?? [] { linkKeys.remove(key, under: subject) }
        }
    }

    fileprivate mutating func erase(
        _ installation: KeyThumbprint, onPhone phone: Bytes32?, leaving placeholder: KeyThumbprint
    ) {
        let erasedEvents = events.erase(installation)
        let erasedLinks = (linkKeys[.installation(installation)] ?? []).compactMap { links[$0] }
        count(erased: erasedLinks, and: erasedEvents)
        for link in erasedLinks { replace(link, with: placeholder) }

        let phones = ([phone] + erasedEvents.map(\.phone) + erasedLinks.map(\.phone)).compactMap { $0 }
        let addresses = erasedEvents.compactMap(\.address)
        let named = [.installation(installation)] + phones.map(RiskSubject.phone) + addresses.map(RiskSubject.address)
        for subject in Set(named) where !events.isNamed(subject) && linkKeys[subject] == nil {
            if subjects[subject]?.markedAt == nil { subjects.remove(subject) }
        }
    }

    mutating func see(_ sightings: [RiskSubjectRecord]) throws {
        for seen in sightings {
            let held = subjects[seen.subject]
            var record = held ?? seen
            record.firstSeenAt = min(record.firstSeenAt, seen.firstSeenAt)
            record.keepUntil = max(record.keepUntil, seen.keepUntil)
            if record != held { try subjects.set(record, for: seen.subject, keepUntil: record.keepUntil) }
        }
    }

    func requireRoom(for new: [RiskLinkRecord], capacity: Int) throws {
        guard links.count + new.count(where: { links[$0.key] == nil }) <= capacity else {
            throw CouldNotCheck(fullTable: "links")
        }
    }

    /// Inserts a link unless it is held.
    mutating func insert(_ link: RiskLinkRecord) {
        guard links[link.key] == nil else { return }
        links[link.key] = link
        for subject in link.subjects { linkKeys[subject, default: []].append(link.key) }
    }

    /// Inserts a link, or starts one afresh that has ended.
    mutating func activate(_ link: RiskLinkRecord) {
        guard var held = links[link.key], !held.isActive else { return insert(link) }
        held.isActive = true
        held.activeSince = link.activeSince
        held.approvedAt = nil
        links[link.key] = held
    }

    /// Adds the erased links and bonus claims to a bare count on each installation that they named.
    private mutating func count(erased links: [RiskLinkRecord], and events: [RiskEventRecord]) {
        let claims = events.filter { $0.kind == "bonus_claim" }.compactMap(\.installation)
        for (name, keys) in [(RiskNote.erasedAccounts, links.map(\.installation)), (RiskNote.erasedClaims, claims)] {
            for key in keys.compactMap({ subjects[.installation($0)] }) {
                var note = RiskNote(
                    on: key.subject, name: name, source: .zero, value: 1, owner: nil, keepUntil: key.keepUntil)
                note.value += notes.held(as: note)?.value ?? 0
                notes.set(note)
            }
        }
    }

    private mutating func replace(_ link: RiskLinkRecord, with placeholder: KeyThumbprint) {
        let account = RiskSubject.account(link.account)
        var left = link
        left.installation = placeholder
        left.phone = nil
        links[link.key] = nil
        codes[link.key] = nil
        links[left.key] = left
        for subject in link.subjects where subject != account { linkKeys.remove(link.key, under: subject) }
        linkKeys[account] = linkKeys[account]?.map { $0 == link.key ? left.key : $0 }
        linkKeys[.installation(placeholder), default: []].append(left.key)
    }
}

extension RiskLinkRecord {
    fileprivate var key: RiskHistoryTables.LinkKey { .init(account: account, installation: installation) }
    fileprivate var subjects: [RiskSubject] {
        [.account(account), .installation(installation)] + (phone.map { [.phone($0)] } ?? [])
    }
}

extension InMemoryStore: RiskHistoryStore {
    public func append(_ event: RiskEventRecord?, subjects: [RiskSubjectRecord], link: RiskLinkRecord?) throws {
        try append(event, subjects: subjects, link: link, settles: false)
    }

    func append(_ event: RiskEventRecord?, subjects: [RiskSubjectRecord], link: RiskLinkRecord?, settles: Bool) throws {
        try riskHistory.withLock { tables in
            if let link { try tables.requireRoom(for: [link], capacity: capacity.links) }
            try tables.see(subjects)
            if let event {
                let hasSettled = settles && tables.events.settle(event)
                if !hasSettled { tables.events.append(event, capacity: capacity.riskEvents) }
            }
            if let link { tables.activate(link) }
        }
    }

    public func events(of subjects: [RiskSubject], limit: Int) -> [[RiskEventRecord]] {
        riskHistory.withLock { tables in subjects.map { tables.events.events(of: $0, limit: limit) } }
    }

    public func records(of subjects: [RiskSubject]) -> [RiskSubjectRecord] {
        riskHistory.withLock { tables in subjects.compactMap { tables.subjects[$0] } }
    }

    public func links(of subjects: [RiskSubject], limit: Int) -> [[RiskLinkRecord]] {
        riskHistory.withLock { tables in subjects.map { (tables.linkKeys[$0] ?? []).compactMap { tables.links[$0] } } }
            .map { Array($0.sorted { $0.firstSeenAt < $1.firstSeenAt }.prefix(max(limit, 0))) }
    }

    public func setMark(_ time: Timestamp?, on subject: RiskSubject) {
        riskHistory.withLock { _ = $0.subjects.update(subject) { $0.markedAt = time } }
    }

    public func endLink(of account: AccountID, to installation: KeyThumbprint, at time: Timestamp) {
        let key = RiskHistoryTables.LinkKey(account: account, installation: installation)
        riskHistory.withLock { tables in
            guard var link = tables.links[key], link.isActive else { return }
            link.isActive = false
            link.endedAt = time
            tables.links[key] = link
            tables.codes[key] = nil
        }
    }

    public func setApprovalCode(
        _ digest: Bytes32, expiresAt: Timestamp, of account: AccountID, on installation: KeyThumbprint
    ) -> Bool {
        let key = RiskHistoryTables.LinkKey(account: account, installation: installation)
        return riskHistory.withLock { tables in
            guard tables.links[key]?.isActive == true else { return false }
            tables.codes[key] = (digest, expiresAt)
            return true
        }
    }

    public func approveLink(of account: AccountID, withCode digest: Bytes32, at time: Timestamp) -> KeyThumbprint? {
        riskHistory.withLock { tables in
            let key = tables.linkKeys[.account(account)]?.first { key in
                guard let code = tables.codes[key] else { return false }
                return code.digest == digest && time < code.expiresAt
            }
            guard let key else { return nil }
            tables.codes[key] = nil
            if tables.links[key]?.approvedAt == nil { tables.links[key]?.approvedAt = time }
            return key.installation
        }
    }

    public func sweepRiskHistory(before time: Timestamp, limit: Int) -> Int {
        riskHistory.withLock { tables in
            let removed = tables.events.sweep(before: time, limit: limit)
            return removed + tables.subjects.sweep(before: time, limit: limit - removed)
        }
    }
}

extension InMemoryStore: RiskHistoryErasing {
    /// Removes all that names an installation. What its accounts did stays theirs.
    public func eraseRiskHistory(
        of installation: KeyThumbprint, onPhone phone: Bytes32?, leaving placeholder: KeyThumbprint
    ) {
        riskHistory.withLock { $0.erase(installation, onPhone: phone, leaving: placeholder) }
        decisions.withLock { $0.erase(installation) }
    }
}

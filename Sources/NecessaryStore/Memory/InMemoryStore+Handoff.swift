import NecessaryCore

/// Sign-ins and their audit records. Codes and sessions have a capacity each, and neither gives way before it has
/// expired. Of audit records, the oldest does.
struct HandoffTables {
    private let capacity: InMemoryStore.Capacity
    fileprivate var rows: [HandoffID: HandoffRecord] = [:]
    fileprivate var byCode: [Bytes32: HandoffID] = [:]
    fileprivate var byToken: [Bytes32: HandoffID] = [:]
    fileprivate var byAccount: [AccountID: [HandoffID]] = [:]
    private var expiries: Timeline<HandoffID> = Timeline()

    fileprivate var audit: [Int64: HandoffAuditRecord] = [:]
    fileprivate var auditByAccount: [AccountID: [Int64]] = [:]
    fileprivate var auditExpiries: Timeline<Int64> = Timeline()
    private var lastPosition: Int64 = 0

    init(_ capacity: InMemoryStore.Capacity) {
        self.capacity = capacity
    }

    private var isFullOfCodes: Bool { rows.count - byToken.count >= capacity.handoffCodes }
    private var isFullOfSessions: Bool { byToken.count >= capacity.appSessions }

    mutating func erase(_ account: AccountID) {
        for id in byAccount[account] ?? [] { remove(id) }
        for position in auditByAccount[account] ?? [] { removeAudit(at: position) }
    }

    /// Inserts or replaces a record.
    fileprivate mutating func set(_ handoff: HandoffRecord, now: Timestamp) throws {
        while handoff.session == nil ? isFullOfCodes : isFullOfSessions {
            guard sweep(before: now, limit: 1) == 1 else {
                throw CouldNotCheck(fullTable: handoff.session == nil ? "sign-in codes" : "app sessions")
            }
        }
        remove(handoff.id)
        rows[handoff.id] = handoff
        byCode[handoff.codeSHA256] = handoff.id
        if let session = handoff.session { byToken[session.tokenSHA256] = handoff.id }
        byAccount[handoff.account, default: []].append(handoff.id)
        expiries.insert(handoff.id, at: handoff.keepUntil)
    }

    fileprivate mutating func sweep(before time: Timestamp, limit: Int) -> Int {
        removeEach(upTo: limit, next: { expiries.firstKey(before: time) }, by: { remove($0) })
    }

    private mutating func remove(_ id: HandoffID) {
        guard let handoff = rows.removeValue(forKey: id) else { return }
        byCode[handoff.codeSHA256] = nil
        if let session = handoff.session { byToken[session.tokenSHA256] = nil }
        byAccount.remove(id, under: handoff.account)
        expiries.remove(id, at: handoff.keepUntil)
    }

    fileprivate mutating func append(_ record: HandoffAuditRecord) {
        if audit.count >= capacity.auditEvents, let oldest = auditExpiries.earliest() { removeAudit(at: oldest) }
        lastPosition += 1
        audit[lastPosition] = record
        auditByAccount[record.account, default: []].append(lastPosition)
        auditExpiries.insert(lastPosition, at: record.keepUntil)
    }

    fileprivate mutating func removeAudit(at position: Int64) {
        guard let record = audit.removeValue(forKey: position) else { return }
        auditByAccount.remove(position, under: record.account)
        auditExpiries.remove(position, at: record.keepUntil)
    }
}

extension InMemoryStore: HandoffActivityStore {
    /// Sets the session's `lastUsedAt`, unless it is later already.
    public func noteUse(ofSession id: HandoffID, at time: Timestamp) {
        handoff.withLock { tables in
            let last = tables.rows[id]?.session?.lastUsedAt ?? time
            tables.rows[id]?.session?.lastUsedAt = max(last, time)
        }
    }
}

extension InMemoryStore: HandoffRecordStore {
    public func insert(_ record: HandoffRecord) throws {
        try handoff.withLock { try $0.set(record, now: record.issuedAt) }
    }

    public func handoff(withCode digest: Bytes32) -> HandoffRecord? {
        handoff.withLock { tables in tables.byCode[digest].flatMap { tables.rows[$0] } }
    }

    public func handoff(withToken digest: Bytes32) -> HandoffRecord? {
        handoff.withLock { tables in tables.byToken[digest].flatMap { tables.rows[$0] } }
    }

    public func handoffs(of account: AccountID) -> [HandoffRecord] {
        handoff.withLock { tables in tables.byAccount[account, default: []].compactMap { tables.rows[$0] } }
    }

    public func openSession(_ session: HandoffSessionRecord, of id: HandoffID) throws -> Bool {
        try handoff.withLock { tables in
            guard var record = tables.rows[id], record.session == nil, record.revokedAt == nil else { return false }
            record.session = session
            try tables.set(record, now: session.openedAt)
            return true
        }
    }

    public func revokeHandoffs(_ selection: HandoffSelection, at time: Timestamp, limit: Int) -> [HandoffRecord] {
        handoff.withLock { tables in
            var revoked: [HandoffRecord] = []
            let candidates = selection.account.map { tables.byAccount[$0] ?? [] } ?? Array(tables.rows.keys)
            for id in candidates {
                guard revoked.count < limit else { break }
                guard var record = tables.rows[id], record.revokedAt == nil,
                    selection.id == nil || selection.id == id,
                    selection.platform == nil || selection.platform == record.platform,
                    selection.appVersion?.hasSameBytes(as: record.appVersion) ?? true
                else { continue }
                record.revokedAt = time
                tables.rows[id] = record
                revoked.append(record)
            }
            return revoked
        }
    }

    public func sweepHandoffs(before time: Timestamp, limit: Int) -> Int {
        handoff.withLock { $0.sweep(before: time, limit: limit) }
    }
}

extension InMemoryStore: HandoffAuditStore {
    public func appendHandoffAudit(_ records: [HandoffAuditRecord]) {
        handoff.withLock { tables in for record in records { tables.append(record) } }
    }

    public func handoffAudit(of account: AccountID, limit: Int) -> [HandoffAuditRecord] {
        handoff.withLock { tables in
            tables.auditByAccount[account, default: []].suffix(max(limit, 0)).reversed().compactMap { tables.audit[$0] }
        }
    }

    public func sweepHandoffAudit(before time: Timestamp, limit: Int) -> Int {
        handoff.withLock { tables in
            removeEach(
                upTo: limit, next: { tables.auditExpiries.firstKey(before: time) }, by: { tables.removeAudit(at: $0) })
        }
    }
}

import NecessaryCore

/// Lockout events. When the table is full, the oldest unsigned event gives way. A proved one gives way only to another
/// that is proved.
struct AuditTables {
    private let capacity: Int
    private var rows: [Int64: LockoutAuditRecord] = [:]
    private var unsigned: Timeline<Int64> = Timeline()
    private var proved: Timeline<Int64> = Timeline()
    private var lastPosition: Int64 = 0

    init(_ capacity: InMemoryStore.Capacity) {
        self.capacity = capacity.auditEvents
    }

    mutating func erase(_ account: AccountID) {
        removeAll { $0.account == account }
    }

    fileprivate mutating func insert(_ event: LockoutAuditRecord) throws {
        if rows.count >= capacity {
            let isProved = event.provedBy != nil
            guard let oldest = unsigned.earliest() ?? (isProved ? proved.earliest() : nil) else {
                throw CouldNotCheck(fullTable: "audit events")
            }
            remove(oldest)
        }
        lastPosition += 1
        rows[lastPosition] = event
        if event.provedBy == nil {
            unsigned.insert(lastPosition, at: event.keepUntil)
        } else {
            proved.insert(lastPosition, at: event.keepUntil)
        }
    }

    /// The wanted events, the last inserted first. Only operators read, so a search of the whole table will do.
    fileprivate func latest(
        keptAfter time: Timestamp, limit: Int, where isWanted: (LockoutAuditRecord) -> Bool
    ) -> [LockoutAuditRecord] {
        rows.filter { $0.value.keepUntil > time && isWanted($0.value) }.sorted { $0.key > $1.key }
            .prefix(max(limit, 0)).map(\.value)
    }

    fileprivate mutating func sweep(before time: Timestamp, limit: Int) -> Int {
        removeEach(
            upTo: limit, next: { unsigned.firstKey(before: time) ?? proved.firstKey(before: time) }, by: { remove($0) })
    }

    fileprivate mutating func removeAll(where isErased: (LockoutAuditRecord) -> Bool) {
        for position in rows.filter({ isErased($0.value) }).keys { remove(position) }
    }

    private mutating func remove(_ position: Int64) {
        guard let event = rows.removeValue(forKey: position) else { return }
        unsigned.remove(position, at: event.keepUntil)
        proved.remove(position, at: event.keepUntil)
    }
}

extension InMemoryStore: LockoutAuditStore {
    public func insert(_ event: LockoutAuditRecord) throws {
        try audit.withLock { try $0.insert(event) }
    }

    public func auditEvents(keptAfter time: Timestamp, limit: Int) -> [LockoutAuditRecord] {
        audit.withLock { $0 }.latest(keptAfter: time, limit: limit) { _ in true }
    }

    public func auditEvents(provedBy installation: KeyThumbprint, keptAfter time: Timestamp, limit: Int)
        -> [LockoutAuditRecord]
    {
        audit.withLock { $0 }.latest(keptAfter: time, limit: limit) { $0.provedBy == installation }
    }

    public func auditEvents(withHint keyedHint: Bytes32, keptAfter time: Timestamp, limit: Int) -> [LockoutAuditRecord]
    {
        audit.withLock { $0 }.latest(keptAfter: time, limit: limit) { $0.keyedHint == keyedHint }
    }

    public func eraseAuditEvents(provedBy installation: KeyThumbprint) {
        audit.withLock { $0.removeAll { $0.provedBy == installation } }
    }

    public func sweepAuditEvents(before time: Timestamp, limit: Int) -> Int {
        audit.withLock { $0.sweep(before: time, limit: limit) }
    }
}

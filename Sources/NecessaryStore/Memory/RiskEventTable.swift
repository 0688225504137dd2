import NecessaryCore

/// Events with their indexes. When it is full, the one that expires first gives way.
struct RiskEventTable {
    /// One event. It is a class so that a read goes from an index to its events with no look-up.
    private final class Row: Hashable {
        let number: Int64
        var event: RiskEventRecord

        init(_ event: RiskEventRecord, number: Int64) {
            self.event = event
            self.number = number
        }

        var order: (Timestamp, Int64) { (event.time, number) }

        static func == (left: Row, right: Row) -> Bool { left === right }
        func hash(into hasher: inout Hasher) { hasher.combine(number) }
    }

    /// Each scope's events by kind, the earliest first.
    private var index: [RiskEventQuery.Scope: [String: ArraySlice<Row>]] = [:]
    private var rowsByDecision: [DecisionID: [Row]] = [:]
    private var pendingRows: [AccountID: [Row]] = [:]
    private var expiries: Timeline<Row> = Timeline()
    /// The pending events. They expire long before the others, so in one timeline each would go in at the front.
    private var lapses: Timeline<Row> = Timeline()
    private var count: Int = 0
    private var lastNumber: Int64 = 0

    func events(of subject: RiskSubject, limit: Int) -> [RiskEventRecord] {
        let rows = index[.subject(subject), default: [:]].values.flatMap { $0.suffix(max(limit, 0)) }
        return rows.sorted { $0.order > $1.order }.prefix(max(limit, 0)).map(\.event)
    }

    func events(matching query: RiskEventQuery, at now: Timestamp) -> [RiskEventRecord] {
        var events: [RiskEventRecord] = []
        for (kind, rows) in index[query.scope] ?? [:] where query.kind == nil || query.kind == kind {
            let end = events.count + query.limit
            events.reserveCapacity(events.count + min(rows.count, query.limit))
            let firstTooLate = Self.position(after: (query.times.upperBound, .max), in: rows)
            for row in rows[..<firstTooLate].reversed() {
                guard events.count < end, row.event.time >= query.times.lowerBound else { break }
                if now <= row.event.keepUntil { events.append(row.event) }
            }
        }
        return events
    }

    func isNamed(_ subject: RiskSubject) -> Bool { index[.subject(subject)] != nil }

    mutating func append(_ event: RiskEventRecord, capacity: Int) {
        if let request = event.pendingFor,
            let earlier = pendingRow(of: event.account, where: { $0.pendingFor == request })
        {
            remove(earlier)
        }
        // Dropping more than is added keeps lapsed events few, even if nobody sweeps them.
        for _ in 0..<2 { if let lapsed = lapses.firstKey(before: event.time) { remove(lapsed) } }
        if count >= capacity, let first = expiries.earliest() ?? lapses.earliest() { remove(first) }
        lastNumber += 1
        insert(Row(event, number: lastNumber))
    }

    /// Makes the like event that is pending a recorded one. Returns false if there is none.
    mutating func settle(_ event: RiskEventRecord) -> Bool {
        let row = pendingRow(of: event.account) { pending in
            pending.kind == event.kind && pending.amount == event.amount && pending.counterparty == event.counterparty
                && event.time <= pending.keepUntil && (event.decision == nil || event.decision == pending.decision)
        }
        guard let row else { return false }
        update(row) {
            $0.pendingFor = nil
            $0.keepUntil = event.keepUntil
        }
        return true
    }

    mutating func removeEvents(of decision: DecisionID, kind: String) {
        for row in rowsByDecision[decision] ?? [] where row.event.kind == kind { remove(row) }
    }

    mutating func sweep(before time: Timestamp, limit: Int) -> Int {
        removeEach(
            upTo: limit, next: { lapses.firstKey(before: time) ?? expiries.firstKey(before: time) }, by: { remove($0) })
    }

    /// Removes an account's events, and returns them.
    mutating func erase(_ account: AccountID) -> [RiskEventRecord] {
        rows(of: .account(account)).map { row in
            remove(row)
            return row.event
        }
    }

    /// Takes an installation out of its events, and returns them as they were.
    mutating func erase(_ installation: KeyThumbprint) -> [RiskEventRecord] {
        rows(of: .installation(installation)).map { row in
            let event = row.event
            if event.account == nil {
                remove(row)
            } else {
                update(row) {
                    $0.installation = nil
                    $0.phone = nil
                    $0.address = nil
                }
            }
            return event
        }
    }

    private func rows(of subject: RiskSubject) -> [Row] {
        index[.subject(subject), default: [:]].values.flatMap { $0 }
    }

    private func pendingRow(of account: AccountID?, where isWanted: (RiskEventRecord) -> Bool) -> Row? {
        account.flatMap { pendingRows[$0] }?.first { isWanted($0.event) }
    }

    private mutating func update(_ row: Row, _ change: (inout RiskEventRecord) -> Void) {
        remove(row)
        change(&row.event)
        insert(row)
    }

    private mutating func insert(_ row: Row) {
        let event = row.event
        count += 1
        for scope in event.scopes { Self.insert(row, into: &index[scope, default: [:]][event.kind, default: []]) }
        if let decision = event.decision { rowsByDecision[decision, default: []].append(row) }
        guard event.pendingFor != nil else { return expiries.insert(row, at: event.keepUntil) }
        lapses.insert(row, at: event.keepUntil)
        if let account = event.account { pendingRows[account, default: []].append(row) }
    }

    private mutating func remove(_ row: Row) {
        let event = row.event
        count -= 1
        for scope in event.scopes {
            Self.remove(row, from: &index[scope, default: [:]][event.kind, default: []])
            if index[scope]?[event.kind]?.isEmpty == true { index[scope]?[event.kind] = nil }
            if index[scope]?.isEmpty == true { index[scope] = nil }
        }
        if let decision = event.decision { rowsByDecision.remove(row, under: decision) }
        guard event.pendingFor != nil else { return expiries.remove(row, at: event.keepUntil) }
        lapses.remove(row, at: event.keepUntil)
        if let account = event.account { pendingRows.remove(row, under: account) }
    }

    private static func insert(_ row: Row, into rows: inout ArraySlice<Row>) {
        rows.insert(row, at: position(after: row.order, in: rows))
    }

    private static func remove(_ row: Row, from rows: inout ArraySlice<Row>) {
        if rows.first === row { rows.removeFirst() } else { rows.remove(at: position(after: row.order, in: rows) - 1) }
    }

    private static func position(after order: (Timestamp, Int64), in rows: ArraySlice<Row>) -> Int {
        var low = rows.startIndex
        var high = rows.endIndex
        while low < high {
            let middle = (low + high) / 2
            if rows[middle].order <= order { low = middle + 1 } else { high = middle }
        }
        return low
    }
}

extension RiskEventRecord {
    fileprivate var scopes: [RiskEventQuery.Scope] {
        subjects.map(RiskEventQuery.Scope.subject) + (sharedPayee.map { [.sharedPayee($0)] } ?? [])
    }
}

import NecessaryCore

/// Risk decisions. When the table is full, the oldest that is neither waiting for review nor lately reviewed gives way.
struct DecisionTable {
    fileprivate var rows: [Int64: RiskDecisionRecord] = [:]
    fileprivate var positions: [DecisionID: Int64] = [:]
    fileprivate var held: [Bytes32: [Int64]] = [:]
    /// The positions of each account's decisions that were held.
    fileprivate var heldByAccount: [AccountID: [Int64]] = [:]
    fileprivate(set) var waiting: Set<Int64> = []
    /// How many holds of each account are waiting. Those of no account count together.
    private var waitingCounts: [AccountID?: Int] = [:]
    fileprivate var expiries: Timeline<Int64> = Timeline()
    fileprivate var lastPosition: Int64 = 0

    mutating func erase(_ account: AccountID) {
        for position in rows.filter({ $0.value.account == account }).keys { remove(position) }
    }

    mutating func erase(_ installation: KeyThumbprint) {
        for (position, decision) in rows where decision.installation == installation {
            rows[position]?.installation = nil
            guard decision.review == .waiting || decision.review == .released else { continue }
            if let digest = decision.requestDigest { held.remove(position, under: digest) }
            rows[position]?.requestDigest = nil
        }
    }

    fileprivate func latestHeld(forRequest digest: Bytes32?) -> RiskDecisionRecord? {
        digest.flatMap { held[$0]?.last }.flatMap { rows[$0] }
    }

    fileprivate mutating func update(_ id: DecisionID, _ change: (inout RiskDecisionRecord) -> Bool) -> Bool {
        guard let position = positions[id], let index = rows.index(forKey: position), change(&rows.values[index]) else {
            return false
        }
        setWaiting(rows.values[index].review == .waiting, at: position, of: rows.values[index].account)
        return true
    }

    fileprivate mutating func setWaiting(_ isWaiting: Bool, at position: Int64, of account: AccountID?) {
        let hasChanged = isWaiting ? waiting.insert(position).inserted : waiting.remove(position) != nil
        guard hasChanged else { return }
        let count = waitingCounts[account, default: 0] + (isWaiting ? 1 : -1)
        waitingCounts[account] = count > 0 ? count : nil
    }

    /// Throws if the account has its share of waiting holds. A waiting hold never gives way, so nobody's may take the
    /// whole table.
    fileprivate func requireRoomForHold(of account: AccountID?, capacity: Int) throws {
        let share = max(account == nil ? capacity / 2 : min(capacity / 2, 100), 1)
        guard waitingCounts[account, default: 0] < share else {
            throw CouldNotCheck(fullTable: "holds of this account")
        }
    }

    fileprivate func earliestDone(at time: Timestamp, expiredBefore end: Timestamp? = nil) -> Int64? {
        let reviewed = time.adding(seconds: -ReviewNote.seconds)
        return expiries.earliest(before: end) { position in
            guard !waiting.contains(position) else { return false }
            guard let note = rows[position]?.reviewNote else { return true }
            return note.time < reviewed
        }
    }

    func waitingDecisions(after last: DecisionID?, limit: Int) -> [RiskDecisionRecord] {
        let start = last.flatMap { positions[$0] } ?? 0
        return waiting.filter { $0 > start }.sorted().prefix(max(limit, 0)).compactMap { rows[$0] }
    }

    func holds(of account: AccountID?, orFor requests: [Bytes32]) -> [RiskDecisionRecord] {
        let open = (account.flatMap { heldByAccount[$0] } ?? []).filter {
            rows[$0]?.review == .waiting || rows[$0]?.review == .released
        }
        return Set(open.suffix(100) + requests.compactMap { held[$0]?.last }).sorted(by: >).compactMap { rows[$0] }
    }

    func decisions(of account: AccountID?, before last: DecisionID?, limit: Int) -> [RiskDecisionRecord] {
        let end = last.map { positions[$0] ?? 0 } ?? .max
        let earlier = rows.compactMap { position, decision in
            let isWanted = position < end && (account == nil || decision.account == account)
            return isWanted ? position : nil
        }
        return earlier.sorted(by: >).prefix(max(limit, 0)).compactMap { rows[$0] }
    }

    func positionOfDecisions(from time: Timestamp) -> Int64 {
        rows.lazy.filter { $0.value.time >= time }.map(\.key).min().map { $0 - 1 } ?? lastPosition
    }

    fileprivate mutating func remove(_ position: Int64) {
        guard let decision = rows.removeValue(forKey: position) else { return }
        positions[decision.id] = nil
        setWaiting(false, at: position, of: decision.account)
        if decision.review != nil, let account = decision.account { heldByAccount.remove(position, under: account) }
        expiries.remove(position, at: decision.keepUntil)
        if let digest = decision.requestDigest { held.remove(position, under: digest) }
    }
}

extension InMemoryStore: RiskDecisionStore {
    public func insert(_ decision: RiskDecisionRecord) throws -> Bool {
        try decisions.withLock { table in
            if decision.review == .waiting, table.latestHeld(forRequest: decision.requestDigest)?.review == .waiting {
                return false
            }
            if decision.review == .waiting {
                try table.requireRoomForHold(of: decision.account, capacity: capacity.riskDecisions)
            }
            if table.rows.count >= capacity.riskDecisions {
                guard let oldest = table.earliestDone(at: decision.time) else {
                    throw CouldNotCheck(fullTable: "decisions")
                }
                table.remove(oldest)
            }
            table.lastPosition += 1
            table.rows[table.lastPosition] = decision
            table.positions[decision.id] = table.lastPosition
            table.expiries.insert(table.lastPosition, at: decision.keepUntil)
            table.setWaiting(decision.review == .waiting, at: table.lastPosition, of: decision.account)
            if decision.review != nil, let account = decision.account {
                table.heldByAccount[account, default: []].append(table.lastPosition)
            }
            if decision.review != nil, let digest = decision.requestDigest {
                table.held[digest, default: []].append(table.lastPosition)
            }
            return true
        }
    }

    public func decision(_ id: DecisionID) -> RiskDecisionRecord? {
        decisions.withLock { table in table.positions[id].flatMap { table.rows[$0] } }
    }

    public func heldDecision(forRequest digest: Bytes32) -> RiskDecisionRecord? {
        decisions.withLock { $0.latestHeld(forRequest: digest) }
    }

    public func waitingDecisions(limit: Int) -> [RiskDecisionRecord] {
        decisions.withLock { $0.waitingDecisions(after: nil, limit: limit) }
    }

    public func decisions(after position: Int64, limit: Int) -> [(position: Int64, decision: RiskDecisionRecord)] {
        let table = decisions.withLock { $0 }
        let start = min(max(position, 0), table.lastPosition)
        let later = (start..<table.lastPosition).lazy.map { $0 + 1 }
        return Array(later.compactMap { key in table.rows[key].map { (key, $0) } }.prefix(max(limit, 0)))
    }

    public func advanceReview(of id: DecisionID, from old: ReviewStatus, to new: ReviewStatus, noting note: ReviewNote?)
        -> Bool
    {
        decisions.withLock { table in
            table.update(id) { decision in
                guard decision.review == old else { return false }
                decision.review = new
                decision.reviewNote = note ?? decision.reviewNote
                return true
            }
        }
    }

    public func setOutcome(_ outcome: RiskOutcome, of id: DecisionID) -> Bool {
        decisions.withLock { table in
            table.update(id) { decision in
                decision.outcome = outcome
                return true
            }
        }
    }

    public func sweepDecisions(before time: Timestamp, limit: Int) -> Int {
        decisions.withLock { table in
            removeEach(
                upTo: limit, next: { table.earliestDone(at: time, expiredBefore: time) }, by: { table.remove($0) })
        }
    }
}

import NecessaryCore

extension InMemoryStore: RiskLedgerStore {
    public func events(matching queries: [RiskEventQuery], at now: Timestamp) -> [[RiskEventRecord]] {
        riskHistory.withLock { tables in queries.map { tables.events.events(matching: $0, at: now) } }
    }

    public func insert(
        _ decision: RiskDecisionRecord, allowing event: RiskEventRecord?, taking turns: [RiskNote], next: Int64
    ) throws -> Bool {
        try riskHistory.withLock { tables in
            let hasTurns = turns.allSatisfy { turn in
                let held = tables.notes.held(as: turn)
                return held == nil || held?.value == turn.value
            }
            guard hasTurns, try insert(decision) else { return false }
            for var turn in turns {
                turn.value = next
                tables.notes.set(turn)
            }
            if let event { tables.events.append(event, capacity: capacity.riskEvents) }
            return true
        }
    }

    public func settle(_ event: RiskEventRecord, subjects: [RiskSubjectRecord], link: RiskLinkRecord?) throws {
        try append(event, subjects: subjects, link: link, settles: true)
    }

    public func removeEvents(of decision: DecisionID, kind: String) {
        riskHistory.withLock { $0.events.removeEvents(of: decision, kind: kind) }
    }

    public func removeRecord(of subject: RiskSubject) {
        riskHistory.withLock { $0.subjects.remove(subject) }
    }

    public func withdrawApprovals(of account: AccountID, from time: Timestamp) {
        riskHistory.withLock { tables in
            for key in tables.linkKeys[.account(account)] ?? [] {
                guard let approvedAt = tables.links[key]?.approvedAt, approvedAt >= time else { continue }
                tables.links[key]?.approvedAt = nil
            }
        }
    }

    public func holds(of account: AccountID?, orFor requests: [Bytes32]) -> [RiskDecisionRecord] {
        decisions.withLock { $0.holds(of: account, orFor: requests) }
    }

    public func waitingDecisions(after last: DecisionID, limit: Int) -> [RiskDecisionRecord] {
        decisions.withLock { $0.waitingDecisions(after: last, limit: limit) }
    }

    public func positionOfDecisions(from time: Timestamp) -> Int64 {
        decisions.withLock { $0.positionOfDecisions(from: time) }
    }

    public func notes(on subjects: [RiskSubject]) -> [RiskNote] {
        riskHistory.withLock { tables in Set(subjects).flatMap(tables.notes.notes(on:)) }
    }

    public func notes(from source: Bytes32) -> [RiskNote] {
        riskHistory.withLock { $0.notes.notes { $0.source == source } }
    }

    public func insert(_ note: RiskNote) -> Bool {
        riskHistory.withLock { tables in
            guard tables.notes.held(as: note) == nil else { return false }
            tables.notes.set(note)
            return true
        }
    }

    public func remove(_ note: RiskNote) {
        riskHistory.withLock { $0.notes.remove(note) }
    }

    public func add(subjects: [RiskSubjectRecord], links: [RiskLinkRecord], notes: [RiskNote]) throws {
        try riskHistory.withLock { tables in
            try tables.requireRoom(for: links, capacity: capacity.links)
            try tables.see(subjects)
            for link in links { tables.insert(link) }
            for note in notes { tables.notes.set(note) }
        }
    }

    public func sweepRiskNotes(before time: Timestamp, limit: Int) -> Int {
        riskHistory.withLock { $0.notes.sweep(before: time, limit: limit) }
    }
}

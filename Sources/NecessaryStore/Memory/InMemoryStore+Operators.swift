import NecessaryCore

extension InMemoryStore: OperatorStore {
    public func sweepOperatorRecords(before time: Timestamp, limit: Int) -> Int {
        operators.withLock { $0.sweep(before: time, limit: limit) }
    }

    public func freeze(of account: AccountID) -> Timestamp? {
        installations.withLock { $0.freezes[account] }
    }

    public func setFreeze(since: Timestamp?, of account: AccountID) {
        installations.withLock { $0.freezes[account] = since }
    }

    public func decisions(of account: AccountID?, before last: DecisionID?, limit: Int) -> [RiskDecisionRecord] {
        decisions.withLock { $0.decisions(of: account, before: last, limit: limit) }
    }

    public func waitingCount(upTo limit: Int) -> Int {
        decisions.withLock { min($0.waiting.count, max(limit, 0)) }
    }

    public func heldPhones(at time: Timestamp, after last: (end: Timestamp, key: KeyThumbprint)?, limit: Int)
        -> [HeldPhone]
    {
        func place(of phone: HeldPhone) -> (Timestamp, String) { (phone.hold.endsAt, phone.installation.description) }
        let held = standings.withLock { table in
            table.values.compactMap { standing in
                standing.hold.map { HeldPhone(installation: standing.installation, hold: $0) }
            }
        }
        let wanted = held.filter { phone in
            if let last, place(of: phone) >= (last.end, last.key.description) { return false }
            guard phone.hold.endsAt > time, let record = installation(withThumbprint: phone.installation) else {
                return false
            }
            return !links(to: record.identity).isEmpty
        }
        return Array(wanted.sorted { place(of: $0) > place(of: $1) }.prefix(max(limit, 0)))
    }

    public func save(_ entry: TrailEntry) throws {
        try operators.withLock { tables in
            var row = tables.trail[entry.id] ?? tables.placing(entry)
            row.record.status = entry.status
            row.record.effects = entry.effects
            try tables.trail.set(row, for: entry.id, keepUntil: row.record.keepUntil)
        }
    }

    public func trail(_ selection: TrailSelection, before last: TrailEntryID?, limit: Int) -> [TrailEntry] {
        let table = operators.withLock { $0.trail }
        let end = last.map { table[$0]?.position ?? 0 } ?? .max
        return table.latest(limit, before: end) { entry in
            switch selection {
            case .all: true
            case .entry(let id): entry.id == id
            case .operatorName(let name): entry.operatorName.hasSameBytes(as: name)
            case .accountDigest(let digest): entry.accountDigest == digest
            case .untold: entry.status == .untold
            }
        }
    }

    public func insert(_ refusals: [RefusalRecord]) throws {
        try operators.withLock { tables in
            for refusal in refusals where tables.refusals[refusal.reference] == nil {
                // The oldest gives way, since support calls are about the latest.
                if tables.refusals.isFull { _ = tables.refusals.sweep(before: Timestamp(unixSeconds: .max), limit: 1) }
                let row = tables.placing(refusal)
                try tables.refusals.set(row, for: refusal.reference, keepUntil: refusal.keepUntil)
            }
        }
    }

    public func refusals(_ selection: RefusalSelection, limit: Int) -> [RefusalRecord] {
        operators.withLock { $0.refusals }.latest(limit) { refusal in
            switch selection {
            case .reference(let reference): refusal.reference == reference
            case .account(let account): refusal.account == account
            case .installation(let installation): refusal.installation == installation
            }
        }
    }

    public func eraseRefusals(of installation: InstallationID) {
        operators.withLock { $0.refusals.removeAll { $0.record.installation == installation } }
    }

    public func count(_ hit: RolloutHit, keepUntil: Timestamp) throws {
        try operators.withLock { tables in
            let customer = OperatorTables.Pair(first: hit.series, second: hit.account)
            let today = OperatorTables.Pair(first: hit.series, second: hit.day)
            let last = tables.lastHits[customer]
            if let last, last.day >= hit.day { return }

            var day = tables.days[today] ?? RolloutDay(series: hit.series, day: hit.day, customers: 0, returned: 0)
            day.customers += 1
            try tables.lastHits.set(hit, for: customer, keepUntil: keepUntil)
            try tables.days.set(day, for: today, keepUntil: keepUntil)
            if let last { tables.days.update(.init(first: hit.series, second: last.day)) { $0.returned += 1 } }
        }
    }

    public func rolloutDays(from start: Timestamp) -> [RolloutDay] {
        operators.withLock { $0.days.values.filter { $0.day >= start } }
    }

    public func rolloutHits(of account: AccountID) -> [RolloutHit] {
        operators.withLock { $0.lastHits.values.filter { $0.account == account } }
    }

    public func policy() -> PolicyRecord? {
        operators.withLock { $0.policy }
    }

    public func replacePolicy(_ policy: PolicyRecord, ifAtVersion version: Int64) -> Bool {
        operators.withLock { tables in
            let heldVersion = tables.policy?.version ?? 0
            guard heldVersion == version else { return false }
            tables.policy = policy
            return true
        }
    }

    public func keep(_ records: [Bytes32: String], of account: AccountID, until end: Timestamp) throws {
        try operators.withLock { tables in
            var hold = tables.legalHolds[account] ?? OperatorTables.LegalHold(end: end)
            hold.records.merge(records) { held, _ in held }
            hold.end = max(hold.end, end)
            guard !hold.records.isEmpty else { return }
            try tables.legalHolds.set(hold, for: account, keepUntil: hold.end)
        }
    }

    public func legalHold(on account: AccountID) -> Timestamp? {
        operators.withLock { $0.legalHolds[account]?.end }
    }

    public func keptRecords(of account: AccountID) -> [String] {
        operators.withLock { $0.legalHolds[account].map { Array($0.records.values) } ?? [] }
    }

    public func eraseKeptRecords(of account: AccountID) {
        operators.withLock { $0.legalHolds.remove(account) }
    }
}

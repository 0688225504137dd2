import NecessaryCore

/// Events with their indexes. When it is full, the one that expires first gives way.
struct RiskEventTable {
    private var rows: [Int64: RiskEventRecord] = [:]
    /// The latest of each subject, the earliest first. No read asks for more.
    private var latest: [RiskSubject: [Int64]] = [:]
    private var expiries: Timeline<Int64> = Timeline()
    private var lastNumber: Int64 = 0

    func events(of subject: RiskSubject, limit: Int) -> [RiskEventRecord] {
        latest[subject]?.suffix(max(limit, 0)).reversed().compactMap { rows[$0] } ?? []
    }

    mutating func append(_ event: RiskEventRecord, capacity: Int) {
        if rows.count >= capacity, let first = expiries.earliest() { remove(first) }
        lastNumber += 1
        rows[lastNumber] = event
        expiries.insert(lastNumber, at: event.keepUntil)
        for subject in event.subjects {
            var numbers = latest.removeValue(forKey: subject) ?? []
            numbers.insert(
                lastNumber, at: numbers.lastIndex { rows[$0]?.time ?? event.time <= event.time }.map { $0 + 1 } ?? 0)
            if numbers.count > 100 { numbers.removeFirst() }
            latest[subject] = numbers
        }
    }

    mutating func sweep(before time: Timestamp, limit: Int) -> Int {
        var removed = 0
        while removed < limit, let number = expiries.firstKey(before: time) {
            remove(number)
            removed += 1
        }
        return removed
    }

    mutating func erase(_ account: AccountID) {
        for number in rows.filter({ $0.value.account == account }).keys { remove(number) }
    }

    /// Takes an installation out of its events, and returns them as they were.
    mutating func erase(_ installation: KeyThumbprint) -> [RiskEventRecord] {
        rows.filter { $0.value.installation == installation }.map { number, event in
            guard let account = event.account else {
                remove(number)
                return event
            }
            for subject in event.subjects where subject != .account(account) { latest.remove(number, under: subject) }
            rows[number]?.installation = nil
            rows[number]?.phone = nil
            rows[number]?.address = nil
            return event
        }
    }

    /// Those of `subjects` that no event names. The index cannot tell, since it has only each subject's latest.
    func unnamed(among subjects: Set<RiskSubject>) -> Set<RiskSubject> {
        subjects.subtracting(rows.values.lazy.flatMap(\.subjects))
    }

    private mutating func remove(_ number: Int64) {
        guard let event = rows.removeValue(forKey: number) else { return }
        expiries.remove(number, at: event.keepUntil)
        for subject in event.subjects { latest.remove(number, under: subject) }
    }
}

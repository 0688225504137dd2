/// All that the store holds which bears on one action. Its size is bounded, however long the history is.
struct HistoryReading {
    var notes: [RiskNote] = []
    var histories: [RiskSubject: SubjectHistory] = [:]
    var links: [RiskSubject: [RiskLinkRecord]] = [:]
    var records: [RiskSubject: RiskSubjectRecord] = [:]
    /// The account's live holds and the action's own, the latest first.
    var holds: [RiskDecisionRecord] = []
    /// The account's payouts before the last day, the latest first.
    var earlierPayouts: ArraySlice<RiskEventRecord> = []
    /// Every customer's payouts to a payee with fraud, of those that are old enough to count as undisputed.
    var maturedPayouts: [RiskEventRecord] = []
    var payee: PayeeStanding = PayeeStanding()

    func history(of subject: RiskSubject?) -> SubjectHistory { subject.flatMap { histories[$0] } ?? SubjectHistory() }
    func links(of subject: RiskSubject?) -> [RiskLinkRecord] { subject.flatMap { links[$0] } ?? [] }
    func firstSeen(_ subject: RiskSubject?) -> Timestamp? { subject.flatMap { records[$0] }?.firstSeenAt }

    func isMarked(_ subject: RiskSubject?) -> Bool {
        subject.flatMap { records[$0] }?.markedAt != nil || !notes.all(.mark, on: subject).isEmpty
    }
}

extension RiskEventRecord {
    var accountSubject: RiskSubject? { account.map(RiskSubject.account) }
    var installationSubject: RiskSubject? { installation.map(RiskSubject.installation) }
    var phoneSubject: RiskSubject? { phone.map(RiskSubject.phone) }
    var addressSubject: RiskSubject? { address.map(RiskSubject.address) }
}

extension RiskEngine {
    static let linksRead: Int = 100
    private static let day: Int = 86_400

    /// Reads the history, with the ages of some `others` and the holds under some `names`.
    ///
    /// Only a busy subject, a payee with fraud, or another payee of the last day makes it go back to the store.
    func readHistory(for action: RiskEventRecord, agesOf others: [RiskSubject], holdsNamed names: [Bytes32])
        async throws -> HistoryReading
    {
        let subjects = action.subjects
        let payee = action.payee.map { [$0] } ?? []
        var queries = subjects.map { RiskEventQuery(.subject($0), limit: SubjectHistory.eventsRead) }
        if let shared = action.sharedPayee {
            let kind = RiskEvent.Kind.confirmedFraud.rawValue
            queries.append(RiskEventQuery(.sharedPayee(shared), kind: kind, limit: SubjectHistory.eventsRead))
        }
        let found = try await history(
            for: HistoryQuery(
                notes: subjects + payee, events: (queries, action.time), links: (subjects, Self.linksRead),
                records: subjects + payee + others, holds: names.isEmpty ? nil : (action.account, names)))

        var reading = HistoryReading()
        reading.notes = found.notes
        reading.holds = found.holds
        reading.links = Dictionary(uniqueKeysWithValues: zip(subjects, found.links))
        reading.histories = Dictionary(uniqueKeysWithValues: zip(subjects, found.events.map(SubjectHistory.init)))

        let frauds = found.events.dropFirst(subjects.count).first ?? []
        try await readFurther(for: action, hasFraud: !frauds.isEmpty, into: &reading)
        reading.payee = try await standing(by: frauds, and: reading.maturedPayouts, at: action.time)
        for subject in subjects { reading.histories[subject]?.leaveOut(action) }
        for record in try await found.records + recordsOfOtherPayees(than: action, in: reading) {
            reading.records[record.subject] = record
        }
        return reading
    }

    private func history(for query: HistoryQuery) async throws -> HistoryRecords {
        guard let combining = combiningStore(of: store, ledger) else {
            return try await HistoryRecords(for: query, from: store, ledger)
        }
        return try await combining.history(for: query)
    }

    /// The records of whomever else the account has paid in the last day.
    private func recordsOfOtherPayees(than action: RiskEventRecord, in reading: HistoryReading) async throws
        -> [RiskSubjectRecord]
    {
        guard let payee = action.payee else { return [] }
        let start = action.time.adding(seconds: -Self.day)
        let payouts = reading.history(of: action.accountSubject)[.payout].prefix { $0.time > start }
        let others = Set(payouts.compactMap(\.payee).prefix(Self.linksRead)).subtracting([payee])
        return others.isEmpty ? [] : try await store.records(of: Array(others))
    }

    /// The payee's standing, without the payouts of marked accounts, which vouch for no payee.
    private func standing(by frauds: [RiskEventRecord], and payouts: [RiskEventRecord], at time: Timestamp) async throws
        -> PayeeStanding
    {
        let marked = try await marked(among: Array(Set(payouts.compactMap(\.accountSubject))))
        return PayeeStanding(
            frauds: frauds, payouts: payouts.filter { $0.accountSubject.map(marked.contains) != true },
            matured: time.adding(seconds: -settings.disputeSeconds))
    }

    /// Reads whatever more the first read shows to be needed.
    private func readFurther(for action: RiskEventRecord, hasFraud: Bool, into reading: inout HistoryReading)
        async throws
    {
        var reads: [(query: RiskEventQuery, keep: (inout HistoryReading, [RiskEventRecord]) -> Void)] = []
        let summed = RiskEvent.Kind(rawValue: action.kind)
        let spans: [(RiskSubject?, RiskEvent.Kind, days: Int)] = [
            (action.amount == nil ? nil : action.accountSubject, summed, 3),
            (summed == .payout ? action.accountSubject : nil, .incomingPayment, 30),
            (action.installationSubject, .wrongPassword, 1), (action.phoneSubject, .wrongPassword, 1),
        ]
        for case (let subject?, let kind, let days) in spans {
            let start = action.time.adding(seconds: -days * Self.day)
            guard reading.history(of: subject).isShort(of: kind, from: start) else { continue }
            let query = RiskEventQuery(
                .subject(subject), kind: kind.rawValue, from: start, limit: SubjectHistory.mostEventsRead)
            reads.append((query, { $0.histories[subject]?.deepen(kind, with: $1) }))
        }

        let payout = RiskEvent.Kind.payout.rawValue
        let limit = SubjectHistory.eventsRead
        let yesterday = action.time.adding(seconds: -Self.day)
        let payouts = reading.history(of: action.accountSubject)[.payout]
        reading.earlierPayouts = payouts.drop { $0.time > yesterday }
        if let account = action.accountSubject, payouts.count >= limit, reading.earlierPayouts.count < limit / 2 {
            let query = RiskEventQuery(.subject(account), kind: payout, through: yesterday, limit: limit)
            reads.append((query, { $0.earlierPayouts = $1[...] }))
        }
        if let shared = action.sharedPayee, hasFraud {
            let matured = action.time.adding(seconds: -settings.disputeSeconds)
            let query = RiskEventQuery(.sharedPayee(shared), kind: payout, through: matured, limit: limit)
            reads.append((query, { $0.maturedPayouts = $1 }))
        }

        guard !reads.isEmpty else { return }
        for (read, events) in zip(reads, try await ledger.events(matching: reads.map(\.query), at: action.time)) {
            read.keep(&reading, events)
        }
    }
}

import NecessaryCore
import NecessaryStore

// Each method is one statement, made of those that the single steps send.
extension SQLStore: CombiningStore {
    /// Only PostgreSQL gains by combining steps, since a call to SQLite crosses no network.
    package var combinesSteps: Bool { database.schema.dialect == .postgres }

    package func records(for query: RecordQuery) async throws -> KnownRecords {
        var read = JointRead<KnownRecords>()
        if let id = query.challenge {
            read.add(.challenge(id)) { $0.challenges[id] = .some($1.first) }
        }
        if let id = query.report {
            read.add(.report(id)) { $0.reports[id] = .some($1.first) }
        }
        if let key = query.standing {
            read.add(.standing(of: key)) { $0.standings[key] = .some($1.first) }
        }
        if let account = query.pin {
            read.add(.pin(of: account)) { $0.pins[account] = .some($1.first) }
        }
        for counter in query.counters {
            read.add(.count(counter)) { $0.counts[counter] = $1.first ?? 0 }
        }
        if let key = query.trust {
            read.add(.trust(of: key)) { $0.trusts[key] = .some($1.first) }
            // The application's ID is the second part of a trust's text.
            read.add(.application(ofTrust(key, "split_part(trust, ':', 2)"), history: "'[]'")) { known, found in
                for application in found { known.applications[application.id] = application }
            }
            read.add(.appAttestKey(ofTrust(key, "app_attest_key_id"))) { known, found in
                for key in found { known.appAttestKeys[key.id] = key }
            }
        }
        var known = KnownRecords(from: self)
        try await read.read(from: database, into: &known)
        return known
    }

    package func history(for query: HistoryQuery) async throws -> HistoryRecords {
        var read = JointRead<HistoryRecords>()
        read.add(.events(matching: query.events.queries, at: query.events.now)) {
            $0.events = $1.grouped(inLists: query.events.queries.count)
        }
        read.add(.notes(on: query.notes)) { $0.notes = $1 }
        read.add(.links(of: query.links.subjects, limit: query.links.limit)) {
            $0.links = $1.grouped(inLists: query.links.subjects.count)
        }
        read.add(.records(of: query.records)) { $0.records = $1 }
        if let holds = query.holds {
            read.add(.holds(of: holds.account, orFor: holds.requests)) { $0.holds = $1 }
        }
        var records = HistoryRecords()
        try await read.read(from: database, into: &records)
        return records
    }

    package func raise(_ counter: CounterKey, ifBelow ceiling: Int, then write: CountedWrite) async throws
        -> CountedWrite.Outcome
    {
        var steps = Steps(for: .postgres)
        steps.add("counted", counter.raising(ifBelow: ceiling))
        let isCounted = SQL.didWrite("counted")
        switch write {
        case .challenge(let challenge, _):
            steps.add("written", "\(sql: challenge.insert(if: isCounted)) RETURNING 1")
        case .pin(let pin, let version, _):
            steps.add("written", pin.replacement(ofVersion: version, if: isCounted))
        case .event(let event, let subjects, _):
            if !subjects.isEmpty { steps.add("seen", subjects.upsert(if: isCounted)) }
            steps.add("written", "\(sql: event.insert(if: isCounted)) RETURNING 1")
        }
        return try await outcome(of: steps, "counted", "written", among: (.atLimit, .lostWrite, .written))
    }

    package func file(_ filing: ReportFiling) async throws -> ReportFiling.Outcome {
        var steps = Steps(for: .postgres)
        steps.add("used", ScanChallengeRecord.using(filing.challenge))
        let change = filing.standing.map { $0.next.replacement(ofVersion: $0.expectedVersion, if: .didWrite("used")) }
        steps.add("ready", change ?? "SELECT FROM used")
        steps.add("room", "\(sql: filing.report.makingRoom) AND \(sql: .didWrite("ready"))")
        steps.add("filed", filing.report.insert(if: .didWrite("ready")))
        return try await outcome(of: steps, "used", "ready", among: (.challengeWasUsed, .standingHadChanged, .filed))
    }

    /// Takes the steps, and says by two of them how far they got.
    private func outcome<Outcome>(
        of steps: Steps, _ first: SQL, _ second: SQL, among outcomes: (neither: Outcome, first: Outcome, both: Outcome)
    ) async throws -> Outcome {
        let select: SQL = "SELECT (SELECT count(*) FROM \(sql: second)) FROM \(sql: first)"
        let hasSecond: [Bool] = try await database.run(steps.ending(in: select)).readingRows { try $0.next() }
        guard let hasBoth = hasSecond.first else { return outcomes.neither }
        return hasBoth ? outcomes.both : outcomes.first
    }

    private func ofTrust(_ key: KeyThumbprint, _ expression: SQL) -> SQL {
        "(SELECT \(sql: expression) FROM \(table: "installation_trusts") WHERE thumbprint = \(key))"
    }
}

/// Numbers that are added in the narrowest span that they fall in, and so count in every wider one.
struct SpanTotals {
    private var narrowest: [Int64] = [0, 0, 0, 0]

    var isZero: Bool { narrowest.allSatisfy { $0 == 0 } }

    /// The total for each span.
    var totals: [Int64] {
        var total: Int64 = 0
        return narrowest.map { number in
            total = total.adding(amount: number)
            return total
        }
    }

    mutating func add(_ number: Int64?, in span: RiskActivity.Span) {
        narrowest[span.rawValue] = narrowest[span.rawValue].adding(amount: number)
    }

    mutating func add(_ other: SpanTotals) {
        for span in RiskActivity.Span.allCases { add(other.narrowest[span.rawValue], in: span) }
    }
}

/// Counts the different parties to one subject's events.
struct PartyCounts {
    /// When each party was last seen.
    private struct Sightings<Name: Hashable> {
        var latest: [Name: Timestamp] = [:]

        /// Notes the party of each event. Most repeat the party of the one before, and are passed over without a hash.
        mutating func add(_ events: ArraySlice<RiskEventRecord>, _ name: (borrowing RiskEventRecord) -> Name?) {
            var previous: Name?
            for index in events.indices {
                guard let name = name(events[index]), name != previous else { continue }
                previous = name
                latest[name] = max(latest[name] ?? events[index].time, events[index].time)
            }
        }
    }

    private let now: Timestamp
    private var accounts: Sightings<AccountID> = Sightings()
    private var installations: Sightings<KeyThumbprint> = Sightings()
    private var phones: Sightings<Bytes32> = Sightings()
    private var addresses: Sightings<Bytes32> = Sightings()
    private var senders: Sightings<Bytes32> = Sightings()
    private var guessed: Sightings<AccountID> = Sightings()
    private var newcomers: Sightings<AccountID> = Sightings()
    private var cutOffs: [RiskActivity.Party: Timestamp] = [:]

    init(at now: Timestamp) {
        self.now = now
    }

    mutating func add(_ events: ArraySlice<RiskEventRecord>, of kind: RiskEvent.Kind, isOwn: Bool, cutOff: Timestamp?) {
        accounts.add(events) { $0.account }
        if isOwn {
            installations.add(events) { $0.installation }
            phones.add(events) { $0.phone }
            addresses.add(events) { $0.address }
        }
        if kind == .signUp || kind == .bonusClaim { newcomers.add(events) { $0.account } }
        if kind == .incomingPayment {
            senders.add(events) { $0.counterparty }
            cutOffs[.senders] = cutOff
        }
        if kind == .wrongPassword {
            guessed.add(events) { $0.account }
            cutOffs[.accountsGuessed] = cutOff
        }
    }

    func totals(withRegulars: Bool) -> [(RiskActivity.Party, SpanTotals)] {
        let regulars = accounts.latest.filter {
            withRegulars && newcomers.latest[$0.key] == nil && guessed.latest[$0.key] == nil
        }
        return [
            totals(of: .accounts, accounts.latest.values), totals(of: .installations, installations.latest.values),
            totals(of: .phones, phones.latest.values), totals(of: .addresses, addresses.latest.values),
            totals(of: .senders, senders.latest.values), totals(of: .accountsGuessed, guessed.latest.values),
            totals(of: .regulars, regulars.values),
        ]
    }

    private func totals(of party: RiskActivity.Party, _ times: some Sequence<Timestamp>) -> (
        RiskActivity.Party, SpanTotals
    ) {
        var totals = SpanTotals()
        for time in times { totals.add(1, in: RiskActivity.Span(ageSeconds: now.seconds(since: time))) }
        // Each event that was not read may have had a party of its own.
        if let cutOff = cutOffs[party] {
            totals.add(
                Int64(SubjectHistory.mostEventsRead), in: RiskActivity.Span(ageSeconds: now.seconds(since: cutOff)))
        }
        return (party, totals)
    }
}

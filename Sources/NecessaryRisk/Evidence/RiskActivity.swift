/// What one account, installation, phone or address has done.
///
/// Each kind of event is read apart, its latest 100 or more, so no kind can push out another.
public struct RiskActivity: Equatable, Sendable {
    /// How far back a count goes.
    @nonexhaustive public enum Span: Int, Sendable, CaseIterable {
        /// The last 60 seconds.
        case minute
        /// The last 60 minutes.
        case hour
        /// The last 24 hours.
        case day
        /// As far back as the events that were read: the latest 100 or more of each kind.
        case recently

        init(ageSeconds age: Int64) {
            self =
                switch age {
                case ..<60: .minute
                case ..<3600: .hour
                case ..<86_400: .day
                default: .recently
                }
        }
    }

    /// A kind of party to events, of which ``RiskActivity/distinct(_:in:)`` counts the different ones.
    public struct Party: Hashable, Sendable {
        let name: String

        /// The accounts that the events name.
        public static let accounts: Self = Self(name: "#accounts")
        /// The installations that the events came from.
        public static let installations: Self = Self(name: "#installations")
        /// The phones that the events came from, by their reinstall hints.
        public static let phones: Self = Self(name: "#phones")
        /// The network addresses that the events came from.
        public static let addresses: Self = Self(name: "#addresses")
        /// The senders of incoming payments.
        public static let senders: Self = Self(name: "#senders")
        /// The accounts for which a wrong password was tried.
        public static let accountsGuessed: Self = Self(name: "#accounts_guessed")
        /// The accounts that were used at an address, and neither opened, given a bonus nor guessed at there.
        public static let regulars: Self = Self(name: "#regulars")
    }

    private static let everyKind: String = "#events"

    /// How long ago the account, installation, phone or address was first seen, or `nil` if it never was.
    public private(set) var ageSeconds: Int64?
    /// How many of the gaps between the latest 20 events of the action's kind are all but the same.
    ///
    /// People are irregular, so a high number suggests a script.
    public private(set) var evenGaps: Int = 0
    /// The counts by kind or party, each with a number for each span.
    private var counts: [String: [Int64]] = [:]
    private var sums: [String: [Int64]] = [:]

    init() {}

    init(_ history: SubjectHistory, of subject: RiskSubject, firstSeenAt: Timestamp?, action: RiskEventRecord) {
        let now = action.time
        ageSeconds = firstSeenAt.map { max(now.seconds(since: $0), 0) }
        let isAccount = if case .account = subject { true } else { false }
        var parties = PartyCounts(at: now)
        var all = SpanTotals()
        for (kind, events) in history.kinds where !events.isEmpty {
            var count = SpanTotals()
            var sum = SpanTotals()
            for index in events.indices {
                let span = Span(ageSeconds: now.seconds(since: events[index].time))
                count.add(1, in: span)
                sum.add(events[index].amount, in: span)
            }
            // What was not read may be any amount.
            if let cutOff = history.cutOffs[kind] { sum.add(.max, in: Span(ageSeconds: now.seconds(since: cutOff))) }
            counts[kind.rawValue] = count.totals
            sums[kind.rawValue] = sum.isZero ? nil : sum.totals

            let isOwn = !(isAccount && kind.isStrangers)
            if isOwn { all.add(count) }
            parties.add(events, of: kind, isOwn: isOwn, cutOff: history.cutOffs[kind])
        }
        if !all.isZero { counts[Self.everyKind] = all.totals }
        let isAddress = if case .address = subject { true } else { false }
        for (party, totals) in parties.totals(withRegulars: isAddress) where !totals.isZero {
            counts[party.name] = totals.totals
        }
        evenGaps = Self.evenGaps(between: history[RiskEvent.Kind(rawValue: action.kind)])
    }

    /// How many events of one kind there were. An action counts from when it is allowed.
    public func count(of kind: RiskEvent.Kind, in span: Span) -> Int { count(kind.rawValue, in: span) }
    /// The sum of the amounts of one kind of event. It is `Int64.max` if the span has too many to read.
    public func sum(of kind: RiskEvent.Kind, in span: Span) -> Int64 { sums[kind.rawValue]?[span.rawValue] ?? 0 }
    /// How many different parties of one kind took part.
    ///
    /// An account's installations, phones and addresses are only those of its own events.
    public func distinct(_ party: Party, in span: Span) -> Int { count(party.name, in: span) }
    /// How many events of every kind there were. For an account, that leaves out what strangers can cause.
    public func events(in span: Span) -> Int { count(Self.everyKind, in: span) }

    /// Counts events of which only the number is left.
    mutating func add(erased number: Int64, of kind: RiskEvent.Kind) {
        guard number > 0 else { return }
        var totals = counts[kind.rawValue] ?? SpanTotals().totals
        totals[Span.recently.rawValue] = totals[Span.recently.rawValue].adding(amount: number)
        counts[kind.rawValue] = totals
    }

    private func count(_ name: String, in span: Span) -> Int { Int(clamping: counts[name]?[span.rawValue] ?? 0) }

    /// Counts the even gaps between past events. The action itself is left out: one that is stopped leaves no event,
    /// and the longer gap would let the next through.
    private static func evenGaps(between events: ArraySlice<RiskEventRecord>) -> Int {
        let times = events.prefix(20).map(\.time)
        let gaps = zip(times, times.dropFirst()).map { max($0.seconds(since: $1), 0) }.sorted()
        guard gaps.count >= 3, case let middle = gaps[gaps.count / 2] else { return 0 }
        return gaps.count { abs($0 - middle) <= min(max(middle / 50, 1), 30) }
    }
}

extension RiskActivity {
    var json: JSONValue {
        func object(_ numbers: [String: [Int64]]) -> JSONValue {
            .object(JSONObject(uniqueMembers: numbers.map { ($0.key, .array($0.value.map(JSONValue.integer))) }))
        }
        var json: JSONValue = ["even_gaps": .integer(Int64(evenGaps)), "counts": object(counts), "sums": object(sums)]
        json["age"] = ageSeconds.map(JSONValue.integer)
        return json
    }

    init(json: JSONValue?) {
        func numbers(_ name: String) -> [String: [Int64]] {
            var numbers: [String: [Int64]] = [:]
            for (key, list) in json?[name]?.object?.members ?? [] where list.array?.count == Span.allCases.count {
                numbers[key] = list.elements(as: \.integer)
            }
            return numbers
        }
        ageSeconds = json?["age"]?.integer
        evenGaps = Int(clamping: json?["even_gaps"]?.integer ?? 0)
        counts = numbers("counts")
        sums = numbers("sums")
        // The first release counted no regulars, without which a carrier's address would look like a farm's.
        if json?["sums"] == nil, counts[Party.accounts.name] != nil {
            counts[Party.regulars.name] = Span.allCases.map { span in
                Int64(max(distinct(.accounts, in: span) - count(of: .signUp, in: span), 0))
            }
        }
    }
}

/// What one account, installation, phone or address has done, counted over its latest 100 events.
public struct RiskActivity: Equatable, Sendable {
    /// How far back a count goes.
    @nonexhaustive public enum Span: Int, Sendable, CaseIterable {
        case minute, hour, day
        /// All of those events.
        case recently
    }

    /// Something of which different ones are counted.
    public struct Party: Hashable, Sendable {
        let name: String

        public static let accounts: Self = Self(name: "#accounts")
        public static let installations: Self = Self(name: "#installations")
        public static let phones: Self = Self(name: "#phones")
        public static let addresses: Self = Self(name: "#addresses")
        /// Of incoming payments.
        public static let senders: Self = Self(name: "#senders")
        /// Accounts for which a wrong password was tried.
        public static let accountsGuessed: Self = Self(name: "#accounts_guessed")
    }

    static let eventsRead: Int = 100
    private static let everyKind: String = "#events"

    /// `nil` if it has never been seen.
    public private(set) var ageSeconds: Int64?
    /// Of the gaps between its latest events of the action's kind, how many are all but the same. People are irregular.
    public private(set) var evenGaps: Int = 0
    /// A count for each span.
    private var counts: [String: [Int]] = [:]

    init() {}

    /// `events` are the latest first.
    init(_ events: [RiskEventRecord], firstSeenAt: Timestamp?, action: RiskEventRecord) {
        ageSeconds = firstSeenAt.map { max(action.time.seconds(since: $0), 0) }
        var seen: Set<Sighting> = []
        for event in events {
            let age = action.time.seconds(since: event.time)
            let narrowest = age < 60 ? 0 : age < 3600 ? 1 : age < 86_400 ? 2 : 3
            func count(_ name: String) { counts[name, default: [0, 0, 0, 0]][narrowest] += 1 }
            func count(_ party: Party, _ subject: RiskSubject?) {
                if let subject, seen.insert(Sighting(party: party, subject: subject)).inserted { count(party.name) }
            }
            count(Self.everyKind)
            count(event.kind)
            count(.accounts, event.account.map(RiskSubject.account))
            count(.installations, event.installation.map(RiskSubject.installation))
            count(.phones, event.phone.map(RiskSubject.phone))
            count(.addresses, event.address.map(RiskSubject.address))
            if event.kind == RiskEvent.Kind.incomingPayment.rawValue {
                count(.senders, event.counterparty.map(RiskSubject.payee))
            }
            if event.kind == RiskEvent.Kind.wrongPassword.rawValue {
                count(.accountsGuessed, event.account.map(RiskSubject.account))
            }
        }
        counts = counts.mapValues { [$0[0], $0[0] + $0[1], $0[0] + $0[1] + $0[2], $0[0] + $0[1] + $0[2] + $0[3]] }

        // Without the action itself: one that is stopped leaves no event, and the longer gap would let the next through.
        let times = events.filter { $0.kind == action.kind }.prefix(20).map(\.time)
        let gaps = zip(times, times.dropFirst()).map { max($0.seconds(since: $1), 0) }.sorted()
        guard gaps.count >= 3, case let middle = gaps[gaps.count / 2] else { return }
        evenGaps = gaps.count { abs($0 - middle) <= min(max(middle / 50, 1), 30) }
    }

    /// How many events of one kind there were.
    public func count(of kind: RiskEvent.Kind, in span: Span) -> Int { counts[kind.rawValue]?[span.rawValue] ?? 0 }
    /// How many different ones took part.
    public func distinct(_ party: Party, in span: Span) -> Int { counts[party.name]?[span.rawValue] ?? 0 }
    /// At 100, every count for the span is only a lower bound.
    public func events(in span: Span) -> Int { counts[Self.everyKind]?[span.rawValue] ?? 0 }

    var json: JSONValue {
        var json: JSONValue = ["even_gaps": .integer(Int64(evenGaps))]
        json["age"] = ageSeconds.map(JSONValue.integer)
        json["counts"] = .object(
            JSONObject(uniqueMembers: counts.map { ($0.key, .array($0.value.map { .integer(Int64($0)) })) }))
        return json
    }

    init(json: JSONValue?) {
        ageSeconds = json?["age"]?.integer
        evenGaps = Int(clamping: json?["even_gaps"]?.integer ?? 0)
        for (name, list) in json?["counts"]?.object?.members ?? [] {
            if let list = list.array, list.count == Span.allCases.count {
                counts[name] = list.map { Int(clamping: $0.integer ?? 0) }
            }
        }
    }

    private struct Sighting: Hashable {
        let party: Party
        let subject: RiskSubject
    }
}

/// The latest events of one subject, kind by kind.
struct SubjectHistory {
    /// How many events of each kind are read for every decision.
    static let eventsRead: Int = 100
    /// How many are read of a kind whose sum or whose parties matter, if the first read did not reach back far enough.
    static let mostEventsRead: Int = 2000

    /// The events of each kind, the latest first.
    private(set) var kinds: [RiskEvent.Kind: ArraySlice<RiskEventRecord>] = [:]
    /// For each kind of which even the larger read left some out: the time of the earliest that it has.
    private(set) var cutOffs: [RiskEvent.Kind: Timestamp] = [:]

    init(_ events: [RiskEventRecord] = []) {
        var rest = events[...]
        while let kind = rest.first?.kind {
            let run = rest.prefix { $0.kind == kind }
            kinds[RiskEvent.Kind(rawValue: kind)] = run
            rest = rest[run.endIndex...]
        }
    }

    subscript(kind: RiskEvent.Kind) -> ArraySlice<RiskEventRecord> { kinds[kind] ?? [] }

    /// Whether there may be more events of this kind from `start` on than were read.
    func isShort(of kind: RiskEvent.Kind, from start: Timestamp) -> Bool {
        self[kind].count >= Self.eventsRead && self[kind].last.map { $0.time >= start } == true
    }

    mutating func deepen(_ kind: RiskEvent.Kind, with events: [RiskEventRecord]) {
        kinds[kind] = events[...]
        if events.count >= Self.mostEventsRead { cutOffs[kind] = events.last?.time }
    }

    /// Drops the pending event of this same request, so that one which is decided again does not count against itself.
    mutating func leaveOut(_ action: RiskEventRecord) {
        let kind = RiskEvent.Kind(rawValue: action.kind)
        guard let request = action.pendingFor, let index = self[kind].firstIndex(where: { $0.pendingFor == request })
        else { return }
        kinds[kind]?.remove(at: index)
    }
}

extension Int64 {
    /// Adds an amount. The sum stops at `Int64.max`, and no amount lowers it.
    func adding(amount: Int64?) -> Int64 {
        let (sum, overflowed) = addingReportingOverflow(Swift.max(amount ?? 0, 0))
        return overflowed ? .max : sum
    }
}

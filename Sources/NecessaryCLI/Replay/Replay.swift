import NecessaryRisk
import NecessaryTesting

/// Plays a team's history through a real engine. The history stays as it was: what a rule would have stopped still
/// happens.
struct Replay {
    private static let day: Int = 86_400

    let engine: RiskEngine
    /// The actions before `enforceFrom`, with the outcomes that were known by then.
    private var before: RuleReport?
    private(set) var rules: [RiskRule]
    private(set) var tally: ReplayTally
    /// The measured actions, if they are kept for charts.
    private(set) var measured: RuleReport?
    private(set) var calibratedOn: Int = 0
    private(set) var proposed: [String: Double] = [:]
    /// Kinds that no standard rule reads, which may be misspelt.
    private(set) var otherKinds: Set<String> = []

    private let enforceFrom: Timestamp?
    private let budget: RiskBudget
    private let disputeSeconds: Int
    private let clock: ManualClock = ManualClock()
    private var accounts: Set<AccountID> = []
    /// The frauds that the engine has yet to learn of, each with the time at which it will, the earliest first.
    private var outcomes: ArraySlice<(time: Timestamp, id: DecisionID)> = []
    private var nextSweep: Timestamp = Timestamp(unixSeconds: .min)

    init(limits: [String: Double], enforceFrom: Timestamp?, budget: RiskBudget, keepsCharts: Bool) throws {
        var settings = RiskSettings()
        settings.clock = clock
        // The rules are applied here, so that the engine places no hold.
        settings.rules = []
        var capacity = InMemoryStore.Capacity()
        capacity.riskEvents = .max
        capacity.riskSubjects = .max
        capacity.riskDecisions = .max
        capacity.links = .max
        engine = try RiskEngine(keys: .generate(), store: InMemoryStore(capacity: capacity), settings: settings)

        rules = try RiskRule.standard.limited(to: limits).enforcing(RiskRule.standard.map(\.name))
        tally = ReplayTally(rules: rules.count)
        self.enforceFrom = enforceFrom
        self.budget = budget
        disputeSeconds = settings.disputeSeconds
        if let enforceFrom { before = RuleReport(rules, matured: enforceFrom.adding(seconds: -disputeSeconds)) }
        if keepsCharts { measured = RuleReport(rules, matured: clock.now) }
    }

    mutating func play(_ line: HistoryLine) async throws {
        try await advance(to: line.time)
        if accounts.insert(line.account).inserted, line.event.kind != .signUp {
            try await engine.importAccount(line.account, openedAt: line.openedAt)
        }
        if !line.event.kind.isStandard, otherKinds.count < 20 { otherKinds.insert(line.event.kind.rawValue) }
        let context = try line.context
        let id = line.event.kind.isAction ? try await decide(line, in: context) : nil
        try await engine.record(line.event, by: context, allowedBy: id, through: nil)
    }

    /// Ends the calibration, unless it has ended.
    mutating func calibrate() throws {
        guard let report = before else { return }
        before = nil
        calibratedOn = report.decisions
        proposed = try report.proposedLimits(within: budget)
        rules = rules.limited(to: proposed)
        if measured != nil { measured = RuleReport(rules, matured: clock.now) }
    }

    private mutating func advance(to time: Timestamp) async throws {
        clock.now = time
        while let outcome = outcomes.first, outcome.time <= time {
            try await engine.recordOutcome(.fraud, of: outcome.id)
            outcomes.removeFirst()
        }
        if let enforceFrom, time >= enforceFrom { try calibrate() }
        guard time >= nextSweep else { return }
        try await engine.sweep()
        nextSweep = time.adding(seconds: Self.day)
    }

    private mutating func decide(_ line: HistoryLine, in context: RiskContext) async throws -> DecisionID? {
        let isFraud = line.outcome == .fraud
        let knownAt = line.outcomeTime ?? line.time.adding(seconds: disputeSeconds)
        let (evidence, id) = try await engine.evidence(onPast: line.event, by: context, isKept: isFraud)
        if let id {
            let lastEarlier = outcomes.lastIndex { $0.time <= knownAt }
            let place = lastEarlier.map { $0 + 1 } ?? outcomes.startIndex
            outcomes.insert((knownAt, id), at: place)
        }
        if before != nil, let enforceFrom {
            before?.add(evidence, at: line.time, outcome: knownAt <= enforceFrom ? line.outcome : nil)
        } else {
            tally.add(evidence, under: rules, isFraud: isFraud)
            measured?.add(evidence, at: line.time, outcome: isFraud ? .fraud : .honest)
        }
        return id
    }
}

extension HistoryLine {
    /// The line's context for the engine. A phone without an installation is taken to have had one. Any text will do
    /// for either, and for an address.
    fileprivate var context: RiskContext {
        get throws {
            var context = RiskContext(account: account, clientAddress: try address.map(Self.ipAddress))
            if let name = installation ?? phone {
                let digest = try Bytes32(sha256Of: name)
                context.installation = InstallationIdentity(
                    id: InstallationID(high: 0, low: 0), thumbprint: KeyThumbprint(digest: digest))
            }
            context.phone = try phone.map(Bytes32.init(sha256Of:))
            return context
        }
    }

    /// The text itself if it is an IP address, and otherwise a private IPv6 network that is made from its digest.
    private static func ipAddress(for text: String) throws -> String {
        guard (try? ClientAddress.network(of: text)) == nil else { return text }
        let bytes = try [0xFD] + Bytes32(sha256Of: text).bytes.prefix(7)
        let groups = stride(from: 0, to: 8, by: 2).map { Hex.encode(Array(bytes[$0...$0 + 1])) }
        return groups.joined(separator: ":") + "::"
    }
}

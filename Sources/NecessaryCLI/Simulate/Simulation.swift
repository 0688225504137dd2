import NecessaryRisk
import NecessaryTesting

/// Plays a population through a real engine, and counts how each attempt was answered.
struct Simulation {
    struct Tally {
        var attempts: Int = 0
        /// Asked for a second factor or a trusted phone.
        var challenged: Int = 0
        /// Held or blocked.
        var held: Int = 0

        func share(_ count: Int) -> Double { Double(count) / Double(max(attempts, 1)) }
    }

    private static let start: Timestamp = Timestamp(unixSeconds: 1_800_000_000)

    let engine: RiskEngine
    /// The honest are under `nil`.
    private(set) var tallies: [FraudPattern?: Tally] = [:]
    private let store: InMemoryStore
    private let clock: ManualClock = ManualClock()

    init(rules: [RiskRule]) throws {
        var (settings, capacity) = (RiskSettings(), InMemoryStore.Capacity())
        (settings.rules, settings.clock, capacity.riskDecisions) = (rules, clock, .max)
        store = InMemoryStore(capacity: capacity)
        engine = try RiskEngine(keys: .generate(), store: store, settings: settings)
    }

    mutating func play(_ population: Population, progress: (_ percent: Int) -> Void) async throws {
        clock.now = Self.start
        for (person, ageDays) in population.customers {
            let opened = Self.start.adding(seconds: -ageDays * Population.day)
            try await engine.importAccount(person.accountID, openedAt: opened, payees: ["usual": opened])
        }
        let tenth = population.steps.count / 10 + 1
        for (index, step) in population.steps.enumerated() {
            if index.isMultiple(of: tenth) { progress(index / tenth * 10) }
            clock.now = Self.start.adding(seconds: step.time)
            let context = try step.context
            if let action = step.action, try await !attempt(action, by: step.person, in: context) { continue }
            try await engine.record(step.event, by: context)
        }
    }

    /// Returns whether the action goes ahead. An outcome is only for the report: no rule reads one.
    private mutating func attempt(_ action: RiskEvent, by person: Population.Person, in context: RiskContext)
        async throws -> Bool
    {
        let decision = try await engine.decide(action, by: context)
        try await engine.recordOutcome(person.pattern == nil ? .honest : .fraud, of: decision.id)
        tallies[person.pattern, default: Tally()].attempts += 1
        switch decision.response {
        case .allow:
            return true
        case .secondFactor:
            tallies[person.pattern]?.challenged += 1
            return person.pattern?.passesSecondFactor ?? true
        case .trustedPhone:
            tallies[person.pattern]?.challenged += 1
            guard person.canGetApproval, let phone = context.installation?.thumbprint else { return false }
            let now = clock.now
            _ = store.setApprovalCode(.zero, expiresAt: now.adding(seconds: 1), of: person.accountID, on: phone)
            return store.approveLink(of: person.accountID, withCode: .zero, at: now) != nil
        case .hold, .block:
            tallies[person.pattern]?.held += 1
            return false
        }
    }
}

extension Population.Person {
    fileprivate var accountID: AccountID { AccountID("account-\(account)") }
}

extension Population.Step {
    private static let installationID: Result<InstallationID, any Error> = Result {
        try InstallationID(random: SecureRandomSource())
    }

    /// The engine tells installations apart by their thumbprints, so one ID serves for all.
    fileprivate var context: RiskContext {
        get throws {
            guard event.kind != .incomingPayment else { return RiskContext(account: person.accountID) }
            let address = [16, 8, 0].map { String(person.address >> $0 & 255) }.joined(separator: ".")
            var context = RiskContext(account: person.accountID, clientAddress: "10.\(address)")
            context.installation = try InstallationIdentity(
                id: Self.installationID.get(),
                thumbprint: KeyThumbprint(digest: Bytes32(sha256Of: "\(person.installation)")))
            context.phone = try Bytes32(sha256Of: "\(person.hint)")
            (context.findings, context.addressLabels) = (person.findings, person.labels)
            return context
        }
    }
}

import NecessaryRisk
import NecessaryTesting

/// Plays a population through a real engine, and counts how each attempt was answered.
struct Simulation {
    struct Tally {
        var attempts: Int = 0
        /// How many attempts were asked for a second factor or a trusted phone.
        var challenged: Int = 0
        /// How many attempts were held or blocked.
        var held: Int = 0

        /// The amounts of all attempts, and of their parts that were challenged or held.
        var value: Double = 0
        var stoppedValue: Double = 0

        var valueShare: Double? { value > 0 ? stoppedValue / value : nil }

        func share(_ count: Int) -> Double { Double(count) / Double(max(attempts, 1)) }
    }

    private static let start: Timestamp = Timestamp(unixSeconds: 1_800_000_000)

    let engine: RiskEngine
    /// The tally of each pattern of fraud, with that of the honest under `nil`.
    private(set) var tallies: [FraudPattern?: Tally] = [:]
    private let store: InMemoryStore
    private let clock: ManualClock = ManualClock()

    init(rules: [RiskRule]) throws {
        var settings = RiskSettings()
        var capacity = InMemoryStore.Capacity()
        settings.rules = rules
        settings.clock = clock
        capacity.riskDecisions = .max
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
            if step.action == nil { try await engine.record(step.event, by: context) }
            if let action = step.action { try await attempt(action, as: step, in: context) }
        }
    }

    /// Plays one attempt. A sum that is split counts once, by the strictest answer to any of its parts.
    private mutating func attempt(_ action: RiskEvent, as step: Population.Step, in context: RiskContext) async throws {
        var part = action
        var event = step.event
        part.amount = action.amount.map { $0 / Int64(step.parts) }
        event.amount = part.amount
        var tally = tallies[step.person.pattern] ?? Tally()
        var strictest = RiskResponse.allow
        var unrecorded = 0
        for index in 1...step.parts {
            let decision = try await engine.decide(part, by: context)
            // The outcome is only for the report, so it goes past the engine, where rules would learn of it at once.
            _ = store.setOutcome(step.person.pattern == nil ? .honest : .fraud, of: decision.id)
            strictest = max(strictest, decision.response)
            tally.value += Double(part.amount ?? 0)
            if decision.response != .allow { tally.stoppedValue += Double(part.amount ?? 0) }

            if goesAhead(after: decision.response, step.person, in: context) {
                unrecorded += 1
            } else {
                try await engine.giveBack(decision.id)
            }
            guard !step.isRace || index == step.parts else { continue }
            for _ in 0..<unrecorded { try await engine.record(event, by: context) }
            unrecorded = 0
        }
        tally.attempts += 1
        if strictest >= .hold { tally.held += 1 } else if strictest != .allow { tally.challenged += 1 }
        tallies[step.person.pattern] = tally
    }

    private func goesAhead(after response: RiskResponse, _ person: Population.Person, in context: RiskContext) -> Bool {
        switch response {
        case .allow: return true
        case .secondFactor: return person.pattern?.passesSecondFactor ?? true
        case .trustedPhone:
            guard person.canGetApproval, let phone = context.installation?.thumbprint else { return false }
            let now = clock.now
            _ = store.setApprovalCode(.zero, expiresAt: now.adding(seconds: 1), of: person.accountID, on: phone)
            return store.approveLink(of: person.accountID, withCode: .zero, at: now) != nil
        case .hold, .block: return false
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

    /// The step's context for the engine. That tells installations apart by their thumbprints, so one ID serves for
    /// all.
    fileprivate var context: RiskContext {
        get throws {
            guard event.kind != .incomingPayment else { return RiskContext(account: person.accountID) }
            let address = [16, 8, 0].map { String(person.address >> $0 & 255) }.joined(separator: ".")
            var context = RiskContext(account: person.accountID, clientAddress: "10.\(address)")
            context.installation = try InstallationIdentity(
                id: Self.installationID.get(),
                thumbprint: KeyThumbprint(digest: Bytes32(sha256Of: "\(person.installation)")))
            context.phone = try Bytes32(sha256Of: "\(person.hint)")
            context.findings = person.findings
            context.addressLabels = person.labels
            return context
        }
    }
}

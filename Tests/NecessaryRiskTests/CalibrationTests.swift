import NecessaryRisk
import NecessaryTesting
import TestSupport
import Testing

struct CalibrationTests {
    let rules: [RiskRule] = [
        .exact("amount", above: 1e9, answer: .secondFactor) { $0.amount.map(Double.init) },
        .exact("noise", above: 1e9, answer: .secondFactor) { $0.amount.map { Double($0 * 7919 % 10_007) } },
    ]

    /// Honest payouts of 1 to `count`, and fraud among the largest 2% of them.
    func report(count: Int64 = 2000, hasFraud: Bool = true, on rules: [RiskRule]) async throws -> RuleReport {
        let world = try RiskWorld { $0.rules = [] }
        for amount in 1...count {
            for isFraud in hasFraud && amount > count - 40 ? [false, true] : [false] {
                let id = try await world.engine.decide(
                    .payout(amount, to: "x"), by: RiskContext(account: AccountID("\(amount) \(isFraud)"))
                ).id
                if isFraud { try await world.engine.recordOutcome(.fraud, of: id) }
            }
        }
        return try await world.engine.report(on: rules)
    }

    @Test(arguments: [true, false]) func aBudgetIsSpentWhereFraudIsOrElseEvenly(hasFraud: Bool) async throws {
        let report = try await report(hasFraud: hasFraud, on: rules)
        let limits = try report.proposedLimits(within: RiskBudget(challenged: 0.01), including: ["amount", "noise"])
        let amount = try #require(limits["amount"])
        let noise = try #require(limits["noise"])
        let stopped = (1...2000).filter { Double($0) > amount || Double($0 * 7919 % 10_007) > noise }
        #expect(stopped.count == 20)
        #expect((hasFraud ? 17...20 : 9...11).contains(2000 - Int(amount)))
    }

    @Test func aHostsOwnLimitsAreLeftAloneUnlessNamed() async throws {
        let report = try await report(on: RiskRule.standard.limited(to: ["large_day": 1900]) + rules)
        let proposed = report.proposedLimits()
        #expect(
            ["amount", "large_day", "payee_delay", "large_amount"].map { proposed[$0] != nil } == [
                false, false, false, true,
            ])
        #expect(try report.proposedLimits(within: RiskBudget(), including: ["large_day"])["large_day"] != nil)
    }

    @Test func nothingIsProposedFromTooFewCases() async throws {
        #expect(try await report(count: 999, hasFraud: false, on: RiskRule.standard).proposedLimits() == [:])
    }

    @Test func aMisspeltNameAndAnImpossibleBudgetAreRefused() async throws {
        let report = try await report(count: 1, on: rules)
        let unknown = ConfigurationError(#"there is no rule called "amounts""#)
        #expect(throws: unknown) { try report.proposedLimits(within: RiskBudget(), including: ["amounts"]) }
        #expect(throws: unknown) { try RiskWorld { $0.rules = rules.limited(to: ["amounts": 1]) } }
        #expect(throws: ConfigurationError("a budget is a share from 0 to 1")) {
            try report.proposedLimits(within: RiskBudget(challenged: .nan))
        }
    }

    @Test(arguments: StoreKind.all) func aReportStartsAtItsTime(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try RiskWorld(store)
            let start = world.server.clock.now
            for _ in 0..<5 {
                _ = try await world.engine.decide(.signIn, by: RiskContext(account: "a"))
                world.wait(10)
            }
            #expect(try await world.engine.report(since: start.adding(seconds: 30)).decisions == 2)
            let skipped = try await store.positionOfDecisions(from: start.adding(seconds: 30))
            #expect(try await store.decisions(after: skipped, limit: 9).count == 2)
        }
    }

    @Test func aRuleThatTheHistoryNeverFedKeepsItsLimit() async throws {
        let proposed = try await report(on: RiskRule.standard).proposedLimits(within: RiskBudget(held: 0.01))
        #expect(proposed["large_amount"] != nil)
        #expect(["phone_farm", "mule", "pass_through", "failed_factors", "replays"].allSatisfy { proposed[$0] == nil })
    }

    @Test(arguments: [(0.002, nil), (0.003, 1994.0)])
    func aLimitIsNotLoweredOnABudgetOfAFewCases(budget: Double, limit: Double?) async throws {
        let report = try await report(hasFraud: false, on: rules.answering(["amount": .hold]))
        #expect(try report.proposedLimits(within: RiskBudget(held: budget), including: ["amount"])["amount"] == limit)
    }
}

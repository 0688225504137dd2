import Fuzzing
import NecessaryTesting
import TestSupport
import Testing

/// Requirements are taken through the verifier itself, as a host that wires by hand takes them.
struct OrderTests {
    enum Caller: CaseIterable {
        case clean, rooted, rootedWhileScansObserve, marked, held, released, newPhone, releasedWithoutPIN,
            heldWithoutPIN

        var expected: Ending {
            switch self {
            case .clean: Ending(rule: "passed", isReportSpent: true)
            case .rooted: Ending(rule: "ACTION-8")
            case .rootedWhileScansObserve, .held: Ending(rule: "RISK-2", waiting: 1)
            case .marked: Ending(rule: "RISK-3")
            case .released: Ending(rule: "passed", isReportSpent: true, review: .passed)
            case .newPhone: Ending(rule: "RISK-1")
            case .releasedWithoutPIN: Ending(rule: "unmet", review: .released)
            case .heldWithoutPIN: Ending(rule: "unmet")
            }
        }
    }

    struct Ending: Equatable {
        var rule: String
        var isReportSpent = false
        var waiting = 0
        var review: ReviewStatus?
    }

    @Test(arguments: Caller.allCases) func everyOrderEndsAlike(caller: Caller) async throws {
        let bench = try await bench(on: InMemoryStore(), for: caller)
        for (number, order) in permutations(of: Array(0..<5)).enumerated() {
            let ending = try await ending(of: caller, number: number, on: bench) { parts in order.map { parts[$0] } }
            #expect(ending == caller.expected, "order \(order)")
        }
    }

    @Test(arguments: StoreKind.all, Caller.allCases) func everyNestingEndsAlike(kind: StoreKind, caller: Caller)
        async throws
    {
        try await kind.withStore { store in
            let bench = try await bench(on: store, for: caller)
            for seed in 0..<(kind == .memory ? 60 : 6) {
                let dice = Dice(seed: UInt64(seed))
                let ending = try await ending(of: caller, number: seed, on: bench) { nested($0, dice, depth: 3) }
                #expect(ending == caller.expected, "seed \(seed)")
            }
        }
    }

    @Test(arguments: [Caller.rooted, .rootedWhileScansObserve, .marked, .held, .newPhone])
    func noAlternativeMakesAStopGood(caller: Caller) async throws {
        let bench = try await bench(on: InMemoryStore(), for: caller)
        for (number, order) in permutations(of: Array(0..<4)).enumerated() {
            let ending = try await ending(of: caller, number: number, on: bench) { parts in
                [.anyOf([parts[order[0]], .anyOf(order.dropFirst().map { parts[$0] })])]
            }
            #expect(ending == caller.expected, "order \(order)")
        }
    }

    @Test func aHostsClosuresKeepTheirOrderAndSeeWhatCameBefore() async throws {
        let bench = try await TestGate()
        let app = try await bench.customer("ann")
        let seen = Locked<[String]>([])
        @Sendable func note(_ name: String, _ approvals: Approvals) {
            seen.withLock { $0.append("\(name) \(approvals.report != nil) \(approvals.decisionID != nil)") }
        }
        let requirements: Requirements = [
            .custom { note("first", $1) }, .scan, try bench.risk.requirement(for: Payout().event),
            .custom { note("second", $1) },
            .deferred {
                note("third", $1)
                return []
            },
        ]
        _ = try await bench.gate.verifier.verify(app.sign(Payout().request), requiring: requirements)
        #expect(seen.withLock { $0 } == ["first false false", "second true true", "third true true"])

        seen.withLock { $0 = [] }
        try await bench.risk.markAsFraud("ann")
        let request = try await app.sign(Payout().request)
        #expect(
            await bench.end { _ = try await bench.gate.verifier.verify(request, requiring: requirements) } == "RISK-3")
        #expect(seen.withLock { $0 } == ["first false false"])
    }

    @Test func aScanThatIsNamedAfterADecisionStillReachesIt() async throws {
        let bench = try await bench(on: InMemoryStore(), for: .held).gate
        let request = try await bench.customer("ann").sharingScreen.sign(Payout.scam.request)
        let requirements: Requirements = [
            try bench.risk.requirement(for: Payout.scam.event), .custom { _, _ in }, .deferred { _, _ in [.scan] },
        ]
        #expect(
            await bench.end { _ = try await bench.gate.verifier.verify(request, requiring: requirements) } == "RISK-2")
    }

    private func bench(on store: any FullStore, for caller: Caller) async throws -> (
        gate: TestGate, store: any FullStore
    ) {
        let gate = try await TestGate(store: store) {
            $0.scans.rules.isEnforced = caller != .rootedWhileScansObserve
            $0.verifier.rateLimits = RateLimits(.off)
            $0.attestation?.settings.installationTrustSeconds = 10_000 * day
            $0.risk?.modes["farm_address"] = .observing
        }
        return (gate, store)
    }

    /// Makes a new caller of this kind, who sends one payout under the requirements that `arrange` makes.
    private func ending(
        of caller: Caller, number: Int, on bench: (gate: TestGate, store: any FullStore),
        arrange: (Requirements) -> Requirements
    ) async throws -> Ending {
        let (bench, store) = bench
        let account = AccountID("customer-\(number)")
        var app = try await bench.customer(account)
        var payout = Payout()
        var hold: DecisionID?
        switch caller {
        case .clean: break
        case .rooted, .rootedWhileScansObserve: app = app.rooted
        case .marked: try await bench.risk.markAsFraud(account)
        case .newPhone: app = try await bench.signedInApp(account)
        case .held, .heldWithoutPIN, .released, .releasedWithoutPIN:
            if caller.expected.review != nil { hold = try await bench.release(for: app) }
            app = app.sharingScreen
            payout = .scam
        }
        // The stand-in's certificates lapse as the clock moves on, which leaves the trust `degraded`.
        try await bench.attest(app)

        let parts: Requirements = [
            .scan, try bench.risk.requirement(for: payout.event), .appPIN, .stepUp(.biometric),
            try bench.gate.attested(.degraded),
        ]
        let hasPIN = caller.expected.rule != "unmet"
        let request = try await app.sign(payout.request, stepUp: true, pin: hasPIN ? pin : nil)
        let rule = await bench.end { _ = try await bench.gate.verifier.verify(request, requiring: arrange(parts)) }

        let queue = try await bench.risk.reviewQueue(limit: 1000)
        return Ending(
            rule: ["PINPROOF-1", "APPROVAL-1"].contains(rule) ? "unmet" : rule,
            isReportSpent: try await store.report(#require(request.reportID))?.spentAt != nil,
            waiting: queue.count { $0.record.account == account },
            review: hold == nil ? nil : try await bench.review(of: #require(hold)))
    }

    /// The same requirements, shuffled, repeated and wrapped in ways that ask for no more and no less.
    private func nested(_ parts: Requirements, _ dice: Dice, depth: Int) -> Requirements {
        var rest = parts
        var arranged: Requirements = []
        while !rest.isEmpty {
            let group = (0...dice.roll(rest.count)).map { _ in rest.remove(at: dice.roll(rest.count)) }
            let inner = depth == 0 ? group : nested(group, dice, depth: depth - 1)
            let whole = inner.count == 1 ? inner[0] : .deferred { _, _ in inner }
            switch dice.roll(5) {
            case 0: arranged += inner
            case 1: arranged.append(.deferred { _, _ in inner })
            case 2: arranged.append(.anyOf([whole]))
            case 3: arranged.append(.anyOf([.stepUp(.passcode), whole]))
            default: arranged += [whole, whole]
            }
        }
        return arranged
    }

    private func permutations(of values: [Int]) -> [[Int]] {
        guard values.count > 1 else { return [values] }
        return values.flatMap { first in permutations(of: values.filter { $0 != first }).map { [first] + $0 } }
    }
}

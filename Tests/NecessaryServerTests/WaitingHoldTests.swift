import NecessaryConsole
import NecessaryTesting
import TestSupport
import Testing

/// What an account can do while a reviewer has yet to look at its hold, and what becomes of a release.
struct WaitingHoldTests {
    let large = Payout(amount: 1_500_000, payee: "dealer")

    /// A phone that signed in after a password reset, and whose first payout has waited for two days.
    func thief(in bench: TestGate) async throws -> (app: SimulatedApp, hold: DecisionID) {
        try await bench.gate.record(.passwordReset, for: "ann")
        let thief = try await bench.signedInApp("ann")
        let hold = try await bench.hold(for: thief, large)
        bench.clock.advance(seconds: 2 * day)
        return (thief, hold)
    }

    func stoppers(of payout: Payout, from app: SimulatedApp, in bench: TestGate) async throws -> [String] {
        let request = try await app.sign(payout.request, stepUp: true)
        let refusal = try await #require(throws: Refusal.self) { try await bench.approve(request) }
        let id = try #require(refusal.decisionID)
        let decision = try #require(await bench.risk.decision(id))
        return decision.results.filter { $0.isAboveLimit && $0.response == .hold }.map(\.name)
    }

    @Test(arguments: StoreKind.all) func anotherAmountDoesNotGetAroundAHold(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let app = try await bench.customer("ann")
            let hold = try await bench.hold(for: app, large)
            #expect(await bench.paying(app, Payout(amount: 1, payee: large.payee)) == "passed")
            bench.clock.advance(seconds: day + 1)
            let again = Payout(amount: large.amount + 1, payee: large.payee)
            #expect(try await stoppers(of: again, from: app, in: bench) == ["waiting_hold"])
            #expect(await bench.paying(app, Payout(amount: 40_000, payee: "garage"), pin: pin) == "passed")

            try await bench.calls.release(hold)
            #expect(await bench.paying(app, large) == "passed")
        }
    }

    @Test(arguments: StoreKind.all) func aThiefCannotOutwaitTheReviewer(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let owner = try await bench.customer("ann")
            let thief = try await thief(in: bench).app
            for payee in [large.payee, "another mule"] {
                let payout = Payout(amount: 900_000, payee: payee)
                #expect(try await stoppers(of: payout, from: thief, in: bench) == ["waiting_hold"])
            }
            #expect(await bench.paying(owner, Payout(amount: 40_000, payee: large.payee), pin: pin) == "passed")
        }
    }

    @Test func smallPayoutsPassUpToThreeTimesTheUsualInADay() async throws {
        let bench = try await TestGate()
        _ = try await bench.customer("ann")
        let (app, hold) = try await thief(in: bench)
        for payee in ["a", "b", "c"] { #expect(await bench.paying(app, Payout(payee: payee), pin: pin) == "passed") }
        #expect(try await stoppers(of: Payout(amount: 1), from: app, in: bench) == ["waiting_hold"])

        try await bench.calls.release(hold)
        #expect(await bench.paying(app, Payout(payee: "d"), pin: pin) == "passed")
    }

    @Test(arguments: StoreKind.all, [true, false])
    func aReleaseEndsWithTheApprovalOfItsPhone(kind: StoreKind, isMarked: Bool) async throws {
        try await kind.withGate { bench, _ in
            let owner = try await bench.customer("ann")
            let stolen = try await bench.signedInApp("ann")
            bench.clock.advance(seconds: 3 * day)
            let thiefs = try await bench.signedInApp("ann")
            try await stolen.approve(newPhone: thiefs)
            let holds = try await [bench.hold(for: thiefs, large), bench.hold(for: owner, large)]
            for hold in holds { try await bench.calls.release(hold) }

            if isMarked {
                try await bench.calls.markAsFraud(phone: stolen.key)
            } else {
                try await bench.calls.reportLost(stolen.key)
            }
            #expect(try await bench.review(of: holds[0]) == .waiting)
            #expect(await bench.paying(thiefs, large) == "RISK-2")
            #expect(await bench.paying(owner, large) == "passed")
        }
    }

    @Test func theReviewerIsWarnedOfARepeat() async throws {
        let bench = try await TestGate()
        let app = try await bench.customer("ann")
        let desk = try Desk(bench, .review)
        func isWarned(of hold: DecisionID) async -> Bool {
            await desk.get("/decision", ["id": "\(hold)"]).words.contains("so this may be a repeat")
        }
        let first = try await bench.hold(for: app, large)
        #expect(await !isWarned(of: first))
        try await bench.calls.release(first)
        try await bench.pay(app, large)
        #expect(await isWarned(of: try bench.hold(for: app, large)))
    }
}

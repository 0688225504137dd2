import NecessaryConsole
import NecessaryTesting
import TestSupport
import Testing

/// What an account can do while a reviewer has yet to look at its hold, and what becomes of a release.
struct WaitingHoldTests: HoldScenes {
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

    @Test func payoutsThatPassMeanwhileDoNotRaiseTheLimit() async throws {
        let bench = try await TestGate()
        _ = try await bench.customer("ann")
        let app = try await thief(in: bench).app
        for _ in 0..<4 {
            #expect(await bench.paying(app, Payout(amount: 15_000, payee: "mule"), pin: pin) == "passed")
            bench.clock.advance(seconds: day + 1)
        }
        #expect(try await stoppers(of: Payout(amount: 15_001, payee: "mule"), from: app, in: bench) == ["waiting_hold"])
    }

    @Test func aHeldPayeeIsGuardedOnEveryChannel() async throws {
        let bench = try await TestGate()
        let app = try await bench.customer("ann")
        let tablet = try await bench.signedInApp("ann")
        try await app.approve(newPhone: tablet)
        _ = try await bench.hold(for: app, large)
        #expect(await bench.paying(app, Payout(amount: 1, payee: large.payee)) == "passed")
        bench.clock.advance(seconds: day + 1)
        #expect(try await stoppers(of: large, from: tablet, in: bench) == ["waiting_hold"])
        #expect(await bench.end { _ = try await bench.begin(large) } == "RISK-2")
        #expect(await bench.end { _ = try await bench.begin(Payout(amount: 40_000, payee: "garage")) } == "passed")
    }

    @Test func aBrowsersHoldGuardsItsPayeeOnLaterPhonesOnly() async throws {
        let bench = try await TestGate()
        let owner = try await bench.customer("ann")
        #expect(await bench.end { _ = try await bench.begin(large) } == "RISK-2")
        let thief = try await bench.signedInApp("ann")
        bench.clock.advance(seconds: 2 * day)
        let payout = Payout(amount: 40_000, payee: large.payee)
        #expect(try await stoppers(of: payout, from: thief, in: bench) == ["waiting_hold"])
        let second = try await bench.signedInApp("ann")
        try await thief.approve(newPhone: second)
        #expect(try await stoppers(of: payout, from: second, in: bench) == ["waiting_hold"])
        #expect(await bench.paying(owner, payout, pin: pin) == "passed")
    }

    @Test func aBrowsersHoldGuardsItsPayeeOnAFirstPhoneThatCameLater() async throws {
        let bench = try await TestGate()
        try await bench.risk.importAccount("ann", openedAt: bench.clock.now.adding(seconds: -1000 * day))
        #expect(await bench.end { _ = try await bench.begin(large) } == "RISK-2")
        bench.clock.advance(seconds: 60)
        let payout = Payout(amount: 900_000, payee: large.payee)
        #expect(try await stoppers(of: payout, from: bench.signedInApp("ann"), in: bench) == ["waiting_hold"])
    }

    @Test func erasingAHoldsPhoneLeavesItsPayeeGuardedOnLaterOnes() async throws {
        let bench = try await TestGate()
        let app = try await bench.customer("ann")
        let later = try await bench.signedInApp("ann")
        bench.clock.advance(seconds: 3 * day)
        _ = try await bench.hold(for: app, large)
        try await bench.gate.erase(app.phone.identity)
        let payout = Payout(amount: 900_000, payee: large.payee)
        #expect(try await stoppers(of: payout, from: later, in: bench) == ["waiting_hold"])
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

            bench.clock.advance(seconds: 2 * day)
            let elsewhere = Payout(amount: 900_000, payee: "another mule")
            #expect(try await stoppers(of: elsewhere, from: thiefs, in: bench) == ["waiting_hold"])
        }
    }

    @Test(arguments: StoreKind.all) func erasingAPhoneWithdrawsItsRelease(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            _ = try await bench.customer("ann")
            let second = try await bench.signedInApp("ann")
            let (first, hold) = try await thief(in: bench)
            try await bench.calls.release(hold)
            try await bench.gate.erase(first.phone.identity)
            #expect(try await bench.review(of: hold) == .waiting)
            let payout = Payout(amount: 900_000, payee: large.payee)
            #expect(try await stoppers(of: payout, from: second, in: bench) == ["waiting_hold"])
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

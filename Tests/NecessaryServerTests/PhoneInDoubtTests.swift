import NecessaryConsole
import NecessaryTesting
import TestSupport
import Testing

/// Which phones a waiting hold puts in doubt, what that keeps them from, and what ends it.
struct PhoneInDoubtTests: HoldScenes {
    let elsewhere = Payout(amount: 900_000, payee: "another mule")
    let rent = Payout(amount: 40_000, payee: "landlord")

    @Test(arguments: StoreKind.all) func aPhoneInDoubtVouchesForNothing(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let owner = try await bench.customer("ann")
            let (thief, hold) = try await thief(in: bench)
            let second = try await bench.signedInApp("ann")
            #expect(await bench.end { try await thief.approve(newPhone: second) } == "RISK-5")
            let asked = try await bench.begin(elsewhere)
            #expect(await bench.end { try await thief.approve(asked) } == "CONFIRM-7")
            #expect(await bench.end { try await owner.approve(asked) } == "passed")

            try await bench.calls.release(hold)
            #expect(await bench.end { try await thief.approve(newPhone: second) } == "passed")
        }
    }

    @Test func aPhoneVouchesAsBeforeWhileTheRuleOnlyObserves() async throws {
        let bench = try await TestGate { $0.risk?.modes["waiting_hold"] = .observing }
        _ = try await bench.customer("ann")
        let app = try await thief(in: bench).app
        #expect(await bench.end { try await app.approve(newPhone: bench.signedInApp("ann")) } == "passed")
    }

    @Test(arguments: StoreKind.all, [true, false])
    func aThiefsOtherKeyIsInDoubtToo(kind: StoreKind, isFirstErased: Bool) async throws {
        try await kind.withGate { bench, _ in
            _ = try await bench.customer("ann")
            let first = try await thief(in: bench).app
            if isFirstErased { try await bench.gate.erase(first.phone.identity) }
            let second = try await bench.signedInApp("ann")
            bench.clock.advance(seconds: 2 * day)
            #expect(try await stoppers(of: elsewhere, from: second, in: bench) == ["waiting_hold"])
        }
    }

    @Test(arguments: StoreKind.all, [true, false])
    func aPhoneThatWasMislaidIsNotInDoubt(kind: StoreKind, isHoldItsOwn: Bool) async throws {
        try await kind.withGate { bench, _ in
            let owner = try await bench.customer("ann")
            _ = try await isHoldItsOwn ? bench.hold(for: owner, large) : thief(in: bench).hold
            try await bench.risk.endLink(of: "ann", to: owner.key)
            #expect(await bench.paying(owner) == "RISK-1")
            bench.clock.advance(seconds: 2 * day)
            #expect(await bench.paying(owner, Payout(amount: 90_000), pin: pin) == "passed")
        }
    }

    @Test func aPhoneInDoubtLeavesTheLastPlaceInTheQueue() async throws {
        let bench = try await TestGate()
        let owner = try await bench.customer("ann")
        let app = try await thief(in: bench).app
        for number in 1...4 { _ = try await bench.hold(for: app, Payout(amount: 900_000, payee: "mule \(number)")) }
        #expect(try await bench.review(of: bench.hold(for: owner)) == .waiting)
    }

    @Test func approvingAPhoneEndsItsDoubtAlone() async throws {
        let bench = try await TestGate()
        _ = try await bench.customer("ann")
        let stranger = try await bench.signedInApp("ann")
        let replacement = try await thief(in: bench).app
        let desk = try Desk(bench, .administer)
        let page = await desk.get("/account", ["id": "ann"]).text
        #expect(page.contains("In doubt while a hold waits") && page.contains("do=approve"))

        try await bench.calls.approve(replacement.key, for: "ann")
        #expect(await bench.paying(replacement, Payout(amount: 90_000), pin: pin) == "passed")
        #expect(await bench.paying(replacement, Payout(amount: 300, payee: large.payee), pin: pin) == "passed")
        let again = Payout(amount: 90_000, payee: large.payee)
        #expect(try await stoppers(of: again, from: replacement, in: bench) == ["waiting_hold"])
        #expect(try await stoppers(of: elsewhere, from: stranger, in: bench) == ["waiting_hold"])
    }

    @Test(arguments: StoreKind.all, [true, false])
    func shuttingOutAHoldsPhoneDoesNotFreeTheOthers(kind: StoreKind, isErased: Bool) async throws {
        try await kind.withGate { bench, _ in
            let stolen = try await bench.customer("ann")
            let first = try await bench.signedInApp("ann")
            let second = try await bench.signedInApp("ann")
            try await stolen.approve(newPhone: first)
            bench.clock.advance(seconds: 60)
            _ = try await bench.hold(for: first, large)
            try await bench.calls.reportLost(stolen.key)

            if isErased {
                try await bench.calls.erase(phone: first.key)
            } else {
                try await bench.calls.reportLost(first.key)
            }
            bench.clock.advance(seconds: 3 * day)
            #expect(try await stoppers(of: elsewhere, from: second, in: bench) == ["waiting_hold"])
        }
    }

    @Test(arguments: StoreKind.all, [true, false])
    func shuttingOutAnApprovedPhonePutsNoOtherInDoubt(kind: StoreKind, isErased: Bool) async throws {
        try await kind.withGate { bench, _ in
            let owner = try await bench.customer("ann")
            let tablet = try await bench.signedInApp("ann")
            try await owner.approve(newPhone: tablet)
            _ = try await bench.hold(for: tablet, large)

            if isErased {
                try await bench.calls.erase(phone: tablet.key)
            } else {
                try await bench.calls.reportLost(tablet.key)
            }
            bench.clock.advance(seconds: 60)
            let replacement = try await bench.signedInApp("ann")
            bench.clock.advance(seconds: 3 * day)
            #expect(await bench.paying(replacement, rent, pin: pin) == "passed")
        }
    }

    @Test(arguments: [(60, "RISK-2"), (2 * day, "passed")])
    func timeWithoutALinkGainsNoTrust(linkedSeconds: Int, end: String) async throws {
        let bench = try await TestGate()
        _ = try await bench.customer("ann")
        let returning = try await bench.signedInApp("ann")
        bench.clock.advance(seconds: linkedSeconds)
        try await bench.risk.endLink(of: "ann", to: returning.key)
        bench.clock.advance(seconds: 5 * day)
        _ = try await thief(in: bench)

        #expect(await bench.paying(returning) == "RISK-1")
        bench.clock.advance(seconds: 2 * day)
        #expect(await bench.paying(returning, rent, pin: pin) == end)
    }

    @Test(arguments: StoreKind.all) func aHoldThatDoubtCausedKeepsNoPhoneInDoubt(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            _ = try await bench.customer("ann")
            let replacement = try await bench.signedInApp("ann")
            let strangers = try await bench.hold(for: bench.signedInApp("ann"), large)
            #expect(try await stoppers(of: rent, from: replacement, in: bench) == ["waiting_hold"])

            try await bench.calls.reject(strangers)
            bench.clock.advance(seconds: 3 * day)
            #expect(await bench.paying(replacement, Payout(amount: 40_000, payee: "garage"), pin: pin) == "passed")
            #expect(await bench.paying(replacement, rent, pin: pin) == "RISK-2")
        }
    }

    @Test func aHoldByAnotherRuleKeepsItsPhoneInDoubt() async throws {
        let bench = try await TestGate()
        _ = try await bench.customer("ann")
        let app = try await bench.signedInApp("ann")
        let first = try await bench.hold(for: app, large)
        _ = try await bench.hold(for: app, Payout(amount: large.amount, payee: "mule"))

        try await bench.calls.reject(first)
        bench.clock.advance(seconds: 3 * day)
        #expect(try await stoppers(of: elsewhere, from: app, in: bench) == ["waiting_hold"])
    }

    @Test(arguments: StoreKind.all) func approvingAPhoneAgainKeepsItsEarlierApproval(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let owner = try await bench.customer("ann")
            let tablet = try await bench.signedInApp("ann")
            try await owner.approve(newPhone: tablet)
            bench.clock.advance(seconds: 3600)
            let thief = try await thief(in: bench).app
            try await owner.approve(newPhone: tablet)

            try await bench.calls.markAsFraud(phone: thief.key)
            #expect(await bench.paying(tablet, Payout(amount: 40_000, payee: large.payee), pin: pin) == "passed")
        }
    }

    @Test func markingUndoesWhatAPhoneApprovedWhileItsHoldWasReleased() async throws {
        let bench = try await TestGate()
        _ = try await bench.customer("ann")
        let second = try await bench.signedInApp("ann")
        let (first, hold) = try await thief(in: bench)
        try await bench.calls.release(hold)
        try await first.approve(newPhone: second)

        try await bench.calls.withdraw(hold)
        try await bench.calls.markAsFraud(phone: first.key)
        #expect(try await stoppers(of: elsewhere, from: second, in: bench) == ["waiting_hold"])
    }

    @Test func anObservingGateStillTakesNoApprovalFromAPhoneInDoubt() async throws {
        let bench = try await TestGate {
            $0.mode = .observing
            $0.risk?.modes["payee_delay"] = .enforcing
        }
        _ = try await bench.customer("ann")
        let app = try await thief(in: bench).app
        #expect(await bench.end { try await app.approve(newPhone: bench.signedInApp("ann")) } == "RISK-5")
    }
}

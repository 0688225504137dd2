import NecessaryConsole
import NecessaryTesting
import TestSupport
import Testing

/// What staff see and can do after a theft, a loss or a review.
struct AftermathTests {
    @Test func aThiefCannotHideAPhoneAmongMany() async throws {
        let bench = try await TestGate()
        let owner = try await bench.customer("ann")
        var thiefs: [SimulatedApp] = []
        for _ in 0..<52 {
            bench.clock.advance(seconds: 3600)
            thiefs.append(try await bench.signedInApp("ann"))
        }
        let desk = try Desk(bench)
        let form = await desk.get("/act", ["do": "stolen_account", "id": "ann"])
        #expect(form.text.contains("phone-\(owner.key)") && form.words.contains("3 more phones, not listed here"))
        let listed = try #require(form.text.firstMatch(of: /name="all-but" value="(.*?)"/)).1
        var ticked = ["all-but": String(listed)]
        for thief in thiefs where form.text.contains("phone-\(thief.key)") { ticked["phone-\(thief.key)"] = "yes" }
        try await desk.act(.stolenAccount, "ann", ticked)
        let off = try #require(await bench.gate.records.trail().first).installations
        #expect(Set(off) == Set(thiefs.map(\.phone.identity)))

        let next = try #require(await desk.get("/account", ["id": "ann"]).links.first { $0.contains("skip=") })
        #expect(await desk.send("GET", next).words.contains("Report lost"))
    }

    @Test func aReinstallOnAMarkedPhoneIsShownAsSuchAndCanBeApproved() async throws {
        let bench = try await TestGate()
        let old = try await bench.customer("ann")
        try await bench.calls.reportStolen("ann", thiefsPhones: [old.key])
        var phone = try bench.newPhone()
        phone.reinstallHint = old.phone.reinstallHint
        try await phone.start()
        let new = try await bench.signedInApp("ann", on: phone)
        bench.clock.advance(seconds: 3 * day)
        #expect(await bench.paying(new) == "RISK-2")
        let desk = try Desk(bench)
        let page = await desk.get("/account", ["id": "ann"])
        #expect(page.words.contains("Seems reinstalled on a marked phone"))
        #expect(page.links.contains { $0.contains("do=approve_phone") && $0.contains("\(new.key)") })
        try await desk.act(.approvePhone, new.key, query: ["account": "ann"])
        #expect(await bench.paying(new, Payout(amount: 2000)) == "APPROVAL-1")
        try await new.phone.setPIN(pin, token: new.token)
        #expect(await bench.paying(new, Payout(amount: 2000), pin: pin) == "passed")
    }

    @Test(arguments: StoreKind.all) func aThiefsHoldDoesNotCloseTheOwnersOwnPayee(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let owner = try await bench.customer("ann")
            bench.clock.advance(seconds: 8 * day)
            let thief = try await bench.signedInApp("ann")
            try await bench.risk.record(RiskEvent(.passwordReset), by: RiskContext(account: "ann"))
            for _ in 0..<2 { try await bench.risk.record(RiskEvent(.wrongPassword), by: RiskContext(account: "ann")) }
            let hold = try await bench.hold(for: thief, Payout(amount: 3_000_000))
            try await bench.calls.reportStolen("ann", thiefsPhones: [thief.key])
            #expect(try await bench.review(of: hold) == .rejected)
            #expect(await bench.paying(owner) == "passed")
        }
    }

    @Test(arguments: StoreKind.all) func aRejectedPayeeIsReopenedFromTheReference(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let app = try await bench.customer("ann")
            let hold = try await bench.hold(for: app)
            try await bench.calls.reject(hold)
            let small = Payout(amount: 1000, payee: Payout.scam.payee)
            let sent = try await #require(throws: Refusal.self) { try await bench.pay(app, small) }
            let desk = try Desk(bench, .review)
            #expect(
                await desk.search(sent.reference).contains("rejected this payee for this account. Reopen the payee"))
            try await desk.act(.reopenPayee, #require(sent.decisionID))
            #expect(await bench.paying(app, small, pin: pin) == "passed")
            #expect(await refusal { try await bench.calls.reopenPayee(of: hold) } == "Its payee is not rejected.")

            let again = try await #require(throws: Refusal.self) { try await bench.pay(app, .scam) }
            #expect(await desk.get("", ["q": again.reference]).links.contains("/staff/desk/decision?id=\(hold)"))
        }
    }

    @Test(arguments: StoreKind.all) func whatALostPhoneLatelyApprovedWaitsAgain(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let lost = try await bench.customer("ann")
            let replacement = try await bench.signedInApp("ann")
            try await bench.calls.approve(replacement.key, for: "ann")
            bench.clock.advance(seconds: 60)
            let finders = try await bench.signedInApp("ann")
            try await lost.approve(newPhone: finders)
            bench.clock.advance(seconds: 600)
            #expect(try await Desk(bench).search("ann").contains("approved 10 minutes ago"))
            try await bench.calls.reportLost(lost.key)
            #expect(await [bench.paying(finders), bench.paying(replacement, pin: pin)] == ["RISK-1", "passed"])
        }
    }

    @Test func aReferenceTellsHowItsHoldStandsNow() async throws {
        let bench = try await TestGate()
        let app = try await bench.customer("ann")
        let sent = try await #require(throws: Refusal.self) { try await bench.pay(app.sharingScreen, .scam) }
        let hold = try #require(sent.decisionID)
        let desk = try Desk(bench)
        #expect(await desk.search(sent.reference).contains("It waits for a reviewer."))

        try await bench.calls.recordOutcome(.fraud, of: hold)
        #expect(await desk.get().words.contains("450.00 EUR Fraud"))
        #expect(await refusal { try await bench.calls.release(hold) }?.contains("recorded as fraud") == true)
        try await bench.calls.recordOutcome(.honest, of: hold)
        try await bench.calls.release(hold)
        #expect(await desk.search(sent.reference).contains("It has been released."))
        bench.clock.advance(seconds: 8 * day)
        let lapsed = await desk.search("\(hold)")
        #expect(lapsed.contains("not used in time") && !lapsed.contains("Withdraw"))
    }

    @Test(arguments: StoreKind.all) func onlyWhatWasPaidIsShownAsCarriedOut(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let app = try await bench.customer("ann")
            bench.clock.advance(seconds: day)
            let payout = Payout(amount: 90_000, payee: "new")
            #expect(
                await [bench.paying(app, payout), bench.paying(app, payout, pin: pin)] == ["APPROVAL-1", "passed"])
            let page = try await Desk(bench).get("/decisions", ["id": "ann"]).words
            #expect(page.ranges(of: "900.00 EUR Second factor asked for").count == 2)
            #expect(page.ranges(of: "900.00 EUR Second factor asked for Carried out").count == 1)
        }
    }

    @Test func unfreezingNamesThePhonesThatWereNew() async throws {
        let bench = try await TestGate()
        let owner = try await bench.customer("ann")
        bench.clock.advance(seconds: 3 * day)
        let new = try await bench.signedInApp("ann")
        try await bench.calls.freeze("ann")
        bench.clock.advance(seconds: 3 * day)
        let form = try await Desk(bench).get("/act", ["do": "unfreeze", "id": "ann"]).words
        #expect(form.contains(new.key.description.prefix(12)) && !form.contains(owner.key.description.prefix(12)))
    }

    @Test(arguments: StoreKind.all) func anErasedNameDoesNotReturnToTheTrail(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            _ = try await bench.customer("ann")
            try await bench.calls.erase("ann", legalHoldUntil: bench.clock.now.adding(seconds: day))
            _ = try await bench.calls.export("ann")
            try await bench.calls.clearFraudMark("ann")
            try await bench.calls.liftLegalHold(on: "ann")
            #expect(try await bench.gate.records.trail(of: "ann").map(\.account) == [nil, nil, nil, nil])
        }
    }

    @Test func aRulesFormRefusesUselessLimitsAndStaleChanges() async throws {
        let bench = try await TestGate()
        let desk = try Desk(bench)
        for (rule, limit) in [("new_phone", "1"), ("takeover", "4"), ("payee_delay", "-1")] {
            #expect(try await desk.act(.setRule, rule, ["limit": limit]).words.contains("must be 0 or more, and under"))
        }
        let form = await desk.get("/act", ["do": "set_rule", "id": "payee_delay"]).text
        let seen = try String(#require(form.firstMatch(of: /name="seen" value="(.*?)"/)).1)
        try await desk.act(.setRule, "payee_delay", ["limit": "50", "seen": seen])
        #expect(try await desk.act(.setRule, "payee_delay", ["mode": "observing", "seen": seen]).status == 409)
        #expect(
            try await bench.gate.records.trail().map(\.effects) == [
                ["Changed payee_delay from enforcing (limit: 10,000.00 EUR) to enforcing (limit: 50.00 EUR)."]
            ])
    }
}

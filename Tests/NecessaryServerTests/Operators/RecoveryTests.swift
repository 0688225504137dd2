import NecessaryTesting
import TestSupport
import Testing

/// Lost phones, stolen accounts and freezes.
struct RecoveryTests {
    @Test(arguments: StoreKind.all) func aLostPhoneIsShutOutAndItsReplacementApproved(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let lost = try await bench.customer("ann")
            let browsed = try await bench.appSignedInFromBrowser("ann", on: lost.phone)
            let released = try await bench.release(for: lost)
            let entry = try await bench.calls.reportLost(lost.key)
            #expect(entry.account == "ann" && entry.installations == [lost.phone.identity] && entry.status == .done)
            #expect(await bench.paying(lost) == "INSTALLATION-3")
            #expect(try await bench.review(of: released) == .waiting)

            let new = try await bench.signedInApp("ann")
            #expect(await bench.paying(new) == "RISK-1")
            try await bench.calls.approve(new.phone.identity.id, for: "ann")
            #expect(await bench.paying(new, pin: pin) == "passed")

            #expect(
                await refusal { try await bench.calls.approve(lost.key, for: "ann") }?.contains("switched off") == true)
            try await bench.calls.restore(lost.key)
            #expect(await bench.paying(lost) == "RISK-1")
            #expect(await bench.paying(browsed) == RefusalReason.appSessionRevoked.id)
            try await bench.calls.approve(lost.key, for: "ann")
            #expect(await bench.paying(lost, pin: pin) == "passed")
        }
    }

    @Test func aPhoneIsFoundByAnyOfItsNames() async throws {
        let bench = try await TestGate()
        let phone = try await bench.signedInApp("ann").phone.identity
        let names: [any PhoneName] = [
            phone, phone.id, phone.thumbprint, "\(phone)", " \(phone.id)\n".uppercased(),
            "\(phone.thumbprint)".uppercased(),
        ]
        for name in names { #expect(try await bench.gate.records.phone(name)?.identity == phone) }
        let other = try await bench.startedPhone().identity
        #expect(try await bench.gate.records.phone("\(other.id):\(phone.thumbprint)") == nil)
        let error = await #expect(throws: OperatorError.self) { try await bench.calls.reportLost("nonsense") }
        #expect(error?.kind == .notFound)
    }

    @Test(arguments: StoreKind.all) func aStolenAccountLosesAllThatTheThiefHas(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            var owner = try await bench.customer("ann")
            let thief = try await bench.signedInApp("ann")
            try await owner.phone.reenrol(token: owner.token)
            bench.clock.advance(seconds: 2 * day)
            let browsed = try await bench.appSignedInFromBrowser("ann", on: owner.phone)
            try await thief.phone.setPIN("111111", token: thief.token)
            let thiefs = [
                try await bench.release(for: thief),
                try await bench.hold(for: thief, Payout(amount: 50_000, payee: "b")),
            ]
            let owners = try await bench.hold(for: owner, Payout(amount: 60_000, payee: "c"))
            try await bench.calls.release(owners)

            let entry = try await bench.calls.reportStolen("ann", thiefsPhones: [thief.key, thief.phone.identity.id])
            #expect(
                entry.effects == [
                    "Switched off 1 phone.", "Ended 1 app session.", "Voided the PIN.", "Voided 2 step-up keys.",
                    "Marked 1 phone as fraud.", "Withdrew 1 release.", "Rejected 2 holds.",
                ])
            for hold in thiefs { #expect(try await bench.review(of: hold) == .rejected) }
            #expect(try await bench.review(of: owners) == .waiting)
            #expect(await bench.paying(thief) == "INSTALLATION-3")
            #expect(await bench.paying(browsed) == RefusalReason.appSessionRevoked.id)
            #expect(await bench.paying(owner, pin: "111111") == "PIN-2")
            #expect(await refusal { try await bench.calls.restore(thief.key) }?.contains("marked as fraud") == true)

            func approving() async -> String {
                await bench.end {
                    try await bench.approve(
                        owner.sign(Payout().request, stepUp: true), requiring: [.stepUp(.anyFactor)])
                }
            }
            #expect(await approving() == "STEPUP-5")
            try await owner.phone.reenrol(token: owner.token)
            #expect(await approving() == "passed")
        }
    }

    @Test func anotherCustomersPhoneIsNeverTakenForTheThiefs() async throws {
        let bench = try await TestGate()
        let ann = try await bench.customer("ann")
        let bob = try await bench.customer("bob")
        let said = await refusal { try await bench.calls.reportStolen("ann", thiefsPhones: [ann.key, bob.key]) }
        #expect(said == "The account has never signed in on that phone.")
        #expect(await refusal { try await bench.calls.approve(bob.key, for: "ann") } == said)
        #expect(await [bench.paying(ann, pin: pin), bench.paying(bob)] == ["passed", "passed"])
        #expect(try await bench.gate.records.trail().map(\.status) == [.refused, .refused])
    }

    @Test(arguments: StoreKind.all, [GateMode.enforcing, .observing])
    func aFreezeStopsEveryWayIn(kind: StoreKind, mode: GateMode) async throws {
        try await kind.withGate({ $0.mode = mode }) { bench, _ in
            let ann = try await bench.customer("ann")
            let bob = try await bench.signedInApp("bob", on: ann.phone)
            let browsed = try await bench.appSignedInFromBrowser("ann", on: ann.phone)
            let begun = try await bench.gate.prove(ann.sign(Payout().request), as: Payout.self)
            let captured = try await ann.sign(Payout().request)
            try await bench.calls.freeze("ann")

            let unbound = try bench.accounts.signIn("ann", on: nil)
            let old = DeviceRequest(
                method: "GET", target: "/", headers: [("Authorization", "Bearer \(unbound)")], body: [],
                clientAddress: nil)
            let endings = await [
                bench.paying(ann), bench.paying(browsed), bench.end { try await bench.approve(captured) },
                bench.end { _ = try await begun.approve(Payout().event, requiring: []) },
                bench.end { _ = try await bench.signedInApp("ann") },
                bench.end { try await ann.phone.setPIN("135790", token: ann.token) },
            ]
            #expect(Set(endings) == ["SESSION-13"])
            #expect(
                await bench.end { _ = try await bench.gate.verify(old) }
                    == (mode == .observing ? "SESSION-13" : "SESSION-8"))
            await #expect(throws: (any Error).self) { try await bench.appSignedInFromBrowser("ann") }
            #expect(bench.log.events.last?.outcome.description.contains("it is frozen") == true)
            #expect(try await bench.risk.decide(Payout().event, by: RiskContext(account: "ann")).response == .block)
            #expect(await bench.paying(bob, Payout(amount: 100)) != "SESSION-13")

            try await bench.calls.unfreeze("ann")
            #expect(await bench.end { try await bench.approve(captured) } == RefusalReason.proofReplayed.id)
            #expect(await bench.paying(ann) == "passed")
        }
    }

    @Test func withoutRiskThePhoneAndThePINAreStillTaken() async throws {
        let bench = try await TestGate { $0.risk = nil }
        let app = try await bench.signedInApp("ann")
        try await app.phone.setPIN(pin, token: app.token)
        #expect(
            await refusal { try await bench.calls.approve(app.key, for: "ann") }
                == "This needs the risk rules, which are off.")
        try await bench.calls.reportStolen("ann", thiefsPhones: [app.key])
        #expect(await bench.paying(app) == "INSTALLATION-3")
        #expect(try await bench.gate.verifier.pin(of: "ann") == nil)
        try await bench.calls.freeze("ann")
        #expect(await bench.end { _ = try await bench.signedInApp("ann") } == "SESSION-13")
    }

    @Test func aHeldPhoneNeedsItsHoldClearedAndAnExemption() async throws {
        let bench = try await TestGate()
        let app = try await bench.customer("ann").rooted
        let held = await bench.paying(app)
        let entry = try await bench.calls.exempt(app.key, from: .rootFiles, until: bench.clock.now.adding(seconds: day))
        #expect(entry.effects.last == "Its hold stands until it is cleared.")
        #expect(await bench.paying(app) == held && held != "passed")
        try await bench.calls.clearScanHold(on: app.key)
        #expect(await bench.paying(app) == "passed")
    }
}

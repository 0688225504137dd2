import NecessaryTesting
import TestSupport
import Testing

/// Actions from a browser, under the risk rules.
struct WebActionTests {
    private let large = Payout(amount: 90_000, payee: "builder")

    private func isApprovedAtOnce(_ payout: Payout, on bench: TestGate) async throws -> Bool {
        if case .approved = try await bench.gate.approve(payout.onTheWeb(), confirming: .whenARuleAsks) {
            true
        } else {
            false
        }
    }

    @Test(arguments: StoreKind.all) func aRuleAsksForThePhoneAndThePayoutCountsOnce(kind: StoreKind) async throws {
        try await kind.withGate { bench, store in
            let app = try await bench.customer("ann")
            #expect(try await isApprovedAtOnce(Payout(), on: bench))
            let asked = try await bench.begin(large, confirming: .whenARuleAsks)
            #expect(await bench.finish(large, asked) == "CONFIRM-11")
            try await app.approve(asked)
            #expect(await bench.finish(Payout(amount: 90_000, payee: "mule"), asked) == "CONFIRM-14")
            #expect(
                await bench.end { _ = try await bench.gate.approve(large.onTheWeb(by: "bob"), confirmedBy: asked.id) }
                    == "CONFIRM-2")

            let endings = await race(8) { _ in _ = try await bench.gate.approve(large.onTheWeb(), confirmedBy: asked.id)
            }
            #expect(endings == ["accepted": 1, "CONFIRM-12": 7])
            let events = try await store.events(of: [.account("ann")], limit: 100)[0]
            #expect(events.filter { $0.kind == "payout" }.map(\.amount) == [90_000, 5000, 5000])
        }
    }

    @Test(arguments: StoreKind.all) func theSameTextsDoNotPayAnotherAmountOrPayee(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let app = try await bench.customer("ann")
            let asked = try await bench.begin(large)
            try await app.approve(asked)
            for event in [RiskEvent.payout(90_001, to: "builder"), .payout(90_000, to: "namesake")] {
                let action = try WebAction(event, by: "ann", from: nil, showing: large.details)
                #expect(
                    await bench.end { _ = try await bench.gate.approve(action, confirmedBy: asked.id) } == "CONFIRM-14")
            }
            let weak = try await bench.confirmations.ask("ann", toConfirm: large.subject, requiring: [])
            try await app.approve(weak)
            #expect(await [bench.finish(large, weak), bench.finish(large, asked)] == ["CONFIRM-14", "passed"])
        }
    }

    @Test(arguments: StoreKind.all) func aThiefsFloodStopsNeitherSupportNorTheOwnerAfterIt(kind: StoreKind) async throws
    {
        try await kind.withGate { bench, _ in
            _ = try await bench.customer("ann")
            for _ in 0..<30 {
                bench.clock.advance(seconds: 61)
                _ = try await bench.ask()
            }
            #expect(await bench.end { _ = try await bench.ask() } == "CONFIRM-10")
            #expect(await bench.end { _ = try await bench.calls.askToConfirm(large.subject, of: "ann") } == "passed")
            try await bench.calls.reportStolen("ann", thiefsPhones: [])
            #expect(await bench.end { _ = try await bench.begin(large) } == "passed")
        }
    }

    @Test func aHoldTroublesNoPhoneAndItsReleaseStillNeedsOne() async throws {
        let bench = try await TestGate()
        let app = try await bench.customer("ann")
        let huge = Payout(amount: 2_000_000, payee: "builder")
        let held = try await #require(throws: Refusal.self) { try await bench.begin(huge) }
        #expect(held.reason == .riskHeld)
        #expect(try await app.confirmations().isEmpty)
        try await bench.calls.release(#require(held.decisionID))
        let asked = try await bench.begin(huge, confirming: .whenARuleAsks)
        try await app.approve(asked)
        #expect(await bench.finish(huge, asked) == "passed")
        #expect(try await bench.review(of: #require(held.decisionID)) == .passed)
    }

    @Test func afterADeclineEveryActionFromABrowserNeedsThePhone() async throws {
        let bench = try await TestGate()
        let app = try await bench.customer("ann")
        let asked = try await bench.begin(large)
        try await app.decline(app.shown(asked))
        #expect(try await bench.state(of: asked) == .declined)
        #expect(try await !isApprovedAtOnce(Payout(), on: bench))
        #expect(await bench.paying(app) == "passed")
        bench.clock.advance(seconds: day)
        #expect(try await isApprovedAtOnce(Payout(), on: bench))
    }

    @Test func withoutRiskEveryActionNeedsAPhoneAndAnyWillDo() async throws {
        let bench = try await TestGate { $0.risk = nil }
        #expect(try await !bench.confirmations.canBeApproved(by: "ann"))
        _ = try await bench.signedInApp("ann")
        let second = try await bench.signedInApp("ann")
        let asked = try await bench.begin(Payout(), confirming: .whenARuleAsks)
        try await second.approve(asked)
        #expect(await bench.finish(Payout(), asked) == "passed")
    }
}

import Foundation
import NecessaryRisk
import NecessaryTesting
import TestSupport
import Testing

struct DecisionTests {
    func world(_ store: any FullStore = InMemoryStore(), answering response: RiskResponse = .hold) throws -> RiskWorld {
        try RiskWorld(store) {
            $0.rules = [.exact("large", above: 100, answer: response) { $0.amount.map(Double.init) }]
            $0.rules[0].isEnforced = true
            $0.rules[0].version = 3
        }
    }

    @Test(arguments: StoreKind.all) func oneVerifyRecordsTheDecisionWithItsGrounds(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try world(store)
            let device = try await world.customer("a")
            var phone = device.phone
            let payout = AppRequest("/payouts")
            let report = try await phone.scan(token: device.token, approving: payout).reportID
            let approved = try await world.server.verifier.verify(
                phone.sign(payout, token: device.token, report: report),
                requiring: [.scan, world.engine.requirement(for: .payout(100, to: "landlord"))])

            let id = try #require(await store.decisions(after: 0, limit: 9).first?.decision.id)
            let stored = try #require(await world.engine.decision(id))
            #expect(try stored.record.reportSHA256 == #require(approved.approvals.report).payloadSHA256)
            #expect(stored.results.map { "\($0.name) \($0.version) \($0.value ?? 0)" } == ["large 3 100.0"])
            try await world.engine.giveBack(id)
            #expect(try await stored.evidence == device.decide(.payout(100, to: "landlord")).evidence)
        }
    }

    @Test func theScansFindingsReachTheRules() async throws {
        var rules = ScanRules()
        rules.isEnforced = false
        var releases = ReleaseRecords()
        try releases.record(CleanMeasurements.judgedReport(on: .ios))
        let world = try RiskWorld(scans: .standard(releases, rules: rules))
        let device = try await world.customer("a")
        var phone = device.phone
        let report = try await phone.scan(token: device.token, approving: AppRequest("/payouts")).reportID
        let request = try await phone.sign(AppRequest("/payouts"), token: device.token, report: report)
        let requirement = world.engine.requirement(for: .payout(1, to: "landlord"))
        #expect(
            await ending { _ = try await world.server.verifier.verify(request, requiring: [.scan, requirement]) }
                == "RISK-2")
        #expect(try await world.engine.reviewQueue().map(\.evidence.exact.findings) == [[.unknownApp]])
        #expect(
            try await world.engine.reviewQueue().map { $0.evidence.exact.account.count(of: .scan, in: .day) } == [1])
    }

    @Test func aSecondFactorMeetsAChallenge() async throws {
        let device = try await world(answering: .secondFactor).customer("a")
        #expect(await ending { try await device.pay(101) } == "APPROVAL-1")
        #expect(await ending { try await device.pay(101, stepUp: true) } == nil)
    }

    @Test(arguments: [(RiskResponse.hold, "review"), (.block, "contact_support")])
    func thePhoneIsToldOnlyTheNextStep(response: RiskResponse, next: String) async throws {
        let device = try await world(answering: response).customer("a")
        let refusal = try await #require(throws: Refusal.self) { try await device.pay(101, stepUp: true) }
        let text = String(decoding: refusal.answer.body, as: UTF8.self)
        #expect(text.contains(#""next":"\#(next)""#) && !text.contains("large") && !text.contains("decision"))
    }

    @Test(arguments: StoreKind.all) func aHeldRequestWaitsOnceAndPassesOnce(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try world(store)
            let device = try await world.customer("a")
            let held = await race(32) { _ in try await device.pay(101) }
            #expect(held == ["RISK-2": 32])
            let queue = try await world.engine.reviewQueue()
            try #require(queue.count == 1)

            #expect(try await world.engine.release(queue[0].id, by: "reviewer-1"))
            #expect(try await !world.engine.reject(queue[0].id, by: "reviewer-2"))
            #expect(await ending { try await device.pay(102) } == "RISK-2")
            let released = await race(32) { _ in try await device.pay(101) }
            #expect(released == ["accepted": 1, "RISK-2": 31])
            #expect(try await world.engine.decision(queue[0].id)?.record.reviewNote?.reviewer == "reviewer-1")
        }
    }

    @Test(arguments: [(true, 7 * day - 1, nil), (true, 7 * day, "RISK-2"), (false, 0, "RISK-4")])
    func aReviewLastsSevenDays(isReleased: Bool, seconds: Int, end: String?) async throws {
        let world = try world()
        let device = try await world.customer("a")
        _ = try? await device.pay(101)
        let id = try #require(await world.engine.reviewQueue().first?.id)
        world.wait(8 * day)
        #expect(try await isReleased ? world.engine.release(id, by: "r") : world.engine.reject(id, by: "r"))
        world.wait(seconds)
        #expect(await ending { try await device.pay(101) } == end)
    }

    @Test(arguments: [
        RiskEvent.payout(102, to: "x"), .payout(101, to: "y"), RiskEvent(.bonusClaim, amount: 101, counterparty: "x"),
    ])
    func aReleaseIsForTheActionThatWasReviewed(other: RiskEvent) async throws {
        let world = try world()
        let device = try await world.customer("a")
        // The request does not say what it moves.
        func withdrawAll(_ action: RiskEvent) async throws {
            _ = try await device.proved().require([world.engine.requirement(for: action)])
        }
        try? await withdrawAll(.payout(101, to: "x"))
        try await world.engine.release(#require(await world.engine.reviewQueue().first?.id), by: "r")
        #expect(await ending { try await withdrawAll(other) } == "RISK-2")
        #expect(await ending { try await withdrawAll(.payout(101, to: "x")) } == nil)
    }

    @Test(arguments: [Double.infinity, .nan]) func aReportRefusesALimitThatIsNoNumber(limit: Double) async throws {
        let rule = RiskRule.exact("open", above: limit, answer: .hold) { _ in 1 }
        let error = await #expect(throws: ConfigurationError.self) { try await world().engine.report(on: [rule]) }
        #expect(error?.description == "the limit of open is no number")
    }

    @Test func aReleaseDoesNotOutweighALaterBlock() async throws {
        let world = try RiskWorld { $0.describe = { $0.findings = [.fridaPort] } }
        let device = try await world.customer("a")
        _ = try? await device.pay()
        try await world.engine.release(#require(await world.engine.reviewQueue().first?.id), by: "r")
        try await world.engine.markAsFraud("a")
        #expect(await ending { try await device.pay() } == "RISK-3")
    }

    @Test func aDecisionThatCannotBeMadeOrRecordedNeverPasses() async throws {
        struct Down: Error {}
        let device = try await RiskWorld { $0.describe = { _ in throw Down() } }.customer("a")
        #expect(await ending { try await device.pay() } == CouldNotCheck.Cause.dependencyFailed.id)

        var capacity = InMemoryStore.Capacity()
        capacity.riskDecisions = 1
        let other = try await world(InMemoryStore(capacity: capacity)).customer("a")
        _ = try? await other.pay(101)
        #expect(await ending { try await other.pay(1) } == CouldNotCheck.Cause.storeFull.id)
    }

    @Test(arguments: StoreKind.all) func aReportReplaysRulesAndProposesLimits(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try world(store, answering: .secondFactor)
            for amount in Array(1...102) + [500] {
                let id = try await world.engine.decide(.payout(Int64(amount), to: "x"), by: RiskContext(account: "a"))
                    .id
                if amount > 101 { try await world.engine.recordOutcome(amount == 500 ? .fraud : .honest, of: id) }
            }
            let report = try await world.engine.report()
            #expect(report.decisions == 103 && report.knownFraud == 1)
            #expect(report.entries.map { [$0.wouldStop, $0.fraudStopped, $0.honestStopped] } == [[3, 1, 1]])
            #expect([1, 0.98].map { report.proposedLimits(quantile: $0) } == [["large": 102], ["large": 100]])

            let other = RiskRule.exact("other", above: 50, answer: .hold) { $0.amount.map(Double.init) }
            #expect(try await world.engine.report(on: [other]).entries.map(\.wouldStop) == [53])
            #expect(try await world.engine.report(since: world.server.clock.now.adding(seconds: 1)).decisions == 0)
        }
    }

    @Test func theOperatorsPageKeepsTextAsText() async throws {
        let world = try world()
        let device = try await world.customer("<script>\"'&")
        _ = try await world.device("</text><img>", on: device.phone)
        _ = try? await device.pay(101)
        let page = try await world.engine.operatorPage(world.engine.report(), note: "<b>")
        #expect(
            page.components(separatedBy: "&#60;script&#62;").count == 4 && page.contains("&#60;/text&#62;&#60;img&#62;")
        )
        #expect(!page.contains(/<script|<img|<b>|src=|href=/))
    }
}

import NecessaryTesting
import TestSupport
import Testing

@testable import NecessaryRisk

/// A host's own store may have only the methods of the first release.
struct PlainStoreTests {
    let store = InMemoryStore()
    let browser = RiskContext(account: "a")

    func engine() throws -> RiskEngine {
        var settings = RiskSettings()
        settings.rules = try RiskRule.standard.enforcing(["payee_delay", "confirmed_fraud"])
        return try RiskEngine(keys: .generate(), store: store, ledger: PlainLedger(store: store), settings: settings)
    }

    @Test func itSumsWhatWasRecordedAndHoldsActions() async throws {
        let engine = try engine()
        let payout = RiskEvent.payout(600_000, to: "x")
        #expect(try await engine.decide(payout, by: browser).response == .allow)
        try await engine.record(payout, by: browser)
        let hold = try await engine.decide(payout, by: browser)
        #expect(hold.response == .hold && hold.evidence.exact.paidToPayee == 600_000)
        let next = try await engine.decide(.payout(600_001, to: "x"), by: browser)
        #expect(try await engine.reviewQueue(after: hold.id).map(\.id) == [next.id])

        try await engine.release(hold.id, by: "r")
        try await engine.reject(next.id, by: "r")
        var responses: [RiskResponse] = []
        for action in [payout, payout, .payout(600_001, to: "x")] {
            responses.append(try await engine.decide(action, by: browser).response)
        }
        #expect(responses == [.allow, .hold, .block])
    }

    @Test func itMarksAndClears() async throws {
        let engine = try engine()
        try await engine.markAsFraud("a")
        #expect(try await engine.decide(.signIn, by: browser).response == .block)
        try await engine.clearFraudMark("a")
        #expect(try await engine.decide(.signIn, by: browser).response == .allow)
    }
}

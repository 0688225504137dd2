import NecessaryTesting
import TestSupport
import Testing

/// What the suites about waiting holds share.
protocol HoldScenes {}

extension HoldScenes {
    var large: Payout { Payout(amount: 1_500_000, payee: "dealer") }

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
}

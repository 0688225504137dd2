import NecessaryTesting
import Testing

extension Tour {
    func visitOperators() async throws {
        let bench = try await TestGate(keys: keys, store: store, clock: clock)
        let app = try await bench.signedInApp("olga")
        secrets.mark(app.token, as: "an account's token")
        let payee = secrets.mark("MarkedHeldPayee", as: "the payee of a hold", isGuessable: true)
        let request = try await app.sign(AppRequest("/payouts", json: [:]))
        await refused {
            try await bench.gate.approve(request, as: [String: String].self, requiring: []) { _ in
                .payout(9_000_000, to: payee)
            }
        }
        try await bench.gate.sweep()

        let calls = show(try bench.gate.acting(as: "op-1", because: "Ticket 1"))
        show(try await calls.setRule("scam", limit: 9, mode: nil))
        show(try await calls.export("olga"))
        let asked = show(
            try await calls.askToConfirm(ConfirmationSubject("call", details: ["Request": "Move"]), of: "olga"))
        try await app.decline(#require(await app.confirmations().first))
        show(try await calls.receipt(of: asked.id))
        _ = try await bench.signedInApp("gone")
        show(try await calls.erase("gone", legalHoldUntil: clock.now.adding(seconds: 86_400)))
        show(try await calls.freeze("olga"))
    }
}

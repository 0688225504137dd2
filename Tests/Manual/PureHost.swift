import NecessaryTesting

/// Runs phones through the host in docs/engines.md.
@main struct Driver {
    static func main() async throws {
        let clock = ManualClock()
        let host = try Host(keyring: .generate(), releases: .simulated())
        let send: @Sendable (DeviceRequest) async -> DeviceAnswer = { request in
            do {
                let json = try await host.answer(request, at: clock.now)
                return DeviceAnswer(status: json == nil ? 404 : 200, json: json ?? [:])
            } catch {
                return DeviceAnswer(failure: error)
            }
        }
        var phone = try SimulatedPhone(.android, clock: clock, transport: send)
        try await phone.start()
        try await phone.start()
        let signIn = try await phone.proved(AppRequest("/sign-in"), token: phone.proveKey())
        try await host.open("ann-token", for: "ann", by: signIn, at: clock.now)
        var app = SimulatedApp(phone: phone, token: "ann-token")
        let payout = AppRequest("/payouts", json: ["amount": 2500])

        let paid = try await app.sign(payout, stepUp: true)
        expect(await send(paid), 200, "ann")
        expect(await send(paid), 401, "proof_reused")
        let spent = paid.values(ofHeader: "X-Integrity-Report").first.flatMap(ReportID.init)
        expect(try await send(phone.sign(payout, token: app.token, report: spent, stepUp: true)), 403, "needs_scan")
        expect(try await send(app.sign(payout)), 403, "needs_step_up")
        var changed = try await app.sign(payout, stepUp: true)
        changed.body = Array(#"{"amount":9}"#.utf8)
        expect(await send(changed), 401, "proof_not_accepted")
        app.phone.root()
        expect(try await send(app.sign(payout, stepUp: true)), 403, "review")
    }
}

import NecessaryTesting
import Testing

extension Tour {
    private struct Login: Decodable { let password: String }
    private struct Payout: Decodable { let amount: Int64, payee: String }

    func visitGate() async throws {
        let bench = try await TestGate(keys: keys)
        let password = secrets.mark("MarkedGatePassword", as: "a password at the gate")
        let payee = secrets.mark("MarkedGatePayee", as: "a payee at the gate")
        var phone = try await bench.startedPhone()
        let token = secrets.mark(try await phone.proveKey(), as: "an installation's token")
        func signIn(_ check: (Login) throws -> CredentialCheck) async throws -> ApprovedSignIn {
            let request = try phone.proved(AppRequest("/sign-in", json: ["password": .string(password)]), token: token)
            return try await bench.gate.signIn(request, as: Login.self) { try check($0) }
        }
        show(try await signIn { _ in .accepted("alice") })
        await refused { try await signIn { _ in .wrong(for: "alice") } }
        await refused { try await signIn { throw TalkativeError(quoting: $0.password) } }

        let app = try await bench.signedInApp("alice", on: phone)
        secrets.mark(app.token, as: "an account's token")
        let payout = AppRequest("/payouts", json: ["amount": 1, "payee": .string(payee)])
        let pending = show(try await bench.gate.prove(app.sign(payout, stepUp: true), as: Payout.self))
        show(try await pending.approve(.payout(1, to: payee), requiring: []))
        let malformed = AppRequest("/payouts", json: ["amount": .string(payee)])
        await refused { try await bench.gate.prove(app.sign(malformed), as: Payout.self) }

        show(WebVisitor(account: "alice", name: payee, secret: password))
        show(bench.gate)
        for event in bench.log.events { show(event) }
    }
}

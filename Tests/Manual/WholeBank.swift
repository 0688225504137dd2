import Foundation
import NecessaryTesting

/// Runs phones through the whole bank in docs/getting-started.md.
@main struct Driver {
    actor Ledger: Books {
        private let accounts = TestAccounts()
        private(set) var decisions: [DecisionID?] = []

        func check(_ login: Login) -> CredentialCheck {
            login.password == TestAccounts.password ? .accepted(AccountID(login.name)) : .wrong(for: nil)
        }
        func openSession(_ signedIn: ApprovedSignIn) throws -> String {
            try accounts.signIn(signedIn.account, on: signedIn.installation)
        }
        func pay(_ payout: ApprovedAction<Payout>) { decisions.append(payout.decisionID) }
        // Closing an account ends no session here, so that the gate's own refusal shows.
        func close(_ account: AccountID) {}
        func session(forBearerToken token: String) -> AccountSession? {
            accounts.session(forBearerToken: token)
        }
        func reauthenticates(_ session: AccountSession, with credentials: Reauthentication) -> Bool {
            credentials.password == TestAccounts.password
        }
        func state(of account: AccountID) -> HandoffAccountState { .active(summary: [:]) }
        func visitor(of request: DeviceRequest) -> WebVisitor? { nil }
        func signInPage(for request: DeviceRequest, returningTo target: BrowserTarget) -> DeviceAnswer {
            DeviceAnswer(status: 401, json: [:])
        }
    }

    static func main() async throws {
        let ledger = Ledger()
        let google = try TestAttestations(at: SystemWallClock().now)
        var vouching = AttestationModule.on(revocations: RevocationSource { RevocationList(serials: []) })
        vouching.settings.roots = google.roots
        let url = ProcessInfo.processInfo.environment["NECESSARY_TEST_POSTGRES"] ?? ""
        let bank = try await Bank(
            books: ledger, keys: .generate(), url: url, releases: .simulated(), vouching: vouching)
        expect(bank.gate.routes.count == 21)

        func signIn(_ name: String, attesting: Bool = true) async throws -> SimulatedApp {
            var phone = try SimulatedPhone(.android) { await bank.answer($0) }
            try await phone.start()
            let token = try await phone.proveKey()
            func login(_ password: String) throws -> DeviceRequest {
                let body: JSONValue = ["name": .string(name), "password": .string(password)]
                return try phone.proved(AppRequest("/sign-in", json: body), token: token)
            }
            expect(try await bank.answer(login("wrong")), 401, "reauthentication_failed")
            let answer = try await phone.send(login(TestAccounts.password))
            let app = SimulatedApp(phone: phone, token: answer["token"]?.string ?? "")
            if attesting { try await phone.attest(token: app.token, by: google, android: CleanMeasurements.androidApp) }
            return app
        }
        let payout = AppRequest("/payouts", json: ["amount": 2500, "payee": "landlord"])

        let ann = try await signIn("ann")
        try await ann.phone.setPIN("246810", token: ann.token)
        let paid = try await ann.sign(payout, pin: "246810")
        expect(await bank.answer(paid), 200, "2500")
        expect(await bank.answer(paid), 401, "proof_reused")
        expect(try await bank.answer(ann.sign(payout)), 403, "needs_approval")
        expect(try await bank.answer(ann.sign(AppRequest("/payouts", json: ["amount": "all"]))), 400, "amount")
        expect(try await bank.answer(signIn("ann").sign(payout, stepUp: true)), 403, "approve_phone")
        let script = try await signIn("bob", attesting: false)
        expect(try await bank.answer(script.sign(payout, stepUp: true)), 403, "attestation_required")
        var rooted = try await signIn("cy")
        rooted.phone.root()
        expect(try await bank.answer(rooted.sign(payout, stepUp: true)), 403, "review")
        expect(await ledger.decisions.map { $0 != nil } == [true])

        let late = try await ann.sign(payout, stepUp: true)
        try await bank.erase("ann")
        expect(await bank.answer(late).status != 200)
        expect(try await bank.gate.verifier.installation(ann.phone.installationID) == nil)
        expect(try await bank.gate.verifier.pin(of: "ann") == nil)
        try await bank.gate.sweep()
    }
}

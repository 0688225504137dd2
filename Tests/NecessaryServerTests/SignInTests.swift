import NecessaryTesting
import TestSupport
import Testing

struct SignInTests {
    struct Login: Decodable {
        let name: String
    }

    @discardableResult
    func signIn(
        on bench: TestGate, from phone: SimulatedPhone, body: JSONValue = ["name": "x"], as check: CredentialCheck
    )
        async throws -> ApprovedSignIn
    {
        var phone = phone
        let request = try await phone.proved(AppRequest("/sign-in", json: body), token: phone.proveKey())
        return try await bench.gate.signIn(request, as: Login.self) { _ in check }
    }

    @Test(arguments: StoreKind.all) func eachEndingIsRecordedAndOnlyARightOneLinks(kind: StoreKind) async throws {
        try await kind.withGate { bench, store in
            let stranger = try await bench.startedPhone()
            #expect(await bench.end { try await signIn(on: bench, from: stranger, as: .wrong(for: "ann")) } == "GATE-1")

            let phone = try await bench.startedPhone()
            let signedUp = try await signIn(on: bench, from: phone, as: .signedUp("ann"))
            #expect(signedUp.session(id: "1") == AccountSession(account: "ann", id: "1", installation: phone.identity))
            #expect(try await bench.risk.decision(#require(signedUp.decisionID))?.record.action == "sign_up")
            try await signIn(on: bench, from: phone, as: .accepted("ann"))
            _ = try await bench.appSignedInFromBrowser("ann", on: phone)
            try await bench.gate.record(.passwordReset, for: "ann", from: "203.0.113.7")

            let kinds = try await store.events(of: [.account("ann")], limit: 9)[0].map(\.kind)
            #expect(kinds == ["password_reset", "sign_in", "sign_in", "sign_up", "wrong_password"])
            #expect(try await bench.gate.verifier.installations(of: "ann").map(\.identity) == [phone.identity])
        }
    }

    @Test func aWrongPasswordIsAnsweredAlikeWhateverAccountItNames() async throws {
        let bench = try await TestGate()
        let phone = try await bench.startedPhone()
        for account: AccountID? in ["ann", nil, "", AccountID(String(repeating: "x", count: 300))] {
            #expect(await bench.end { try await signIn(on: bench, from: phone, as: .wrong(for: account)) } == "GATE-1")
        }
    }

    @Test(arguments: StoreKind.all, [GateMode.enforcing, .observing])
    func aMarkedKeySignsInNoWayAndMakesNoLink(kind: StoreKind, mode: GateMode) async throws {
        try await kind.withGate({ $0.mode = mode }) { bench, _ in
            let phone = try await bench.startedPhone()
            try await bench.risk.markAsFraud(installation: phone.identity.thumbprint)
            #expect(await bench.end { _ = try await bench.signedInApp("ann", on: phone) } == "RISK-3")
            #expect(await bench.end { _ = try await bench.appSignedInFromBrowser("ann", on: phone) } == "RISK-3")
            #expect(try await bench.gate.verifier.installations(of: "ann").isEmpty)
            #expect(try await bench.gate.handoff?.sessions(of: "ann") == [])
        }
    }

    @Test func stuffingNeedsTheHostsSecondFactorExceptOnAKnownPhone() async throws {
        let bench = try await TestGate()
        let phone = try await bench.startedPhone()
        try await signIn(on: bench, from: phone, as: .signedUp("owner"))
        for number in 0..<4 { _ = try? await signIn(on: bench, from: phone, as: .wrong(for: AccountID("a\(number)"))) }

        #expect(await bench.end { try await signIn(on: bench, from: phone, as: .accepted("victim")) } == "GATE-2")
        #expect(await bench.end { try await signIn(on: bench, from: phone, as: .accepted("owner")) } == "passed")
        let checked = CredentialCheck.accepted("victim", withSecondFactor: true)
        #expect(await bench.end { try await signIn(on: bench, from: phone, as: checked) } == "passed")
    }

    @Test func aPhoneThatNeedsApprovalCanStillSignInToAskForIt() async throws {
        let bench = try await TestGate()
        for _ in 0..<6 { #expect(await bench.end { _ = try await bench.signedInApp("ann") } == "passed") }
    }

    @Test func aHeldSignInWaitsOnceAndPassesOnce() async throws {
        let bench = try await TestGate { $0.risk?.ownRules = [.exact("always", above: 0, answer: .hold) { _ in 1 }] }
        let phone = try await bench.startedPhone()
        func attempt() async -> String { await bench.end { _ = try await bench.signedInApp("ann", on: phone) } }
        #expect(await [attempt(), attempt()] == ["RISK-2", "RISK-2"])
        let queue = try await bench.risk.reviewQueue()
        try #require(queue.count == 1)
        try await bench.risk.release(queue[0].id, by: "reviewer")
        #expect(await [attempt(), attempt()] == ["passed", "RISK-2"])
    }

    @Test func theHostsFaultIsA503AndABadBodyA400() async throws {
        let bench = try await TestGate()
        var phone = try await bench.startedPhone()
        #expect(
            await bench.end { try await signIn(on: bench, from: phone, body: [:], as: .accepted("a")) } == "MESSAGE-3")
        let request = try await phone.proved(AppRequest("/sign-in", json: ["name": "x"]), token: phone.proveKey())
        let ending = await bench.end {
            _ = try await bench.gate.signIn(request, as: Login.self) { _ in throw SpendingTests.Outage() }
        }
        #expect(ending == "dependency_failed")
    }

    @Test func aSessionThatNoSignInOpenedIsRefused() async throws {
        let bench = try await TestGate()
        let phone = try await bench.startedPhone()
        let request = try phone.proved(AppRequest("/balance"), token: bench.accounts.signIn("ann", on: phone.identity))
        #expect(await bench.end { _ = try await bench.gate.verify(request) } == "SESSION-12")
    }
}

import NecessaryTesting
import TestSupport
import Testing

/// Every module must agree on which phones an account has, and which came first.
struct PhoneTests {
    enum Way: CaseIterable {
        case gate, browser, verifierLink, riskRecord, firstRequest, earlierVersion
    }

    @Test(arguments: StoreKind.all, Way.allCases) func theFirstPhoneIsFirstHoweverEachSignedIn(
        kind: StoreKind, way: Way
    )
        async throws
    {
        try await kind.withGate { bench, store in
            for (number, other) in Way.allCases.enumerated() {
                let account = AccountID("account-\(number)")
                let owner = try await signIn(account, by: way, on: bench, store)
                // Only the history knows the order within one second, and an earlier version did not tell it.
                if way == .earlierVersion { bench.clock.advance(seconds: 1) }
                let thief = try await signIn(account, by: other, on: bench, store)

                #expect(await bench.end { try await bench.pay(thief, pin: nil) } == "RISK-1", "\(other)")
                let request = try await owner.sign(Payout().request, stepUp: true)
                #expect(await bench.end { try await bench.approve(request) } == "passed", "\(other)")
                let keys = [owner.key, thief.key]
                #expect(try await bench.gate.verifier.installations(of: account).map(\.identity.thumbprint) == keys)
                #expect(try await bench.risk.connections(of: account).links.map(\.installation) == keys)
            }
        }
    }

    @Test(arguments: StoreKind.all) func aThiefWhomAnEarlierVersionTookForFirstIsNot(kind: StoreKind) async throws {
        try await kind.withGate { bench, store in
            let owner = try await signIn("ann", by: .earlierVersion, on: bench, store)
            bench.clock.advance(seconds: 60 * day)
            let thief = try await signIn("ann", by: .gate, on: bench, store)
            let late = RiskLinkRecord(account: "ann", installation: owner.key, phone: nil, firstSeenAt: bench.clock.now)
            try await store.append(nil, subjects: [], link: late)
            #expect(await bench.end { try await bench.pay(thief) } == "RISK-1")
            #expect(await bench.end { try await bench.pay(owner) } == "passed")
        }
    }

    @Test(arguments: StoreKind.all) func aLinkOfAnEarlierVersionCanBeEndedAndMarked(kind: StoreKind) async throws {
        try await kind.withGate { bench, store in
            let lost = try await signIn("ann", by: .earlierVersion, on: bench, store)
            let crook = try await signIn("crook", by: .earlierVersion, on: bench, store)
            bench.clock.advance(seconds: 60 * day)
            try await bench.risk.endLink(of: "ann", to: lost.key)
            #expect(await bench.end { try await bench.pay(lost) } == "RISK-1")
            try await bench.risk.markAsFraud("crook")
            #expect(await bench.end { _ = try await bench.signedInApp("other", on: crook.phone) } == "RISK-3")
        }
    }

    @Test(arguments: StoreKind.all) func aTrustedPhoneApprovesANewOneThroughTheGatesRoutes(kind: StoreKind) async throws
    {
        try await kind.withGate { bench, _ in
            let old = try await bench.customer("ann")
            let new = try await bench.appSignedInFromBrowser("ann")
            let asked = try new.phone.proved(AppRequest("/v1/account/phones/code"), token: new.token)
            let code = try #require(await new.phone.send(asked)["code"])
            func approve(from app: SimulatedApp, code: JSONValue, stepUp: Bool = true) async -> String {
                await bench.end {
                    let request = AppRequest("/v1/account/phones/approve", json: ["code": code])
                    try await app.phone.send(app.phone.proved(request, token: app.token, stepUp: stepUp))
                }
            }
            #expect(await approve(from: new, code: code) == "RISK-5")
            #expect(await approve(from: old, code: code, stepUp: false) == "APPROVAL-1")
            #expect(await approve(from: old, code: 7) == "MESSAGE-3")
            #expect(await bench.end { try await bench.pay(new, pin: pin) } == "RISK-1")
            #expect(await approve(from: old, code: code) == "passed")
            #expect(await bench.end { try await bench.pay(new, pin: pin) } == "passed")
        }
    }

    @Test(arguments: StoreKind.all) func anExemptFindingCountsForNoRule(kind: StoreKind) async throws {
        try await kind.withGate({ $0.scans.rules.isEnforced = false }) { bench, _ in
            let app = try await bench.customer("ann").rooted
            let end = bench.clock.now.adding(seconds: day)
            try await bench.gate.verifier.exempt(app.phone.identity, from: .rootFiles, until: end)
            #expect(await bench.end { try await bench.pay(app) } == "passed")

            let proved = try await bench.gate.verifier.prove(app.sign(Payout().request))
            var context = RiskContext(proved.caller)
            context.findings = [.rootFiles, .vpn]
            #expect(try await bench.risk.decide(Payout().event, by: context).evidence.exact.findings == [.vpn])

            bench.clock.now = end
            #expect(await bench.end { try await bench.pay(app) } == "RISK-2")
        }
    }

    private func signIn(_ account: AccountID, by way: Way, on bench: TestGate, _ store: any FullStore) async throws
        -> SimulatedApp
    {
        var phone = try await bench.startedPhone()
        let app = SimulatedApp(phone: phone, token: try bench.accounts.signIn(account, on: phone.identity))
        let request = try await phone.proved(AppRequest("/sign-in"), token: phone.proveKey())
        let caller = try await bench.gate.verifier.proveCaller(request, under: .installationSession)
        switch way {
        case .gate: return try await bench.signedInApp(account, on: phone)
        case .browser: return try await bench.appSignedInFromBrowser(account, on: phone)
        case .verifierLink: try await bench.gate.verifier.link(account, to: caller)
        case .riskRecord: try await bench.risk.record(.signIn, by: RiskContext(caller, account: account))
        case .firstRequest:
            let server = try TestServer(stores: DeviceStores(store), accounts: bench.accounts, clock: bench.clock)
            _ = try await server.verifier.prove(phone.proved(AppRequest("/balance"), token: app.token))
        case .earlierVersion:
            let link = AccountLink(
                account: account, installation: phone.identity, linkedAt: bench.clock.now, reenrolledKey: nil)
            try #require(await store.upsert(link))
        }
        return app
    }
}

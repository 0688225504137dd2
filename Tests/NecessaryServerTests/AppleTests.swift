import NecessaryTesting
import TestSupport
import Testing

struct AppleTests {
    @Test func upkeepFetchesARiskMetricThatReachesTheRulesWithItsAge() async throws {
        let clock = ManualClock()
        let receipt = Locked<[UInt8]>([])
        let calls = Locked(0)
        let apple = try AppleServices(teamID: "EXAMPLE001", keyID: "KEY0000001", privateKeyPEM: p8(), clock: clock) {
            _ in
            calls.withLock { $0 += 1 }
            return DeviceAnswer(status: 200, headers: [], body: Array(Base64.encode(receipt.withLock { $0 }).utf8))
        }
        let bench = try await TestGate(clock: clock) { $0.attestation?.settings.apple = apple }
        let app = try await bench.customer("ann", on: .ios)
        var key = try TestAppAttestKey(bench.platforms, app: CleanMeasurements.appleApp)
        key.attestedAt = clock.now
        try await app.phone.attest(token: app.token) { try key.registration(challenge: $0, suffix: $1) }
        try receipt.withLock { $0 = try key.receipt(at: clock.now, riskMetric: 50) }

        #expect(await bench.end { try await bench.pay(app) } == "passed")
        #expect(calls.withLock { $0 } == 0)
        try await bench.gate.sweep()
        clock.advance(seconds: day)
        #expect(await bench.end { try await bench.pay(app) } == RefusalReason.noAlternativeMet.id)
        let event = try bench.lastEvent(.riskDecision)
        let decision = try await bench.risk.decision(#require(event.decisionID))
        #expect(event.findings == ["apple_risk_metric"] && decision?.evidence.exact.appleRiskMetricAgeSeconds == 86_400)
        try await bench.gate.sweep()
        #expect(calls.withLock { $0 } == 1)
    }

    @Test(arguments: StoreKind.all) func noInstallationShedsItsMetric(kind: StoreKind) async throws {
        try await kind.withGate { bench, store in
            let admission = try #require(bench.gate.admission)
            let ann = try await bench.customer("ann", on: .ios)
            let bob = try await bench.customer("bob", on: .ios)
            let cy = try await bench.customer("cy", on: .ios)
            var key = try TestAppAttestKey(bench.platforms, app: CleanMeasurements.appleApp)
            key.attestedAt = bench.clock.now
            try await ann.phone.attest(token: ann.token) { try key.registration(challenge: $0, suffix: $1) }
            for app in [bob, cy] {
                try await app.phone.attest(token: app.token) { try key.proof(challenge: $0, suffix: $1) }
            }
            try await store.setReceipt([], riskMetric: 50, ofKey: key.id)

            try await bench.attest(bob)
            let renewed = try await admission.trust(of: bob.phone.identity)
            #expect(try renewed?.riskMetric == 50 && renewed?.appAttestKeyID != key.id)
            try await bench.gate.erase(account: "ann")
            #expect(try await admission.trust(of: cy.phone.identity) == nil)
        }
    }

    @Test(arguments: ["example001", " Example001\n"]) func aTeamIDMeansTheSameEverywhere(typed: String) async throws {
        var app = AppleApp(teamID: typed, bundleID: "org.example.wallet")
        #expect(app == CleanMeasurements.appleApp && AppleApp(appID: "\(typed).org.example.wallet") == app)
        app.teamID = typed
        #expect(app == CleanMeasurements.appleApp)

        let sent = Locked("")
        let apple = try AppleServices(teamID: typed, keyID: "KEY0000001", privateKeyPEM: p8()) { request in
            sent.withLock { $0 = request.headers.first { $0.name == "Authorization" }?.value ?? "" }
            return DeviceAnswer(status: 200, headers: [], body: [])
        }
        try await DeviceCheck(apple).validate(token: [1])
        let claims = try #require(Base64URL.decode(String(sent.withLock { $0 }.split(separator: ".")[1])))
        #expect(try JSONObject(parsing: claims)["iss"] == "EXAMPLE001")
    }

    @Test(arguments: ["", "EXAMPLE01", "EXAMPLE0001", "EXAMPLE-01", "EXAMPLß01"]) func anyOtherIsRefused(typed: String)
        async throws
    {
        let admission = try #require(await TestGate().gate.admission)
        let error = await #expect(throws: ConfigurationError.self) {
            try await admission.configure("app", by: "test") {
                $0.appleApps = [AppleApp(teamID: typed, bundleID: "a.b")]
            }
        }
        #expect(error?.description.hasSuffix("is no team ID, which is ten letters and digits") == true)
    }
}

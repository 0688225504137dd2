import NecessaryTesting
import TestSupport
import Testing

struct ObservingTests {
    @Test(arguments: StoreKind.all) func theVerifiersObserveLeavesNoMark(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let app = try await bench.customer("ann").sharingScreen
            let requirements = [.scan, try bench.risk.requirement(for: Payout.scam.event)]
            func observe() async throws -> String? {
                let outcome = try await bench.gate.verifier.observe(
                    app.sign(Payout.scam.request), requiring: requirements)
                return (outcome.error as? Refusal)?.reason.id
            }
            #expect(try await observe() == "RISK-2")
            #expect(try await bench.risk.reviewQueue().isEmpty)
            let event = try bench.lastEvent(.riskDecision)
            #expect(!event.isEnforced && event.decision == "hold")
            let id = try #require(event.decisionID)
            let stored = try #require(await bench.risk.decision(id))
            #expect(!stored.isEnforced && stored.response == .hold)

            let hold = try await bench.release(for: app)
            #expect(try await observe() == nil)
            #expect(try await bench.review(of: hold) == .released)
        }
    }

    @Test(arguments: StoreKind.all) func anObservingGateRefusesNothingAndSaysWhatItWould(kind: StoreKind) async throws {
        try await kind.withGate({ $0.mode = .observing }) { bench, store in
            let app = try await bench.customer("ann")
            let cases: [(SimulatedApp, Payout, Requirements, String?)] = try await [
                (app, Payout(), [], nil), (app.rooted, Payout(), [], "ACTION-8"),
                (app.sharingScreen, .scam, [], "RISK-2"), (app, Payout(), [.appPIN], "PINPROOF-1"),
                (app, Payout(), [bench.gate.attested(.hardware)], "ADMIT-17"),
                (bench.signedInApp("ann"), Payout(), [], "RISK-1"),
            ]
            for (app, payout, requirements, rule) in cases {
                let approved = try await bench.pay(app, payout, requiring: requirements)
                #expect(approved.observedRefusal?.reason.id == rule && approved.decisionID != nil)
                let event = try bench.lastEvent(.requirements)
                #expect(event.rule == rule && !event.isEnforced)
            }
            #expect(try await bench.risk.reviewQueue().isEmpty)
            #expect(try await store.standing(of: app.key)?.hold == nil)
        }
    }

    @Test(arguments: StoreKind.all) func whatAnOperatorStoppedStaysStopped(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let app = try await bench.customer("ann")
            let hold = try await #require(throws: Refusal.self) { try await bench.pay(app.sharingScreen, .scam) }
            try await bench.risk.reject(#require(hold.decisionID), by: "reviewer")
            #expect(await bench.end { try await bench.pay(app, .scam, mode: .observing) } == "RISK-4")

            try await bench.risk.markAsFraud("ann")
            let unscanned = try app.phone.proved(Payout().request, token: app.token)
            #expect(await bench.end { try await bench.approve(unscanned, mode: .observing) } == "RISK-3")
            #expect(try bench.lastEvent(.requirements).isEnforced)

            let request = try await app.sign(Payout().request)
            try await bench.gate.verifier.switchOff(app.phone.identity)
            #expect(await bench.end { try await bench.approve(request, mode: .observing) } == "INSTALLATION-3")
        }
    }

    @Test func aRouteThatObservesSpendsNoRelease() async throws {
        let bench = try await TestGate()
        let app = try await bench.customer("ann")
        let hold = try await bench.release(for: app)
        try await bench.pay(app.sharingScreen, .scam, mode: .observing)
        #expect(try await bench.review(of: hold) == .released)
    }

    @Test func aBoundSessionNeedsItsProofAndAHostsCheckHolds() async throws {
        let bench = try await TestGate { $0.mode = .observing }
        let app = try await bench.customer("ann")
        var request = try await app.sign(Payout().request)
        try await bench.approve(request)
        #expect(await bench.end { try await bench.approve(request) } == "REQUEST-14")
        request.setHeader("X-Access-Proof", to: nil)
        #expect(await bench.end { try await bench.approve(request) } == "REQUEST-2")

        let runs = Locked(0)
        let noFunds = Requirement.custom { _, _ in
            runs.withLock { $0 += 1 }
            throw Refusal(RefusalReason("BANK-1", .badRequest, "no funds"))
        }
        for requirements in [[noFunds], [.appPIN, noFunds]] {
            #expect(await bench.end { try await bench.pay(app, requiring: requirements) } == "BANK-1")
        }
        #expect(runs.withLock { $0 } == 2)
    }

    @Test(arguments: [(GateMode.observing, false, true), (.observing, true, false), (.enforcing, false, false)])
    func anOlderAppGetsInOnlyWhileObserving(mode: GateMode, requiresBinding: Bool, getsIn: Bool) async throws {
        let bench = try await TestGate {
            $0.mode = mode
            $0.requiresBoundSessions = requiresBinding
        }
        var request = DeviceRequest(
            method: "POST", target: "/any", headers: [], body: Payout().request.body, clientAddress: "192.0.2.7")
        let signIn = await bench.end {
            _ = try await bench.gate.signIn(request, as: Payout.self) { _ in .accepted("ann") }
        }
        #expect(signIn == (getsIn ? "passed" : "SESSION-1"))

        request.setHeader("Authorization", to: "Bearer \(try bench.accounts.signIn("ann", on: nil))")
        #expect(await bench.end { try await bench.approve(request) } == (getsIn ? "passed" : "SESSION-8"))
        try await bench.risk.markAsFraud("ann")
        #expect(await bench.end { try await bench.approve(request) } == (getsIn ? "RISK-3" : "SESSION-8"))
    }

    @Test func oneRouteCanEnforce() async throws {
        let bench = try await TestGate { $0.mode = .observing }
        let app = try await bench.customer("ann")
        #expect(await bench.end { try await bench.pay(app.rooted, mode: .enforcing) } == "ACTION-8")
        #expect(await bench.end { try await bench.pay(app.sharingScreen, .scam, mode: .enforcing) } == "RISK-2")
        #expect(await bench.end { try await bench.pay(app, mode: .enforcing) } == "passed")
    }

    @Test func oneRuleCanEnforceAndCannotBeStarvedOfItsScan() async throws {
        let bench = try await TestGate {
            $0.mode = .observing
            $0.risk?.modes["scam"] = .enforcing
        }
        let app = try await bench.customer("ann")
        let unscanned = try app.phone.proved(Payout.scam.request, token: app.token)
        #expect(await bench.end { try await bench.approve(unscanned) } == "ACTION-1")
        #expect(await bench.end { try await bench.pay(app.rooted) } == "passed")

        let hold = try await #require(throws: Refusal.self) { try await bench.pay(app.sharingScreen, .scam) }
        #expect(await bench.end { try await bench.pay(app, .scam) } == "RISK-2")
        try await bench.risk.release(#require(hold.decisionID), by: "reviewer")
        #expect(await bench.end { try await bench.pay(app.sharingScreen, .scam) } == "passed")
        #expect(try await bench.review(of: #require(hold.decisionID)) == .passed)
    }

    @Test func oneFindingCanEnforce() async throws {
        let bench = try await TestGate {
            $0.mode = .observing
            $0.scans.modes[.rootFiles] = .enforcing
        }
        var hooked = try await bench.customer("ann")
        hooked.phone.measurements["instrumentation_threads"]?["frida_threads"] = ["gum-js-loop"]
        #expect(try await bench.pay(hooked).observedRefusal?.reason == .reportHeld)
        #expect(await bench.end { try await bench.pay(bench.customer("bob").rooted) } == "ACTION-8")
    }

    @Test func oneFindingAndOneRuleCanObserve() async throws {
        let bench = try await TestGate {
            $0.scans.modes[.rootFiles] = .observing
            $0.risk?.modes["new_phone"] = .observing
        }
        #expect(await bench.end { try await bench.pay(bench.customer("ann").rooted) } == "passed")
        let event = try bench.lastEvent(.report)
        #expect(event.decision == "review" && !event.isEnforced)

        #expect(await bench.end { try await bench.pay(bench.signedInApp("ann"), pin: pin) } == "passed")
        #expect(try bench.lastEvent(.riskDecision).findings.contains("new_phone"))
    }

    @Test(arguments: [GateMode.observing, .enforcing]) func admissionFollowsTheMode(mode: GateMode) async throws {
        let bench = try await TestGate {
            $0.mode = mode
            $0.attestation?.settings.degradedSignIns = RateLimit(1, perSeconds: 3600)
        }
        var request = AdmissionRequest(application: "app", clientAddress: "192.0.2.7")
        var admitted: Admitted?
        let bare = await bench.end { admitted = try await bench.gate.admit(.signIn, request) }
        #expect(admitted == nil)
        #expect(bare == (mode == .observing ? "passed" : "ADMIT-5"))
        let event = try bench.lastEvent(.admission)
        #expect(event.rule == "ADMIT-5" && event.isEnforced == (mode == .enforcing))

        request.attestation = ["platform": "android", "unavailable": "unsupported"]
        let admission = try #require(bench.gate.admission)
        for _ in 0..<3 { #expect(await admission.observe(.signIn, request).error == nil) }
        #expect(try await admission.admit(.signIn, request).trust?.level == .degraded)
        #expect((await admission.observe(.signIn, request).error as? Refusal)?.reason == .tooManyDegradedSignIns)
    }

    @Test(arguments: [GateMode.observing, .enforcing]) func limitsAndLockoutsFollowTheMode(mode: GateMode) async throws
    {
        let bench = try await TestGate {
            $0.mode = mode
            $0.verifier.rateLimits.scansPerInstallation = RateLimit(1, perSeconds: 60)
            $0.verifier.rateLimits.wrongCredentialsPerAccount = RateLimit(1, perSeconds: 60)
            $0.lockoutAudit?.switchesOffFor = [.jailbreak]
        }
        var app = try await bench.signedInApp("ann")
        try await app.phone.scan()
        #expect(await bench.end { try await app.phone.scan() } == (mode == .observing ? "passed" : "LIMIT-5"))
        for rule in ["SESSION-11", "LIMIT-8"] {
            #expect(await bench.end { try await app.phone.setPIN(pin, token: app.token, credentials: [:]) } == rule)
        }

        let event = try LockoutEvent(
            .jailbreak, appVersion: "1.0.0", buildNumber: "1", deviceDigest: .zero, time: bench.clock.now,
            environment: .production)
        try await app.phone.send(app.phone.proved(AppRequest(LockoutEvent.path, body: event.body), token: app.token))
        #expect(
            await bench.end { try await app.phone.proveKey() } == (mode == .observing ? "passed" : "INSTALLATION-3"))
    }
}

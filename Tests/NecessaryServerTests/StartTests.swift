import NecessaryTesting
import TestSupport
import Testing

/// What is enforced has its data, or the gate does not start.
struct StartTests {
    static let android = PhoneApp.android(package: "com.example.wallet", signers: [String(repeating: "ab", count: 32)])
    static let noRevocations = RevocationSource { RevocationList(serials: []) }

    struct Web: WebAccounts {
        func state(of account: AccountID) -> HandoffAccountState { .disabled }
        func visitor(of request: DeviceRequest) -> WebVisitor? { nil }
        func signInPage(for request: DeviceRequest, returningTo target: BrowserTarget) -> DeviceAnswer {
            target.redirect
        }
    }

    func gate(apps: [PhoneApp] = [android], _ configure: (inout GateSettings) throws -> Void) async throws -> DeviceGate
    {
        try await DeviceGate(
            keys: .generate(), store: InMemoryStore(), accounts: TestAccounts(), apps: apps, configure: configure)
    }

    @Test func aPINHashThatCannotBeMadeStopsTheStart() async throws {
        struct Unavailable: PINHasher {
            func hash(_ secret: Bytes32) throws -> String {
                throw CouldNotCheck(.cryptographyFailed, "OpenSSL failed at scrypt")
            }
            func matches(_ secret: Bytes32, hash: String) -> Bool { false }
        }
        let fault = try await fault { $0.verifier.pin.hasher = Unavailable() }
        #expect(fault?.hasPrefix("no PIN can be hashed: OpenSSL failed at scrypt. In FIPS mode") == true)
    }

    /// Why the gate does not start, or `nil` if it does.
    func fault(apps: [PhoneApp] = [android], _ configure: (inout GateSettings) throws -> Void) async throws -> String? {
        do {
            _ = try await gate(apps: apps, configure)
            return nil
        } catch let error as ConfigurationError {
            return error.description
        }
    }

    @Test(arguments: RiskRule.standard.map(\.name)) func aRuleThatIsAskedForHasItsData(name: String) async throws {
        let scans = "set scans = .standard(releases), or if the rule reads no findings, its needs to []"
        let play = "set attestation.settings.playIntegrity"
        let advice = [
            "scam": scans, "watched_payout": scans, "tampering": scans,
            "unattested": "set attestation, with an app in apps",
            "apple_risk_metric": "add an iOS app, and set attestation.settings.apple",
            "play_app_access": play, "play_protect": play, "play_activity": play,
            "odd_address": "set risk.addressLabels", "new_place": "set risk.settings.locate",
        ]
        let fault = try await fault {
            $0.scans = .own(.judgementOnly())
            $0.risk = .standard
            $0.risk?.modes[name] = .enforcing
        }
        #expect(fault == advice[name].map { "the rule \(name) could never fire: \($0)" })
    }

    /// Each source of evidence is taken away in turn, so a rule cannot read one without saying so.
    @Test func eachStandardRuleNamesAllThatItReads() async throws {
        let bench = try await TestGate()
        let caller = try await bench.gate.verifier.prove(bench.signedInApp("ann").sign(Payout().request)).caller
        var settings = RiskSettings()
        settings.clock = bench.clock
        settings.locate = { AddressPlace(country: $0) }
        let engine = try RiskEngine(keys: .generate(), store: InMemoryStore(), settings: settings)
        try await engine.record(Payout().event, by: RiskContext(caller))
        bench.clock.advance(seconds: day)
        func evidence(in context: RiskContext) async throws -> RiskEvidence {
            let decision = try await engine.decide(Payout.scam.event, by: context)
            try await engine.giveBack(decision.id)
            return decision.evidence
        }

        var signals = PlaySignals(at: bench.clock.now)
        signals.otherApps = [.knownCapturing]
        signals.playProtect = .highRisk
        signals.activityLevel = 4
        let sources: [(RiskRule.Needs, (inout RiskContext) -> Void)] = [
            (.scan, { $0.findings = [.rootFiles] }), (.screenProbes, { $0.findings = [.screenCaptured] }),
            (.attestation, { $0.trust = .degraded }), (.appleRiskMetric, { $0.appleRiskMetric = 50 }),
            (.addressLabels, { $0.addressLabels = [.vpn] }), (.place, { $0.clientAddress = "203.0.113.9" }),
            (.playIntegrity, { $0.playSignals = signals }),
        ]
        let plain = try await evidence(in: RiskContext(caller))
        var read: [String: RiskRule.Needs] = [:]
        for (need, add) in sources {
            var context = RiskContext(caller)
            add(&context)
            let evidence = try await evidence(in: context)
            for rule in RiskRule.standard where rule.value(for: evidence) != rule.value(for: plain) {
                read[rule.name, default: []].formUnion(need)
            }
        }
        for rule in RiskRule.standard { #expect(rule.needs == read[rule.name, default: []], "\(rule.name)") }
    }

    @Test func theGateAddsTheScanAndTheProbesThatRulesRead() async throws {
        let bench = try await TestGate()
        let app = try await bench.customer("ann")
        let unscanned = try app.phone.proved(Payout().request, token: app.token)
        #expect(await bench.end { try await bench.approve(unscanned, requiring: []) } == "ACTION-1")
        let plan = try await bench.pay(app).approvals?.report?.plan
        #expect(plan?.optional == [.accessibility, .otherAccess, .screenCapture])

        var silent = app
        silent.phone.enabledMeasurements = []
        #expect(await bench.end { try await bench.pay(silent) } == "passed")
    }

    @Test func withoutRiskItAsksOnlyForWhatANamedFindingNeeds() async throws {
        let bench = try await TestGate {
            $0.risk = nil
            $0.scans.rules.responses[.fakedLocation] = .block
        }
        let approved = try await bench.pay(bench.signedInApp("ann"), requiring: [.scan])
        #expect(approved.approvals?.report?.plan.optional == [.mockLocation] && approved.decisionID == nil)
    }

    @Test func aRuleOfYourOwnIsEnforcedAndTakenToReadFindings() async throws {
        var rule = RiskRule.exact("large", above: 9000, answer: .block) { $0.amount.map(Double.init) }
        func configure(_ settings: inout GateSettings) {
            settings.scans = .own(.judgementOnly())
            settings.risk = .standard
            settings.risk?.ownRules = [rule]
        }
        #expect(try await fault(configure)?.hasPrefix("the rule large could never fire: set scans") == true)
        rule.needs = []
        let bench = try await TestGate(configure: configure)
        let app = try await bench.signedInApp("ann")
        let request = try app.phone.proved(Payout.scam.request, token: app.token)
        #expect(await bench.end { try await bench.approve(request) } == "RISK-3")
    }

    @Test func labelsAndLimitsReachTheirRule() async throws {
        let bench = try await TestGate {
            $0.risk?.addressLabels = { address, _ in address == "192.0.2.1" ? [.vpn] : [] }
            $0.risk?.limits = ["odd_address": 0]
        }
        let app = try await bench.customer("ann")
        #expect(await bench.end { try await bench.pay(app, Payout(payee: "new")) } == "APPROVAL-1")
        #expect(try bench.lastEvent(.riskDecision).findings == ["odd_address"])
    }

    @Test func anInstallationThatNeverAttestedIsAskedForASecondFactor() async throws {
        let bench = try await TestGate()
        let app = try await bench.signedInApp("ann")
        #expect(await bench.end { try await bench.pay(app) } == "APPROVAL-1")
        try await bench.attest(app)
        #expect(await bench.end { try await bench.pay(app) } == "passed")
    }

    @Test func attestedTrustCannotBeRequiredWithoutAttestation() async throws {
        let gate = try await gate { _ in }
        let error = #expect(throws: ConfigurationError.self) { try gate.attested(.hardware) }
        #expect(error?.description == "no installation could be attested: set attestation")
    }

    @Test(arguments: [
        (ScanFinding.Code.jailbreakFiles, "could never be raised: add an app on the platform that can show it"),
        (.unknownBuild, "could never be raised: add a recorded release"),
        (.otherInstaller, "could never be raised: add an Android app's installers"),
        (.screenCaptured, "is enforced, and allowed: add it to scans.rules.responses"),
    ])
    func aFindingThatIsEnforcedCanCount(code: ScanFinding.Code, advice: String) async throws {
        #expect(try await fault { $0.scans.modes[code] = .enforcing } == "the finding \(code) \(advice)")
    }

    @Test func eachModuleNeedsAnApp() async throws {
        #expect(try await fault(apps: []) { _ in } == "the standard scan policy needs an app: add one to apps")
        let attesting = try await DeviceGate(
            keys: .generate(), store: InMemoryStore(), accounts: TestAccounts(), apps: []
        ) {
            $0.scans = .own(.judgementOnly())
            $0.attestation = .on(revocations: Self.noRevocations)
        }
        let attested = #expect(throws: ConfigurationError.self) { try attesting.attested(.hardware) }
        #expect(attested?.description == "attestation needs an app: add one to apps")
        let browser = try await fault(apps: []) {
            $0.scans = .own(.judgementOnly())
            $0.browserSignIn = .on(origin: "https://example.com", appName: "Wallet", accounts: Web())
        }
        #expect(browser == "browser sign-in is not ready: offer at least one platform, by adding an app to apps")
    }

    @Test func aSettingThatWouldBeLostIsRefused() async throws {
        let cases: [(String, (inout GateSettings) throws -> Void)] = [
            ("there is no rule called \"new-phone\"", { $0.risk?.modes["new-phone"] = .observing }),
            ("there is no rule called \"scams\"", { $0.risk?.limits["scams"] = 1 }),
            ("there is no finding called rooted", { $0.scans.modes[.init(rawValue: "rooted")] = .observing }),
            ("confirmed_fraud is an operator's word", { $0.risk?.modes["confirmed_fraud"] = .observing }),
            ("the gate does not read risk.settings.rules", { $0.risk?.settings.rules[0].isEnforced = true }),
            ("verifier has a clock or an observer of its own", { $0.verifier.observer = { _ in } }),
            ("risk.settings has a clock or an observer", { $0.risk?.settings.clock = ManualClock() }),
            ("use scans = .standard(releases)", { $0.scans = .own(.standard(try .simulated())) }),
            ("the release records have \"org.example.wallet\" on android", { $0.scans = .standard(try .simulated()) }),
            (
                "a scan policy of your own cannot observe",
                {
                    $0.scans = .own(.judgementOnly())
                    $0.mode = .observing
                }
            ),
            (
                "browser sign-in is not ready: give the origin",
                { $0.browserSignIn = .on(origin: "example.com", appName: "Wallet", accounts: Web()) }
            ),
            (
                "two modules answer POST /v1/account/phones/code",
                { $0.verifier.paths.setPIN = "/v1/account/phones/code" }
            ),
        ]
        for (advice, spoil) in cases {
            let fault = try await fault {
                $0.risk = .standard
                try spoil(&$0)
            }
            #expect(fault?.hasPrefix(advice) == true, "\(fault ?? "it started")")
        }
    }

    @Test func oneDescriptionServesAttestationAndTheAssociationFiles() async throws {
        let typed: [PhoneApp] = [
            .ios(bundleID: "com.example.wallet", teamID: " abcde12345\n"),
            .android(
                package: "com.example.wallet",
                signers: ["SHA256: " + Array(repeating: "AB", count: 32).joined(separator: ":")]),
        ]
        let gate = try await gate(apps: typed) {
            $0.attestation = .on(revocations: Self.noRevocations)
            $0.browserSignIn = .on(origin: "https://example.com", appName: "Wallet", accounts: Web())
        }
        let settings = try #require(await gate.admission?.status(of: "app")?.settings)
        #expect(settings.appleApps.map(\.description) == ["ABCDE12345.com.example.wallet"])
        #expect(settings.androidApps.map(\.signerSHA256.hex) == [String(repeating: "ab", count: 32)])
        #expect(gate.handoff?.site.appleApps == settings.appleApps)
        #expect(gate.handoff?.site.androidApps == settings.androidApps)
    }

    @Test func aModuleIsOffUntilItIsNamed() async throws {
        #expect(try await gate { _ in }.routes.count == 8)
        let bench = try await TestGate { $0.verifier.pathPrefix = "/api" }
        #expect(bench.gate.routes.count == 23)
        for route in bench.gate.routes {
            let request = DeviceRequest(
                method: route.method, target: route.path + "?a", headers: [], body: [], clientAddress: nil)
            #expect(await bench.gate.answer(request).map { $0.status < 500 } == true, "\(route.path)")
        }
        #expect(await bench.end { try await bench.attest(bench.appSignedInFromBrowser("ann")) } == "passed")
    }

    @Test func releasesCanBeReplacedButNotByAStrangers() async throws {
        let bench = try await TestGate { $0.scans = .standard() }
        var app = try await bench.signedInApp("ann")
        app.phone.measurements["app_identity"]?["apk_sha256"] = .string(String(repeating: "77", count: 32))
        let unrecorded = try await app.sign(Payout().request, stepUp: true)
        #expect(await bench.end { try await bench.approve(unrecorded) } == "passed")
        #expect(try bench.lastEvent(.report).findings == [])

        var foreign = try ReleaseRecords.simulated()
        try foreign.addIOSApp(bundleID: "org.example.wallet", teamID: "STRANGER01", isOnAppStore: false)
        #expect(throws: ConfigurationError.self) { try bench.gate.replaceReleases(with: foreign) }
        try bench.gate.replaceReleases(with: .simulated())
        #expect(await bench.end { try await bench.pay(app) } == "ACTION-8")
    }
}

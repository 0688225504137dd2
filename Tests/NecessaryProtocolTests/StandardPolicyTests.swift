import NecessaryTesting
import TestSupport
import Testing

struct StandardPolicyTests {
    let releases: LiveReleases

    init() throws {
        releases = LiveReleases(try .simulated())
    }

    func world(_ platform: PhonePlatform = .android, change: (inout ScanRules) -> Void = { _ in }) async throws -> World
    {
        var rules = ScanRules()
        change(&rules)
        return try await World(platform, scans: .standard(releases, rules: rules))
    }

    enum Reading {
        case clean, hooked, hookedAndRooted, incomplete, otherModel, olderSystem, updated
    }

    @discardableResult
    func scan(_ world: World, _ reading: Reading = .clean) async throws -> ScanAnswer {
        var phone = world.phone
        if reading == .hooked || reading == .hookedAndRooted {
            phone.measurements["frida_ports"]?["open_ports"] = [27042]
        }
        if reading == .hookedAndRooted { phone.measurements["root_files"]?["found_paths"] = ["/sbin/su"] }
        if reading == .incomplete { phone.measurements["tracer"] = ["status": "error"] }
        if reading == .otherModel { phone.measurements["device"]?["model"] = "Heron 6" }
        if reading == .olderSystem { phone.measurements["device"]?["sdk_int"] = 30 }
        if reading == .updated { Self.update(&phone.measurements) }
        return try await phone.scan(token: world.token, approving: payout)
    }

    static func update(_ measurements: inout JSONObject) {
        measurements["app_identity"]?["version_code"] = 3300
        measurements["app_identity"]?["apk_sha256"] = otherDigest
    }

    func pay(_ world: World, with scan: ScanAnswer) async throws -> String? {
        await world.outcome(verifying: try await world.signed(report: scan.reportID), [.scan])
    }

    @Test func thePhoneLearnsTheNextStepAndTheOperatorTheFindings() async throws {
        let world = try await world()
        let answer = try await scan(world, .hooked)
        #expect(answer.json == ["integrity": ["report_id": "\(answer.reportID)", "next": "review"]])
        #expect(world.server.log.events.last?.description.contains("decision=review findings=frida_port") == true)
        #expect(world.store.report(answer.reportID)?.findings.map(\.evidence) == ["open_ports: 27042"])
    }

    @Test(arguments: [(Reading.hooked, ScanDecision.review, 86_400), (.hookedAndRooted, .block, 7 * 86_400)])
    func aHoldLastsUntilItEnds(reading: Reading, decision: ScanDecision, seconds: Int) async throws {
        let world = try await world()
        #expect(try await scan(world, reading).next == decision)
        world.clock.advance(seconds: seconds - 1)
        try await world.verifier.sweep()
        #expect(try await scan(world).next == decision)
        world.clock.advance(seconds: 1)
        #expect(try await pay(world, with: scan(world)) == nil)
    }

    @Test func aMilderFindingDoesNotShortenABlock() async throws {
        let world = try await world()
        let blocked = try await scan(world, .hookedAndRooted)
        #expect(try await scan(world, .hooked).next == .block)
        #expect(
            try await world.verifier.installation(world.phone.installationID)?.standing?.hold?.report
                == blocked.reportID)
    }

    @Test func aHoldVoidsUnspentReportsForGood() async throws {
        let world = try await world()
        let early = try await scan(world)
        let held = try await scan(world, .hooked)
        let refusal = try await world.refusal(verifying: world.signed(report: early.reportID), [.scan])
        #expect(refusal.reason == .reportHeld && refusal.heldReport == held.reportID)

        try await world.verifier.clearHold(on: world.phone.identity)
        #expect(try await pay(world, with: early) == RefusalReason.reportVoided.id)
        #expect(try await pay(world, with: held) == RefusalReason.reportHeld.id)
        #expect(try await pay(world, with: scan(world)) == nil)
    }

    @Test func noCleanScanThatRacesAHookedOneApprovesAnything() async throws {
        let world = try await world()
        let answers = Locked<[ScanAnswer]>([])
        world.spy.holdAll(16, at: "replaceStanding(_:ifAtVersion:)")
        let endings = await race(16) { index in
            let answer = try await scan(world, index == 9 ? .hooked : .clean)
            answers.withLock { $0.append(answer) }
        }
        #expect(endings == ["accepted": 16])
        for answer in answers.withLock({ $0 }) {
            #expect(try await pay(world, with: answer) == RefusalReason.reportHeld.id)
        }
    }

    @Test func aHoldStaysOnItsOwnInstallation() async throws {
        let world = try await world()
        try await scan(world, .hooked)
        var other = try await world.server.startedPhone()
        #expect(try await other.scan(token: world.server.accounts.signIn("alice", on: other.identity)).next == .allow)
    }

    @Test func scanAgainEndsInASecondFactor() async throws {
        let world = try await world()
        var steps: [ScanDecision] = []
        for reading in [Reading.incomplete, .incomplete, .incomplete, .incomplete, .clean, .incomplete] {
            steps.append(try await scan(world, reading).next)
        }
        #expect(steps == [.scanAgain, .scanAgain, .secondFactor, .secondFactor, .allow, .scanAgain])
    }

    @Test func anExemptionCoversOneFindingUntilItEnds() async throws {
        let world = try await world()
        let exempt = {
            try await world.verifier.exempt(
                world.phone.identity, from: .fridaPort, until: world.clock.now.adding(seconds: 60))
        }
        try await exempt()
        world.clock.advance(seconds: 59)
        #expect(try await scan(world, .hooked).next == .allow)
        world.clock.advance(seconds: 1)
        #expect(try await scan(world, .hooked).next == .review)

        try await exempt()
        try await world.verifier.clearHold(on: world.phone.identity)
        #expect(try await scan(world, .hookedAndRooted).next == .review)
    }

    @Test func aPhoneIsComparedWithItsLastAllowedReport() async throws {
        let world = try await world()
        try await scan(world)
        #expect(try await scan(world, .otherModel).next == .review)
        try await world.verifier.clearHold(on: world.phone.identity)
        #expect(try await scan(world, .otherModel).next == .allow)
        #expect(try await scan(world).next == .review)
    }

    @Test func theLastAllowedReportLapsesHoweverOftenThePhoneScans() async throws {
        let world = try await world()
        try await scan(world)
        for seconds in [10 * 86_400, 10 * 86_400, 10 * 86_400 - 1] {
            world.clock.advance(seconds: seconds)
            #expect(try await scan(world, .olderSystem).next == .secondFactor)
        }
        world.clock.advance(seconds: 1)
        #expect(try await scan(world, .olderSystem).next == .allow)
    }

    @Test func anAllowedScanRenewsTheLastAllowedReport() async throws {
        let world = try await world()
        for _ in 0..<2 {
            try await scan(world)
            world.clock.advance(seconds: 20 * 86_400)
        }
        #expect(try await scan(world, .otherModel).next == .review)
    }

    @Test func theHostAdjustsAFinding() async throws {
        let world = try await world { $0.responses[.fridaPort] = .secondFactor }
        #expect(try await pay(world, with: scan(world, .hooked)) == RefusalReason.reportNeedsSecondFactor.id)
    }

    @Test func observingAllowsAndRecordsWhatItWouldHaveDone() async throws {
        let world = try await world { $0.isEnforced = false }
        let answer = try await scan(world, .hooked)
        #expect(
            world.server.log.events.last?.description.hasPrefix("report (observed) accepted decision=review") == true)
        #expect(answer.next == .allow && world.store.report(answer.reportID)?.observedDecision == .review)
        #expect(try await pay(world, with: answer) == nil)
        #expect(world.store.standing(of: world.phone.identity.thumbprint)?.hold == nil)
    }

    @Test func anExportedReportBecomesARecordWhileTheServerRuns() async throws {
        let world = try await world()
        #expect(try await scan(world, .updated).next == .secondFactor)
        let stored = try #require(try await world.verifier.scans(of: world.phone.identity).first)
        let file = try JSONValue(parsing: #require(stored.exported))
        var records = releases.records
        try records.record(JudgedReport(#require(file["report"]?.object), plan: stored.plan))
        try releases.replace(with: records)
        #expect(try await scan(world, .updated).next == .allow)
        #expect(throws: ReleaseError.self) { try releases.replace(with: ReleaseRecords()) }
    }

    @Test(arguments: PhonePlatform.allCases) func noProbeThatDecidesIsLeftToChance(platform: PhonePlatform) async throws
    {
        let world = try await world(platform)
        for _ in 0..<20 {
            let plan = try await world.phone.send(world.phone.scanCall(token: world.token))["required_probes"]?.array
            #expect(plan?.contains(platform == .ios ? "simulator" : "emulator") == true)
        }
    }

    @Test func aScanThatChangesNothingWritesNoStanding() async throws {
        let world = try await world()
        for _ in 0..<3 { try await scan(world) }
        #expect(world.store.standing(of: world.phone.identity.thumbprint)?.version == 1)
        try await world.verifier.erase(world.phone.identity)
        #expect(world.store.standing(of: world.phone.identity.thumbprint) == nil)
    }

    @Test func aStandingThatCannotBeReadApprovesNothing() async throws {
        let world = try await world()
        let answer = try await scan(world)
        world.spy.hook(before: { if $0 == "standing(of:)" { throw Outage() } })
        #expect(try await pay(world, with: answer) == CouldNotCheck.Cause.dependencyFailed.id)
        #expect(await world.outcome { try await scan(world) } == CouldNotCheck.Cause.dependencyFailed.id)
    }

    @Test func refusesRulesThatCouldNotWork() async throws {
        #expect(throws: ConfigurationError("the release records name no app, so every phone would be held")) {
            try TestServer(scans: .standard(ReleaseRecords()))
        }
        await #expect(throws: ConfigurationError("there is no finding called frida")) {
            try await world { $0.responses[ScanFinding.Code(rawValue: "frida")] = .allow }
        }
    }
}

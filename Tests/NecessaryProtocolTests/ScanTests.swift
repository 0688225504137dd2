import NecessaryTesting
import TestSupport
import Testing

struct ScanTests {
    static func padded(to size: Int) -> Spoil {
        .bytes(of: .report) { $0 += repeatElement(0x20, count: size - $0.count) }
    }

    static let rows: [Row] =
        [
            Row(.reportEnvelope, "report_payload", nil, .reportMalformed),
            Row(.reportEnvelope, "report_payload", "****", .reportMalformed),
            Row("cut short", .bytes(of: .report) { $0.removeLast() }, .reportMalformed),
            Row("64 KiB", padded(to: 65536), nil),
            Row("a byte more", padded(to: 65537), .reportMalformed),
            Row("far more", padded(to: 90000), .bodyTooLarge),
            Row(.report, "version", 2, .reportVersionUnknown),
            Row(.report, "installation_id", otherID, .reportInstallationMismatch),
            Row(.report, "challenge_id", otherID, .scanChallengeUnknown),
            Row(.report, "platform", "ios", .reportPlatformMismatch),
            Row(.report, "challenge_nonce", otherNonce, .reportNonceMismatch),
            Row(.report, "collected_at", nil, .reportMalformed),
            Row(.report, "collector_version", 8, nil),
            Row(.report, "collector_version", 7, .collectorTooOld),
            Row(.report, "probe_results", [], .reportMalformed),
            Row(.report, "probe_results.frida_ports", nil, .probesMissing),
            Row(.reportEnvelope, "report_signature", "MEUCIQ", .reportSignatureInvalid),
        ] + Row.window(.report, "collected_at", 90, .reportStale)

    func challenge(_ world: World, token: String? = nil, approving: AppRequest? = nil) async throws -> JSONObject {
        try await world.phone.send(world.phone.scanCall(token: token ?? world.token, approving: approving))
    }

    func outcome(_ world: World, answering challenge: JSONObject, _ spoil: Spoil = .nothing) async throws -> String? {
        await world.outcome(sending: try world.phone.reportCall(to: challenge, token: world.token, spoiling: spoil))
    }

    @Test(arguments: rows) func aSpoiledReportLeavesItsChallengeUnused(row: Row) async throws {
        let world = try await World()
        let challenge = try await challenge(world)
        #expect(try await outcome(world, answering: challenge, row.spoil) == row.expected)
        #expect(
            try await outcome(world, answering: challenge)
                == (row.expected == nil ? RefusalReason.scanChallengeUsed.id : nil))
        #expect(try await world.verifier.scans(of: world.phone.identity).count == 1)
    }

    @Test func theFirstFailureInTheProtocolsOrderDecides() async throws {
        let world = try await World()
        let challenge = try await challenge(world)
        var spoil = Spoil.signer(of: .report, try SimulatedKey())
        #expect(try await outcome(world, answering: challenge, spoil) == RefusalReason.reportSignatureInvalid.id)
        let earlier: [(String, JSONValue?, RefusalReason)] = [
            ("probe_results.tracer", nil, .probesMissing), ("collector_version", 1, .collectorTooOld),
            ("collected_at", 0, .reportStale), ("challenge_nonce", otherNonce, .reportNonceMismatch),
            ("platform", "ios", .reportPlatformMismatch), ("challenge_id", otherID, .scanChallengeUnknown),
            ("installation_id", otherID, .reportInstallationMismatch), ("version", 0, .reportVersionUnknown),
        ]
        for (member, value, reason) in earlier {
            spoil = spoil.and(.member(member, of: .report, to: value))
            #expect(try await outcome(world, answering: challenge, spoil) == reason.id)
        }
    }

    @Test(arguments: [
        (59, nil), (60, RefusalReason.scanChallengeExpired.id), (500, RefusalReason.scanChallengeExpired.id),
    ])
    func aChallengeLastsAMinute(age: Int, expected: String?) async throws {
        let world = try await World()
        let challenge = try await challenge(world)
        world.clock.advance(seconds: age)
        try await world.verifier.sweep()
        #expect(try await outcome(world, answering: challenge) == expected)
    }

    @Test func onlyTheSessionThatAskedMayAnswer() async throws {
        let world = try await World()
        let challenge = try await challenge(world)
        for token in [try world.signIn("alice"), try #require(world.phone.installationToken)] {
            let call = try world.phone.reportCall(to: challenge, token: token)
            #expect(await world.outcome(sending: call) == RefusalReason.scanChallengeForAnotherSession.id)
        }
        let stranger = try await world.server.startedPhone()
        let call = try stranger.reportCall(to: challenge, token: #require(stranger.installationToken))
        #expect(await world.outcome(sending: call) == RefusalReason.scanChallengeForAnotherInstallation.id)
        #expect(try await outcome(world, answering: challenge) == nil)
    }

    @Test func missingProbesAreNamedEvenOneThatEveryReportCarries() async throws {
        var world = try await World(.ios)
        let spoil = Spoil.member("probe_results.code_integrity", of: .report, to: nil)
        let error = await #expect(throws: ErrorAnswer.self) { try await world.phone.scan(spoiling: spoil) }
        #expect(
            error?.description == "400 integrity_probe_missing"
                && error?.details["missing_probes"] == ["code_integrity"])
    }

    @Test(arguments: [(3, 4, false), (3, 5, true), (9, 8, false), (9, 9, true)])
    func theLowestCollectorCanBeRaisedButNotLowered(setting: Int, collector: Int, passes: Bool) async throws {
        var world = try await World(.ios) { $0.lowestCollectorVersions = [.ios: setting] }
        world.phone.collectorVersion = collector
        #expect(
            await world.outcome { _ = try await world.report() } == (passes ? nil : RefusalReason.collectorTooOld.id))
    }

    @Test func aReportThatBreaksTheContractSpendsItsChallengeAndKeepsOnlyItsHash() async throws {
        let world = try await World(scans: ScanPolicy { _ in throw Outage() })
        let challenge = try await challenge(world)
        let spoil = Spoil.member("probe_results.tracer.tracer_pid", of: .report, to: "none")
        #expect(try await outcome(world, answering: challenge, spoil) == RefusalReason.reportBreaksContract.id)
        #expect(try await outcome(world, answering: challenge) == RefusalReason.scanChallengeUsed.id)
        let stored = try #require(await world.verifier.scans(of: world.phone.identity).first)
        #expect(stored.judgement == .refused && stored.measurements == nil)
    }

    @Test func sixtyFourReportsAtOnceGetOneDecision() async throws {
        let decisions = Locked(0)
        let world = try await World(
            scans: ScanPolicy { _ in
                decisions.withLock { $0 += 1 }
                return .allow
            })
        let challenge = try await challenge(world)
        world.spy.holdAll(64, at: "useScanChallenge(_:)")
        let endings = await race(in: world.server.log) { _ in
            try await world.phone.send(world.phone.reportCall(to: challenge, token: world.token))
        }
        #expect(endings == ["accepted": 1, RefusalReason.scanChallengeUsed.id: 63])
        #expect(decisions.withLock { $0 } == 1)
    }

    @Test(arguments: [
        (
            PhonePlatform.android,
            "runtime_maps frida_ports instrumentation_threads exec_mappings code_integrity tracer debug_state"
        ),
        (.ios, "dyld_images environment code_integrity debugger"),
    ])
    func tamperProbesAreAlwaysAskedAndOthersVary(platform: PhonePlatform, tamper: String) async throws {
        let world = try await World(platform) { $0.rateLimits = RateLimits(.off) }
        var plans = Set<Set<String>>()
        for _ in 0..<60 {
            let challenge = try await challenge(world)
            #expect(challenge["optional_probes"] == [] && challenge["platform"]?.string == platform.rawValue)
            plans.insert(Set(try #require(challenge["required_probes"]?.array).compactMap(\.string)))
        }
        #expect(plans.count > 1)
        #expect(plans.allSatisfy { $0.isSuperset(of: tamper.split(separator: " ").map(String.init)) })
    }

    @Test func personalProbesAreKeptOnlyOnRequestAndTheHashIsOfWhatWasSigned() async throws {
        let probes = ProbeSelection(personal: [.screenCapture], personalForActions: [.accessibility])
        let world = try await World(scans: .judgementOnly(probes: probes))
        #expect(
            try await challenge(world, approving: payout)["optional_probes"] == ["accessibility", "screen_capture"])
        let challenge = try await challenge(world)
        #expect(challenge["optional_probes"] == ["screen_capture"])

        let spoil = Spoil.member("probe_results.location", of: .report, to: world.phone.measurements["location"])
        let call = try world.phone.reportCall(to: challenge, token: world.token, spoiling: spoil)
        try await world.phone.send(call)
        let stored = try #require(await world.verifier.scans(of: world.phone.identity).first)
        let results = try #require(stored.judgedReport?.report?.json["probe_results"])
        #expect(results["screen_capture"] != nil)
        #expect(try JSONValue(parsing: #require(stored.measurements))["probe_results"]?["location"] == nil)
        let signed = try #require(JSONValue(parsing: call.body)["report_payload"]?.string.flatMap(Base64URL.decode))
        #expect(stored.payloadSHA256 == (try Bytes32(sha256Of: signed)))
    }

    @Test func onlyTheHashOfTheNonceIsStored() async throws {
        let world = try await World()
        let challenge = try await challenge(world)
        let stored = world.store.scanChallenge(
            try #require(challenge["challenge_id"]?.string.flatMap(ChallengeID.init)))
        let nonce = try #require(challenge["nonce"]?.string.flatMap(Bytes32.init(base64URL:)))
        #expect(stored?.nonceSHA256 == (try Bytes32(sha256Of: nonce.bytes)))
        #expect(challenge["expires_at"] == "2027-01-01T00:01:00Z")
    }

    @Test func thePhoneLearnsTheNextStepAndNothingElse() async throws {
        var world = try await World()
        let spoils: [(Spoil, ScanDecision)] = [
            (.nothing, .allow), (.member("probe_results.tracer", of: .report, to: ["status": "error"]), .scanAgain),
            (.member("probe_results.code_integrity.core_skipped_bytes", of: .report, to: 1), .review),
        ]
        for (spoil, next) in spoils {
            let answer = try await world.phone.scan(spoiling: spoil)
            #expect(answer.json == ["integrity": ["report_id": "\(answer.reportID)", "next": .string(next.rawValue)]])
        }
    }
}

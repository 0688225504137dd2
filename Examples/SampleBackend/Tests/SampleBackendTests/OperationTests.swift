import Foundation
import NecessaryTesting
import Testing

struct OperationTests {
    @Test func servesUnderAPrefix() async throws {
        let backend = try await RunningBackend(["--path-prefix", "/api/", "--schema", "ignored.json"])
        var (phone, token) = try await backend.signedInPhone(prefix: "/api")
        #expect(try await phone.send(phone.proved(echo, token: token)) == ["done": "/v1/demo/echo"])
        phone.pathPrefix = ""
        #expect(try await backend.answer(phone.proved(echo, token: token)).outcome == "404 no_such_path")
        #expect(try await [backend.get("/health").status, backend.get("/api/health").status] == [200, 200])
    }

    @Test func logsAndCountsTheReasonAndNoSecret() async throws {
        let backend = try await RunningBackend()
        let (phone, token) = try await backend.signedInPhone()
        try await phone.setPIN("918273", token: token)
        let request = try phone.proved(AppRequest(echo.path, query: "card=4111"), token: token)
        for _ in 0..<2 { _ = try await backend.answer(request) }
        _ = try await backend.get("/\u{1B}[2J")

        let lines = backend.log.split(separator: "\n")
        #expect(lines.count == 9 && lines[7].hasPrefix("POST /v1/demo/echo 401 proof_reused: REQUEST-14 "))
        for secret in [token, try #require(phone.installationToken), "918273", "horse", "card", "\u{1B}"] {
            #expect(!backend.log.contains(secret))
        }
        let metrics = try await backend.get("/metrics").text
        #expect(
            metrics.contains(
                #"necessary_checks_total{check="request_proof",outcome="refused",reason="REQUEST-14"} 1\#n"#))
        #expect(metrics.contains("# TYPE http_responses_total counter\nhttp_responses_total{status=\"200\"} 6\n"))
    }

    @Test(arguments: [true, false]) func limitsRatesOnlyWhenAskedAndCanBeQuiet(isLimited: Bool) async throws {
        let backend = try await RunningBackend(["--quiet"] + (isLimited ? ["--rate-limits"] : []))
        let (phone, token) = try await backend.signedInPhone()
        var outcomes: Set<String> = []
        // It sends more than twice the limit, since a window may end in between.
        for _ in 0..<41 { outcomes.insert(try await backend.answer(phone.scanCall(token: token)).outcome) }
        #expect(outcomes == (isLimited ? ["200", "429 rate_limited"] : ["200"]))
        #expect(backend.log.split(separator: "\n").count == 1)
    }

    @Test func usesReleaseRecordsAndReadsThemAgainOnHangUp() async throws {
        let file = FileManager.default.temporaryDirectory.appendingPathComponent("releases-\(UUID()).json")
        defer { try? FileManager.default.removeItem(at: file) }
        var records = ReleaseRecords()
        try records.record(CleanMeasurements.judgedReport(on: .ios))
        try Data(records.fileContents).write(to: file)
        let backend = try await RunningBackend(["--releases", file.path])
        func scanOfNewPhone() async throws -> ScanDecision {
            var phone = try SimulatedPhone { try await backend.answer($0) }
            return try await phone.scan().next
        }
        #expect(try await scanOfNewPhone() == .review && backend.log.contains("decision=review findings=unknown_app"))

        try records.record(CleanMeasurements.judgedReport(on: .android))
        for (contents, line) in [(records.fileContents, "json again"), ([], "kept the old release records")] {
            try Data(contents).write(to: file)
            backend.send(SIGHUP)
            try await eventually { backend.log.contains(line) }
            #expect(try await scanOfNewPhone() == .allow)
        }
    }

    @Test func heldPINChecksBlockNothingAndAreAnsweredBeforeItStops() async throws {
        let backend = try await RunningBackend(["--test-controls"])
        let (phone, token) = try await backend.signedInPhone()
        try await phone.setPIN("918273", token: token)
        try await backend.control("pin-checks", ["hold": true])
        let nonce = try SecureRandomSource().bytes32()
        let checks = (0..<5).map { _ in
            Task { try await backend.answer(phone.provePINCall("918273", unlocking: echo, nonce: nonce, token: token)) }
        }
        try await eventually { try await backend.control("pin-checks")["waiting"] == 5 }
        #expect(try await backend.answer(phone.proved(echo, token: token)).status == 200)

        backend.send(SIGTERM)
        for check in checks { #expect(try await check.value.outcome == "503 pin_unavailable") }
        #expect(try await backend.exitStatus() == 0)
    }

    @Test func theControlsAreOffUnlessAskedFor() async throws {
        #expect(try await RunningBackend().control("expire-sessions")["error"]?["code"] == "no_such_path")
    }

    @Test(arguments: [
        (["--test-controls"], ["SAMPLE_TEST_TOKEN": "fifteen letters"], "16 or more characters"),
        (["--port", "65536"], [:], "--port must be"), (["--quiet=yes"], [:], "--quiet takes no value"),
        (["--what=secret"], [:], "unknown option --what;"), (["--store", "redis://secret"], [:], "--store must be"),
        (["--releases", "/no/such.json"], [:], "cannot read /no/such.json: No such file"),
        (["--revocations", "/"], [:], "cannot read /: it is not a file"),
        (["--revocations", #filePath], [:], "OperationTests.swift: not JSON: unexpected character on line 1"),
        (["--time-limit", "0"], [:], "--time-limit must be"),
        (["--path-prefix", "api"], [:], "pathPrefix"),
        (["--store", "postgres://a:secret@127.0.0.1:1/b"], [:], "a durable store needs NECESSARY_KEYS"),
        ([], ["NECESSARY_KEYS": "v1.secret"], "the keyring was cut short"),
    ])
    func saysWhyItCannotStart(arguments: [String], environment: [String: String], complaint: String) async throws {
        let backend = try await RunningBackend(arguments, environment: environment)
        #expect(try await backend.exitStatus() == 2)
        #expect(backend.log.contains(complaint) && !backend.log.contains("secret"))
    }

    @Test func saysThatItsPortIsTaken() async throws {
        let first = try await RunningBackend()
        let second = try await RunningBackend(["--port", "\(first.port)"])
        #expect(try await second.exitStatus() == 2 && second.log.contains("port \(first.port): Address already in use"))
    }

    @Test func aHomeMadeAttestationGetsDegradedTrustWhichOpensNoHardwareRoute() async throws {
        let list = FileManager.default.temporaryDirectory.appendingPathComponent("revocations-\(UUID()).json")
        defer { try? FileManager.default.removeItem(at: list) }
        try Data(#"{"entries": {}}"#.utf8).write(to: list)
        let app = AndroidApp(package: "org.example.wallet", signerSHA256: try Bytes32(sha256Of: "signer"))
        let backend = try await RunningBackend([
            "--android-app", "\(app.package):\(app.signerSHA256)", "--revocations", list.path,
        ])
        let (phone, token) = try await backend.signedInPhone()
        let answer = try await phone.attest(token: token, by: TestAttestations(at: SystemWallClock().now), android: app)
        #expect(answer == ["attestation": ["status": "degraded", "trust": "degraded", "reason": "untrusted_root"]])
        let request = try phone.proved(AppRequest("/v1/demo/attested"), token: token)
        #expect(try await backend.answer(request).outcome == "403 attestation_required")
    }

    @Test func takesALockoutEventAsALeadOrAsProved() async throws {
        let backend = try await RunningBackend()
        let (phone, token) = try await backend.signedInPhone()
        let unsigned = DeviceRequest(
            method: "POST", target: "/audit/events", headers: [], body: try lockout().body, clientAddress: nil)
        #expect(try await backend.answer(unsigned).status == 202 && backend.log.contains("decision=lead"))
        try await phone.send(phone.proved(lockout(), token: token))
        #expect(backend.log.contains("decision=proved"))
    }
}

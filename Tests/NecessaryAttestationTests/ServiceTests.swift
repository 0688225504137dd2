import NecessaryTesting
import TestSupport
import Testing

/// Answers as it is told to, and keeps what it was asked.
final class StandIn: Sendable {
    struct NoAnswer: Error {}

    let requests = Locked<[ServiceRequest]>([])
    private let answers = Locked<[DeviceAnswer]>([])

    func willAnswer(_ status: Int, _ body: String = "", headers: [(String, String)] = []) {
        answers.withLock {
            $0.append(DeviceAnswer(status: status, headers: headers.map { $0 }, body: Array(body.utf8)))
        }
    }

    var count: Int { requests.withLock { $0.count } }
    var last: ServiceRequest? { requests.withLock { $0.last } }

    func send(_ request: ServiceRequest) throws -> DeviceAnswer {
        requests.withLock { $0.append(request) }
        guard let answer = answers.withLock({ $0.isEmpty ? nil : $0.removeFirst() }) else { throw NoAnswer() }
        return answer
    }
}

struct ServiceTests {
    let apple = StandIn()
    let clock = ManualClock()
    let services: AppleServices
    let deviceCheck: DeviceCheck

    init() throws {
        services = try AppleServices(
            teamID: "EXAMPLE001", keyID: "KEY0000001", privateKeyPEM: p8(), clock: clock, http: apple.send)
        deviceCheck = DeviceCheck(services)
    }

    func authorization() -> String? { apple.last?.headers.first { $0.name == "Authorization" }?.value }

    @Test func sendsAnES256TokenThatItRenewsAfterHalfAnHour() async throws {
        var tokens: [String] = []
        for seconds in [0, 1799, 1] {
            clock.advance(seconds: seconds)
            apple.willAnswer(200)
            try await deviceCheck.validate(token: [0xFB, 0xFF])
            tokens.append(try #require(authorization()))
        }
        #expect(tokens[0] == tokens[1] && tokens[1] != tokens[2] && tokens[0].hasPrefix("Bearer "))

        let parts = tokens[0].dropFirst(7).split(separator: ".").map(String.init)
        let decoded = parts.compactMap(Base64URL.decode)
        #expect(try JSONValue(parsing: decoded[0]) == ["alg": "ES256", "kid": "KEY0000001"])
        #expect(try JSONValue(parsing: decoded[1]) == ["iss": "EXAMPLE001", "iat": .integer(now.unixSeconds)])
        let numbers = [decoded[2][..<32], decoded[2][32...]].map { Array($0.drop { $0 == 0 }) }.flatMap {
            DERWriter.element([2], $0[0] < 0x80 ? $0 : [0] + $0)
        }
        #expect(
            try SigningKey(pem: p8()).publicKey.isValidSignature(
                DERWriter.sequence(numbers), for: Array("\(parts[0]).\(parts[1])".utf8)))
        #expect(throws: ConfigurationError.self) {
            try AppleServices(teamID: "", keyID: "", privateKeyPEM: "", http: apple.send)
        }
    }

    @Test func namesItsMembersAsAppleDoes() async throws {
        apple.willAnswer(200)
        try await DeviceCheck(services, environment: .development).update(
            token: [0xFB, 0xFF], to: DeviceCheck.Bits(bit0: true, bit1: false))
        var body = try JSONObject(parsing: #require(apple.last).body)
        #expect(
            apple.last?.url == "https://api.development.devicecheck.apple.com/v1/update_two_bits"
                && body["transaction_id"]?.string?.count == 36)
        body["transaction_id"] = nil
        #expect(
            body == [
                "bit0": true, "bit1": false, "device_token": "+/8=", "timestamp": .integer(now.unixSeconds * 1000),
            ])
    }

    @Test(
        arguments: [
            (200, "Bit State Not Found", nil), (200, "Failed to find bit state", nil),
            (200, "<html>", "apple_answer_unknown"),
            (400, "Bad Device Token", "DEVICECHECK-1"), (400, "Bad Timestamp", "apple_rejected_request"),
            (401, "", "apple_rejected_key"),
            (403, "", "apple_forbidden"), (405, "", "apple_rejected_method"), (429, "", "apple_rate_limited"),
            (500, "", "apple_failed"),
            (503, "", "apple_unavailable"), (302, "", "apple_answer_unknown"), (0, "", "apple_unavailable"),
        ] as [(Int, String, String?)])
    func eachStatusHasItsOwnOutcome(status: Int, body: String, expected: String?) async {
        if status != 0 { apple.willAnswer(status, body) }
        var state: DeviceCheck.State?
        #expect(await ending { state = try await deviceCheck.query(token: [1]) } == expected)
        #expect(state == nil)
    }

    @Test(arguments: [("2026-12", nil, false), ("2026-11", 3, false), ("2026-10", 3, true)] as [(String, Int?, Bool)])
    func aPromotionIsClaimedOnceOrOncePerPeriod(month: String, period: Int?, isGranted: Bool) async throws {
        apple.willAnswer(200, #"{"bit0":true,"bit1":true,"last_update_time":"\#(month)"}"#)
        apple.willAnswer(200)
        #expect(try await deviceCheck.claim(\.bit1, token: [1], everyMonths: period) == isGranted)
        #expect(apple.count == (isGranted ? 2 : 1))
    }

    @Test(arguments: ["Bit State Not Found", #"{"bit0":false,"bit1":false,"last_update_time":"2026-12"}"#])
    func aClaimWritesOnlyItsOwnBitAndIsNotGrantedUnlessThatIsStored(state: String) async throws {
        for (bit, name) in [(\DeviceCheck.Bits.bit0, "bit0"), (\.bit1, "bit1")] {
            apple.willAnswer(200, state)
            apple.willAnswer(500)
            #expect(await ending { _ = try await deviceCheck.claim(bit, token: [1]) } == "apple_failed")
            let body = try JSONObject(parsing: #require(apple.last).body)
            #expect(body.members.map(\.name).filter { $0.hasPrefix("bit") } == [name] && body[name] == true)
        }
    }

    @Test func aRiskMetricIsStoredOnlyFromAReceiptThatHolds() async throws {
        let world = try await AdmissionWorld()
        let key = try await world.registeredKey()
        func refresh(_ status: Int, _ receipt: [UInt8] = []) async throws -> Int? {
            apple.willAnswer(status, Base64.encode(receipt))
            return try await world.admission.refreshRiskMetric(ofKey: key.id, using: services)
        }
        let receipt = try key.receipt(at: now, riskMetric: 12)
        #expect(try await [refresh(404), refresh(200, receipt), refresh(304)] == [nil, 12, 12])
        #expect(
            apple.last?.url == "https://data.appattest.apple.com/v1/attestationData"
                && authorization()?.hasPrefix("ey") == true)
        #expect(apple.last?.body == Array(Base64.encode(receipt).utf8))
        let foreign = try TestAppAttestKey(world.platform, app: appleApp).receipt(at: now, riskMetric: 1)
        #expect(await ending { _ = try await refresh(200, foreign) } == "apple_answer_unknown")
    }

    @Test func theRevocationListIsCachedAsItSaysAndServesStaleOnlyForItsGrace() async throws {
        let google = StandIn()
        let world = try await AdmissionWorld(revocations: { .google(http: google.send, graceSeconds: 1000, clock: $0) })
        func signIn(after seconds: Int) async -> String? {
            world.clock.advance(seconds: seconds)
            var reasons: [DegradedReason] = []
            return await ending { reasons = try await world.admit(.emailCode, world.android()).trust?.reasons ?? [] }
                ?? "\(reasons) \(google.count)"
        }
        #expect(await signIn(after: 0) == "revocations_unavailable")
        google.willAnswer(
            200, #"{"entries":{"2":{"status":"SUSPENDED"}}}"#,
            headers: [("cache-control", "public, max-age=700"), ("Age", "100")])
        #expect(
            await [signIn(after: 9), signIn(after: 1), signIn(after: 599)] == [
                "revocations_unavailable", "[revoked_certificate] 2", "[revoked_certificate] 2",
            ])
        google.willAnswer(200, "{}")
        #expect(
            await [signIn(after: 1), signIn(after: 999), signIn(after: 1)] == [
                "[revoked_certificate] 3", "[revoked_certificate] 4", "revocations_unavailable",
            ])
        google.willAnswer(200, #"{"entries":{}}"#)
        world.clock.advance(seconds: 10)
        #expect(
            await race { _ in _ = try await world.admit(.emailCode, world.android()) } == ["accepted": 64]
                && google.count == 5)
    }
}

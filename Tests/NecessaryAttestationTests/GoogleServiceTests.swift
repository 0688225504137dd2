import NecessaryTesting
import TestSupport
import Testing

struct GoogleServiceTests {
    let clock = ManualClock()
    let google: StandInGoogle
    let services: GoogleServices

    init() throws {
        google = StandInGoogle(clock: clock)
        services = try google.services()
    }

    var signIns: Int { google.calls(to: StandInGoogle.signInHost) }
    var decodings: Int { google.calls(to: StandInGoogle.apiHost) }

    @discardableResult
    func open(with other: GoogleServices? = nil) async throws -> TrustLevel {
        let sent = try google.attestation(challenge: "c", suffix: "s", app: androidApp)
        let token = try await (other ?? services).open(
            sent["integrityToken"]?.string ?? "", package: androidApp.package)
        return try PlayIntegrityVerdict(
            verifying: token, challenge: Bytes32(sha256Of: "c.s").bytes, apps: [androidApp], at: clock.now
        ).trust
    }

    @Test(arguments: [3599, "3599"] as [JSONValue]) func oneAccessTokenServesAllUntilShortlyBeforeItsEnd(
        life: JSONValue
    )
        async throws
    {
        google.state.withLock { $0.expiresIn = life }
        #expect(await race { _ in try await open() } == ["accepted": 64])
        clock.advance(seconds: 3599 - 226)
        #expect(try await open() == .hardware && signIns == 1)
        clock.advance(seconds: 1)
        #expect(try await open() == .hardware && signIns == 2)
    }

    @Test func aRejectedAccessTokenIsRenewedOnce() async throws {
        try await open()
        google.state.withLock { $0.accessTokens = [] }
        #expect(try await open() == .hardware && signIns == 2 && decodings == 3)
        google.fail(StandInGoogle.apiHost, with: StandInGoogle.error(401, "UNAUTHENTICATED"))
        #expect(await ending { try await open() } == "google_rejected_access")
        #expect(signIns == 3 && decodings == 5)
    }

    @Test(
        arguments: [
            (StandInGoogle.error(400, "INVALID_ARGUMENT"), "ATTEST-17"),
            (StandInGoogle.error(403, "PERMISSION_DENIED"), "ATTEST-17"),
            (StandInGoogle.error(403, "PERMISSION_DENIED", reason: "SERVICE_DISABLED"), "google_rejected_access"),
            (
                StandInGoogle.error(403, "PERMISSION_DENIED", reason: "ACCESS_TOKEN_SCOPE_INSUFFICIENT"),
                "google_rejected_access"
            ),
            (DeviceAnswer(status: 403, headers: [], body: Array("<html>".utf8)), "google_rejected_access"),
            (DeviceAnswer(status: 400, headers: [], body: Array("<html>".utf8)), "google_answer_unknown"),
            (StandInGoogle.error(429, "RESOURCE_EXHAUSTED"), "google_quota_spent"),
            (StandInGoogle.error(500, "INTERNAL"), "google_unavailable"),
            (StandInGoogle.error(503, "UNAVAILABLE"), "google_unavailable"), (nil, "google_unavailable"),
            (DeviceAnswer(json: [:]), "google_answer_unknown"),
            (DeviceAnswer(status: 302, json: ["tokenPayloadExternal": [:]]), "google_answer_unknown"),
        ] as [(DeviceAnswer?, String)])
    func eachAnswerHasItsOwnOutcomeAndNoneIsTriedAgain(answer: DeviceAnswer?, expected: String) async {
        google.fail(StandInGoogle.apiHost, with: answer)
        #expect(await ending { try await open() } == expected)
        #expect(decodings == 1)
    }

    @Test(arguments: [DeviceAnswer(status: 400, json: ["error": "invalid_grant"]), DeviceAnswer(json: [:]), nil])
    func aFailedSignInIsTriedAgainOnlyAfterAPause(answer: DeviceAnswer?) async throws {
        google.fail(StandInGoogle.signInHost, with: answer)
        #expect(await ending { try await open() } == "google_access_unavailable")
        google.state.withLock { $0.faults = [:] }
        clock.advance(seconds: 9)
        #expect(await ending { try await open() } == "google_access_unavailable")
        #expect(signIns == 1 && decodings == 0)
        clock.advance(seconds: 1)
        #expect(try await open() == .hardware)
    }

    @Test(arguments: [("own\n", nil), ("", "google_access_unavailable"), ("own\u{0}", "google_access_unavailable")])
    func aHostGivesItsOwnAccessToken(token: String, expected: String?) async {
        google.state.withLock { $0.accessTokens = ["own"] }
        let own = GoogleServices(accessToken: { token }, http: google.send)
        #expect(await ending { try await open(with: own) } == expected)
        #expect(signIns == 0)
    }

    @Test func nothingButAPackageReachesTheURL() async {
        #expect(await ending { _ = try await services.open("token", package: "a/../b") } == "misuse")
        #expect(signIns == 0 && decodings == 0)
    }

    @Test func aKeyFileIsReadAsItIsSavedOrItsFaultIsNamed() throws {
        func fault(_ bytes: [UInt8]) -> String? {
            do {
                _ = try GoogleServices(serviceAccountKey: bytes, http: google.send)
                return nil
            } catch {
                return error.description
            }
        }
        var file = StandInGoogle.keyFile
        #expect(
            fault("\u{FEFF}\(String(decoding: file.serialized(), as: UTF8.self))\r\n".utf16.flatMap(\.bigEndianBytes))
                == nil)
        #expect(fault([]) == "the service account's key file is empty")
        file["private_key"] = .string(p8())
        #expect(fault(file.serialized())?.hasSuffix("private_key is not an unencrypted RSA key in PEM") == true)
        file["client_email"] = nil
        #expect(fault(file.serialized()) == "this is no service account's key file: client_email is missing")
    }

    @Test(.enabled(if: OutsideData.isPresent)) func theCallAndTheStandInsAnswerFitGooglesSchema() async throws {
        let api = try JSONValue(parsing: OutsideData.bytes(at: "play-integrity/schema.json"))
        func misfits(_ value: JSONValue, _ shape: JSONValue?) -> [String] {
            if let name = shape?["$ref"]?.string { return misfits(value, api["schemas"]?[name]) }
            switch (value, shape?["type"]) {
            case (.object(let object), "object"):
                return object.members.flatMap { misfits($0.value, shape?["properties"]?[$0.name]) }
            case (.array(let list), "array"): return list.flatMap { misfits($0, shape?["items"]) }
            case (.string, "string") where shape?["enum"]?.array?.contains(value) != false: return []
            case (.integer, "integer"): return []
            default: return ["\(value)"]
            }
        }
        try await open()
        let method = try #require(api["resources"]?["v1"]?["methods"]?["decodeIntegrityToken"])
        let call = try #require(google.state.withLock { $0.requests.last })
        let path = try #require(method["path"]?.string).replacing("{+packageName}", with: androidApp.package)
        #expect(try call.url == #require(api["baseUrl"]?.string) + path && .string(call.method) == method["httpMethod"])
        #expect(try misfits(JSONValue(parsing: call.body), method["request"]) == [])
        #expect(try misfits(JSONValue(parsing: google.send(call).body), method["response"]) == [])

        let apps: [PlaySignals.OtherApp] = [
            .knownCapturing, .knownControlling, .knownOverlays, .unknownCapturing, .unknownControlling,
            .unknownOverlays,
        ]
        for protection in [.noIssues, .noData, .possibleRisk, .mediumRisk, .highRisk] as [PlaySignals.Protection] {
            let environment: JSONValue = [
                "playProtectVerdict": .string(protection.rawValue),
                "appAccessRiskVerdict": ["appsDetected": .array(apps.map { .string($0.rawValue) })],
            ]
            #expect(misfits(environment, ["$ref": "EnvironmentDetails"]) == [])
        }
    }
}

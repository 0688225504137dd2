import Foundation
import NecessaryTesting
import Testing

/// Changes the requests of the sample's own routes, which the library's fuzz targets do not reach.
///
/// It makes one round, or as many as fit into `NECESSARY_FUZZ_SECONDS`.
struct FuzzTests {
    private static let changesOfEach = 8
    private static let id = "00000000-0000-4000-8000-000000000000"
    private static let mark = "<fuzz>"

    private let mutator = Mutator(Dice())
    private var sent = 0

    @Test mutating func noChangedRequestCausesAFault() async throws {
        let seconds = ProcessInfo.processInfo.environment["NECESSARY_FUZZ_SECONDS"].flatMap { Int($0) } ?? 0
        let end = ContinuousClock.now + .seconds(seconds)
        repeat {
            let backend = try await RunningBackend(
                ["--test-controls", "--sign-in", origin, "--ios-app", "ABCDE12345.org.example.app"],
                environment: ["SAMPLE_OPERATOR_PASSWORD": "the operators' password"])
            try await changeCalls(to: backend)
            try await changeControls(of: backend)
            try await changeForms(of: backend)
            try await changeHeaders(to: backend)
            #expect(!backend.log.unicodeScalars.contains { $0.properties.generalCategory == .control && $0 != "\n" })
        } while ContinuousClock.now < end
        print("\(sent) changed requests were sent.")
    }

    private mutating func changeCalls(to backend: RunningBackend) async throws {
        let stranger = try await backend.signedInPhone().phone
        try await change(#"{"handle":"bo","password":"correct horse"}"#, answered: 200) { body in
            let signIn = AppRequest("/v1/demo/sign-in", body: body)
            return try await backend.answer(stranger.proved(signIn, token: #require(stranger.installationToken)))
        }
        let calls = [
            ("echo", #"{"n":1}"#, 200), ("transfer", #"{"n":1}"#, 200), ("sensitive", #"{"n":1}"#, 200),
            ("attested", #"{"n":1}"#, 403), ("payout", #"{"amount":2500,"payee":"bo"}"#, 200),
            ("phones/code", "{}", 200), ("phones/approve", #"{"code":"123456"}"#, 403),
        ]
        for (route, seed, status) in calls {
            var (phone, token) = try await backend.signedInPhone()
            try await change(seed, answered: status) { body in
                let call = AppRequest("/v1/demo/\(route)", body: body)
                let report = try await phone.scan(token: token, approving: call).reportID
                return try await backend.answer(phone.sign(call, token: token, report: report, stepUp: true))
            }
        }
    }

    private mutating func changeControls(of backend: RunningBackend) async throws {
        _ = try await backend.signedInPhone(handle: "ann")
        let controls = [
            ("expire-sessions", "{}", 200), ("forget", #"{"installation_id":"\#(Self.id)"}"#, 200),
            ("refuse-next", #"{"path":"/nowhere","code":"no","status":403,"details":{}}"#, 200),
            ("judge", #"{"required_probes":["location"],"report":{"version":1,"probe_results":{}}}"#, 200),
            ("confirmation", #"{"id":"\#(Self.id)"}"#, 404), ("pin-checks", #"{"hold":false,"fail":true}"#, 200),
            ("confirmation", #"{"handle":"ann","kind":"payout","details":{"To":"Bo"}}"#, 200),
        ]
        for (control, seed, status) in controls {
            try await change(seed, answered: status) { body in
                let headers = [("X-Test-Token", RunningBackend.testToken)]
                return try await backend.answer(Self.request("POST", "/test/\(control)", headers, body: body))
            }
        }
    }

    private mutating func changeForms(of backend: RunningBackend) async throws {
        _ = try await backend.signedInPhone(handle: "cy")
        let cookie = try await cookie(of: "cy", at: backend)
        let forms = [
            ("devices", "", "handle=\(Self.mark)&password=correct+horse", 303),
            ("devices", cookie, "revoke=\(Self.id)", 200), ("payout", cookie, "amount=25&payee=\(Self.mark)", 200),
            ("payout", cookie, "amount=25&payee=\(Self.mark)&id=\(Self.id)", 404),
        ]
        for (page, cookie, seed, status) in forms {
            try await change(seed, answered: status) { body in
                let headers = [("Origin", origin), ("Cookie", cookie)]
                return try await backend.answer(Self.request("POST", "/account/\(page)", headers, body: body))
            }
        }
    }

    private mutating func changeHeaders(to backend: RunningBackend) async throws {
        let credentials = Data("\(Self.mark):the operators' password".utf8).base64EncodedString()
        let headers = [
            ("/account/devices", "Cookie", try await cookie(of: "dee", at: backend)),
            ("/operator/", "Authorization", "Basic \(credentials)"), ("/health", "Accept", "*/*"),
            ("/metrics", "Accept", "*/*"),
        ]
        for (target, name, seed) in headers {
            try await change(seed, answered: 200) { value in
                // A control character would end the header, and try the HTTP library instead.
                let text = String(decoding: value.filter { $0 >= 0x20 }, as: UTF8.self)
                return try await backend.answer(Self.request("GET", target, [(name, text)]))
            }
        }
    }

    /// Sends the seed, which must get this status, and then changes of it.
    private mutating func change(_ seed: String, answered status: Int, send: ([UInt8]) async throws -> DeviceAnswer)
        async throws
    {
        let honest = try await send(Array(seed.utf8))
        #expect(honest.status == status, "\(seed) got \(honest.outcome)")
        for _ in 0..<Self.changesOfEach {
            let input = mutator.mutated(Array(seed.utf8))
            let answer = try await send(input)
            #expect(answer.status < 500, "\(input) got \(answer.outcome)")
            #expect(!answer.text.contains(Self.mark), "\(input) was not escaped")
            sent += 1
        }
    }

    private func cookie(of handle: String, at backend: RunningBackend) async throws -> String {
        var browser = Browser(backend: backend)
        _ = try await browser.open("/account/devices", posting: "handle=\(handle)&password=correct+horse")
        return try #require(browser.cookie)
    }

    private static func request(_ method: String, _ target: String, _ headers: [(String, String)], body: [UInt8] = [])
        -> DeviceRequest
    {
        DeviceRequest(method: method, target: target, headers: headers, body: body, clientAddress: nil)
    }
}

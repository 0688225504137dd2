import Foundation
import NecessaryHandoff
import NecessaryTesting
import Testing

struct SecretsTests {
    private let origin = "https://app.example.org"
    private var secrets = MarkedSecrets()

    @Test mutating func noneReachesTheLogTheMetricsOrTheDatabase() async throws {
        let folder = FileManager.default.temporaryDirectory.appendingPathComponent("secrets-\(UUID())")
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: false)
        defer { try? FileManager.default.removeItem(at: folder) }
        let keys = try Keyring.generate().secretLine
        for key in keys.split(whereSeparator: ".:".contains) where key.count == 43 {
            secrets.mark(String(key), as: "a server key")
        }
        let backend = try await RunningBackend(
            [
                "--sign-in", origin, "--ios-app", "ABCDE12345.org.example.app", "--unbound-sessions", "--test-controls",
                "--store", "sqlite:\(folder.path)/store.db",
            ], environment: ["NECESSARY_KEYS": keys])
        secrets.mark(RunningBackend.testToken, as: "the test token")
        secrets.mark(TestAccounts.password, as: "a password", isGuessable: true)
        try await backend.control("pin-checks")
        try await usePhone(on: backend)
        try await useBrowser(on: backend)

        for rule in ["PIN-5", "SESSION-11", "REQUEST-7", "REQUEST-14", "RISK-6", "/v1/demo/payout 200"] {
            #expect(backend.log.contains(rule))
        }
        #expect(secrets.found(in: backend.log) == [])
        #expect(secrets.found(in: try await backend.get("/metrics").text) == [])
        // The files are read as bytes, so that old versions of a row count too.
        let files = try FileManager.default.contentsOfDirectory(at: folder, includingPropertiesForKeys: nil)
        let stored = try files.map { String(decoding: try Data(contentsOf: $0), as: UTF8.self) }.joined()
        #expect(stored.contains("$scrypt$"))
        #expect(secrets.found(in: stored.replacingOccurrences(of: "\0", with: "")) == [])
    }

    private mutating func usePhone(on backend: RunningBackend) async throws {
        var (phone, token) = try await backend.signedInPhone(handle: secrets.mark("MarkedHandle", as: "a handle"))
        secrets.mark(token, as: "an account's token")
        secrets.mark(try #require(phone.installationToken), as: "an installation's token")
        let pin = secrets.mark("739182", as: "a PIN", isGuessable: true)
        let guess = JSONValue.string(secrets.mark("MarkedGuess", as: "a guess", isGuessable: true))
        try? await phone.setPIN(pin, token: token, credentials: ["password": guess])
        try await phone.setPIN(pin, token: token)

        let query = "card=" + secrets.mark("MarkedQuery", as: "a query")
        let payee = JSONValue.string(secrets.mark("MarkedPayee", as: "a payee", isGuessable: true))
        let payout = AppRequest("/v1/demo/payout", query: query, json: ["amount": 1, "payee": payee])
        let report = try await phone.scan(token: token, approving: payout).reportID
        let signed = try await phone.sign(payout, token: token, report: report, stepUp: true, pin: pin)
        for header in ["X-Access-Proof", "X-Access-Signature", "X-App-PIN-Proof"] {
            secrets.mark(try #require(signed.values(ofHeader: header).first), as: header)
        }
        _ = try? await phone.sign(payout, token: token, pin: secrets.mark("550146", as: "a wrong PIN"))

        let shown = try await phone.send(phone.proved(AppRequest("/v1/demo/phones/code"), token: token))
        secrets.mark(try #require(shown["code"]?.string), as: "an approval code", isGuessable: true)
        let approval = AppRequest("/v1/demo/phones/approve", json: ["code": guess])
        let signIn = AppRequest("/v1/demo/sign-in", json: ["handle": "MarkedHandle", "password": guess])
        let wrongPath = Spoil.member("path", of: .requestProof, to: .string("\(payout.path)?\(query)"))
        for request in try [
            signed, signed, phone.proved(payout, token: token, spoiling: wrongPath),
            phone.proved(approval, token: token, stepUp: true),
            phone.proved(signIn, token: phone.installationToken ?? ""),
            phone.proved(AppRequest("/nowhere", query: query), token: token),
            phone.proved(AppRequest(payout.path, body: payout.body.dropLast()), token: token),
        ] {
            _ = try await backend.answer(request)
        }
    }

    private mutating func useBrowser(on backend: RunningBackend) async throws {
        var cookie: String?
        func open(_ url: String, posting form: String? = nil) async throws -> (page: String, next: String) {
            var request = DeviceRequest(
                method: form == nil ? "GET" : "POST", target: String(url.trimmingPrefix(origin)),
                headers: [("Origin", origin)], body: Array((form ?? "").utf8), clientAddress: nil)
            request.setHeader("Cookie", to: cookie)
            let answer = try await backend.answer(request)
            let headers = Dictionary(answer.headers.map { ($0.name, $0.value) }) { $1 }
            cookie = headers["set-cookie"].map { String($0.prefix { $0 != ";" }) } ?? cookie
            return (answer.text, headers["location"] ?? "")
        }

        var app = try SignInClient(origin: origin, platform: .ios, appVersion: #require(ClientVersion("1.0.0+1")))
        let url = try await app.begin(configuration: Array(open(app.configurationURL).page.utf8))
        secrets.mark(String(url.suffix(43)), as: "a sign-in's state")
        for password in ["MarkedGuess", "correct+horse"] {
            _ = try await open(url, posting: "handle=MarkedHandle&password=\(password)")
        }
        secrets.mark("correct+horse", as: "a password")
        secrets.mark(String(try #require(cookie).prefix { $0 != "." }.suffix(43)), as: "a cookie")
        let page = try await open(url).page
        let form = String(try #require(page.firstMatch(of: /"confirmation" value="(.*?)"/)).1)
        let posted = "decision=allow&confirmation=" + secrets.mark(form, as: "a form's token")
        let callback = try await open(url, posting: posted).next
        _ = try await open(callback)

        let exchange = try app.complete(callback: callback)
        for (name, value) in try JSONObject(parsing: exchange.body).members {
            secrets.mark(try #require(value.string), as: "a sign-in's \(name)")
        }
        let session = try await JSONObject(parsing: backend.answer(exchange).body)
        secrets.mark(try #require(session["sessionToken"]?.string), as: "an app session's token")
        #expect(try await backend.answer(exchange).status == 400)
    }
}

import Foundation
import NecessaryHandoff
import NecessaryTesting
import Testing

private let configured = ["--sign-in", origin, "--ios-app", "ABCDE12345.org.example.app"]

struct SignInTests {
    @Test func itIsOffUntilItIsConfigured() async throws {
        let backend = try await RunningBackend()
        #expect(try await backend.get("/api/client/v1/config").text.contains("\"enabled\":false"))
        for path in ["/.well-known/apple-app-site-association", "/.well-known/assetlinks.json", "/account/devices"] {
            #expect(try await backend.get(path).status == 404)
        }
        #expect(try await backend.get("/native/sign-in").status == 503)
        var browser = Browser(backend: backend)
        #expect(try await browser.open("/api/client/v1/auth/exchange", posting: "{}").outcome == "503 not_ready")

        let halfDone = try await RunningBackend(["--sign-in", "http://app.example.org"])
        #expect(try await halfDone.exitStatus() == 2)
        #expect(halfDone.log.contains("https://") && halfDone.log.contains("at least one platform"))
    }

    @Test(arguments: ["", "/shop"]) func aBoundSessionServesTheDemoRoutes(prefix: String) async throws {
        let backend = try await RunningBackend(configured + ["--path-prefix", prefix])
        #expect(try await backend.get("/.well-known/apple-app-site-association").status == 200)
        var browser = Browser(backend: backend)
        // The account has a phone already, so the risk engine must see the next one as new.
        _ = try await backend.signedInPhone(prefix: prefix, handle: "<b>ann")
        let exchange = try await browser.exchange()
        #expect(try await backend.answer(exchange).outcome == "400 invalid_grant")

        var phone = try SimulatedPhone(.ios) { try await backend.answer($0) }
        phone.pathPrefix = prefix
        try await phone.start()
        let token = try await phone.complete(exchange)
        try await phone.send(phone.proved(echo, token: token))
        let payout = AppRequest("/v1/demo/payout", json: ["amount": 1, "payee": "account-2"])
        let report = try await phone.scan(token: token, approving: payout).reportID
        #expect(
            try await backend.answer(phone.sign(payout, token: token, report: report)).outcome
                == "403 action_not_allowed")
        try await phone.send(phone.proved(AppRequest("/api/client/v1/session", method: "DELETE"), token: token))
        #expect(try await backend.answer(phone.proved(echo, token: token)).outcome == "401 not_signed_in")

        let grant = try JSONObject(parsing: exchange.body).members.compactMap(\.value.string)
        for secret in grant + [token, "state="] { #expect(!backend.log.contains(secret)) }
    }

    @Test func aDeviceIsListedAndRevokedOnTheWeb() async throws {
        let file = FileManager.default.temporaryDirectory.appendingPathComponent("sign-in-\(UUID())")
        try FileManager.default.createDirectory(at: file, withIntermediateDirectories: false)
        defer { try? FileManager.default.removeItem(at: file) }
        let backend = try await RunningBackend(
            configured + ["--unbound-sessions", "--store", "sqlite:\(file.path)/store.db"],
            environment: ["NECESSARY_KEYS": Keyring.generate().secretLine])
        var browser = Browser(backend: backend)
        let json = try await JSONObject(parsing: backend.answer(browser.exchange()).body)
        let token = try #require(json["sessionToken"]?.string)
        let id = try #require(json["sessionId"]?.string)
        let use = DeviceRequest(
            method: "GET", target: "/api/client/v1/session", headers: [("Authorization", "Bearer \(token)")], body: [],
            clientAddress: nil)

        let devices = "/account/devices"
        #expect(try await browser.open(devices).text.contains(id))
        #expect(try await browser.open(devices, posting: "revoke=\(id)", from: "https://other.example").status == 400)
        #expect(try await backend.answer(use).outcome == "200")
        #expect(try await browser.open(devices, posting: "revoke=\(id)").text.contains("No app is signed in"))
        #expect(try await backend.answer(use).outcome == "401 not_signed_in")

        browser.cookie = nil
        #expect(try await browser.open(devices, posting: "handle=%3Cb%3Eann&password=wrong").status == 401)
        #expect(try await browser.open(devices, posting: "handle=x&password=x", from: "null").status == 400)
        #expect(browser.cookie == nil)
    }
}

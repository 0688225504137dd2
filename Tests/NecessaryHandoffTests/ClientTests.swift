import NecessaryHandoff
import NecessaryTesting
import TestSupport
import Testing

struct ClientTests {
    /// Each replaces one piece of an honest callback.
    static let callbacks: [(String, String, Int?)] = [
        ("?", "?other=1&", nil), ("example", "ex\u{430}mple", 2), ("example.org", "example\u{3002}org", 2),
        ("https", " https", 2), ("?", "?x=\(String(repeating: "x", count: 4096))&", 2), ("https:", "http:", 3),
        ("https:", "HTTPS:", 3), ("https:", "app:", 3), ("&state", "#&state", 4), (".org/", ".org#/", 4),
        ("//", "//user@", 5), (".org/", ".org@other.example/", 5), (".org/", ".org:8443/", 6),
        (".org/", ".org:443/", 6),
        ("//", "//sub.", 7), ("//app.", "//", 7), (".org/", ".org.other.example/", 7), (".org/", ".org./", 7),
        ("app.", "APP.", 7), ("app.", "app%2E", 7), ("example", "xn--exmple-4nf", 7), (".org/", ".org\\/", 7),
        ("complete", "complete/", 8), ("complete", "Complete", 8), ("complete", "%63omplete", 8),
        ("/native", "/x/../native", 8), ("/native", "//native", 8), ("/native/sign-in/complete", "", 8),
        ("?", "?code=\(stranger)&", 9), ("?", "?state=\(stranger)&", 9), ("?", "?error=access_denied&", 9),
        ("code=", "other=", 9), ("code=", "code=x", 9), ("code=", "error=", 9), ("state=", "other=", 9),
        ("state=", "state=x", 10),
    ]

    @Test(arguments: callbacks) func theCallbackIsExact(piece: String, replacement: String, rule: Int?) async throws {
        let world = try HandoffWorld()
        var attempt = try await world.begin()
        let honest = try await world.callback(attempt.opened)
        let spoiled = honest.replacing(piece, with: replacement, maxReplacements: 1)
        #expect(failure { _ = try attempt.app.complete(callback: spoiled) } == rule.map { "CALLBACK-\($0)" })
        #expect(failure { _ = try attempt.app.complete(callback: honest) } == "CALLBACK-1")
    }

    static let configurations: [(String, String, Int)] = [
        ("{", "[", 1), (":2,", ":2.0,", 1), (":2,", ":3,", 2), (":2,", ":1,", 2), ("true", "false", 3),
        ("true", "\"true\"", 3), (",\"ios\"", "", 3), ("app.example", "other.example", 4), ("S256", "plain", 5),
        ("\"/native", "\"https://other.example/native", 6), ("\"/native", "\"@other.example/native", 6),
        ("\"/api", "\"//other.example/api", 6), ("\"/api", "\"/../api", 6), (":{}", ":{\"ios\":\"2\"}", 7),
    ]

    @Test(arguments: configurations) func theConfigurationIsChecked(piece: String, replacement: String, rule: Int)
        async throws
    {
        let world = try HandoffWorld()
        var app = try await world.begin().app
        let honest = String(decoding: try await world.configuration(), as: UTF8.self)
        let spoiled = Array(honest.replacing(piece, with: replacement, maxReplacements: 1).utf8)
        #expect(failure { _ = try app.begin(configuration: spoiled) } == "CONFIG-\(rule)")
        #expect(!app.isPending)
    }

    @Test func eachAttemptHasItsOwnSecretsAndEndsTheLast() async throws {
        let world = try HandoffWorld()
        var attempt = try await world.begin()
        let first = try await world.callback(attempt.opened)
        let configuration = try await world.configuration()
        let second = try attempt.app.begin(configuration: configuration)
        #expect(Set((attempt.opened.target + "&" + second).matches(of: /=[\w-]{43}/).map(\.0)).count == 4)
        #expect(failure { _ = try attempt.app.complete(callback: first) } == "CALLBACK-10")
    }

    @Test func anAppNeedsAnHTTPSOrigin() throws {
        let version = try #require(ClientVersion("1"))
        #expect(throws: ConfigurationError.self) {
            try SignInClient(origin: "http://app.example.org", platform: .ios, appVersion: version)
        }
    }
}

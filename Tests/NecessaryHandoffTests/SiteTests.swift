import NecessaryHandoff
import NecessaryTesting
import TestSupport
import Testing

struct SiteTests {
    typealias Spoil = @Sendable (inout HandoffSite) -> Void

    let apple = get("/.well-known/apple-app-site-association")
    let android = get("/.well-known/assetlinks.json")

    @Test func theDocumentsOfAReadySite() async throws {
        let world = try HandoffWorld { $0.minimumAppVersions[.android] = ClientVersion("1.2") }
        let answer = try await world.answer(get("/api/client/v1/config"))
        #expect(answer.header("Cache-Control") == "no-store")
        #expect(
            answer.text == """
                {"contractVersion":2,"origin":"https://app.example.org","authentication":{"nativeSignIn":{"enabled":true,\
                "clients":["android","ios"],"codeChallengeMethods":["S256"],"authorizationPath":"/native/sign-in",\
                "exchangePath":"/api/client/v1/auth/exchange","sessionPath":"/api/client/v1/session",\
                "sessionBinding":"optional","minimumAppVersions":{"android":"1.2"}}}}
                """)
        #expect(
            try await world.answer(apple).text == """
                {"applinks":{"details":[{"appIDs":["ABCDE12345.org.example.app"],"components":\
                [{"/":"/native/sign-in/complete"}]}]},"webcredentials":{"apps":["ABCDE12345.org.example.app"]}}
                """)
        #expect(
            try await world.answer(android).text == """
                [{"relation":["delegate_permission/common.handle_all_urls"],"target":{"namespace":"android_app",\
                "package_name":"org.example.app","sha256_cert_fingerprints":["A0:A1:A2:A3:A4:A5:A6:A7:A8:A9:AA:AB:AC:AD:\
                AE:AF:B0:B1:B2:B3:B4:B5:B6:B7:B8:B9:BA:BB:BC:BD:BE:BF"]}}]
                """)
    }

    @Test func anyMissingPreconditionIsTheKillSwitch() async throws {
        var cases: [(HandoffPrecondition, Spoil)] = [
            (.enabled, { $0.isEnabled = false }), (.realAccounts, { $0.servesRealAccounts = false }),
            (.trustedCertificate, { $0.hasTrustedCertificate = false }),
            (.secureCookies, { $0.hasSecureCookies = false }),
            (.platforms, { $0.platforms = [] }), (.appleApps, { $0.appleApps = [] }),
            (.appleApps, { $0.appleApps[0].teamID = "ABCDE1234" }),
            (.appleApps, { $0.appleApps[0].bundleID = "org.*" }),
            (.androidApps, { $0.androidApps = [] }), (.androidApps, { $0.androidApps[0].package = "app" }),
            (.androidApps, { $0.androidApps[0].signerSHA256 = .zero }),
        ]
        for text in [
            "", "http://example.org", "https://example.org/", "https://example.org:8443", "https://a@example.org",
            "https://Example.org", "https://192.0.2.1", "https://localhost", "https://example.org.",
            "https://exämple.org",
        ] {
            cases.append((.origin, { $0.origin = text }))
        }
        for (missing, spoil) in cases {
            let world = try HandoffWorld()
            let opened = try await world.begin().opened
            let exchange = try await world.exchange()
            let token = try await world.signIn()
            world.changeSite(spoil)
            #expect(world.handoff.site.missing == [missing])
            for file in [apple, android] { #expect(try await world.answer(file).status == 404) }
            #expect(await world.outcome(apple) == "HANDOFF-2")
            #expect(await world.outcome(exchange) == "HANDOFF-1")
            #expect(await world.outcome(opened, in: alice) == "HANDOFF-1")
            #expect(await ending { _ = try await world.begin() }?.contains("CONFIG-3") == true)
            #expect(await world.outcome(use(token)) == nil)
        }
        #expect(HandoffSite().missing.count == 7)
    }

    @Test func aPlatformCanBeLeftOut() async throws {
        let world = try HandoffWorld()
        let opened = try await world.begin(.android).opened
        let exchange = try await world.exchange(.android)
        world.changeSite {
            $0.platforms = [.ios]
            $0.androidApps = []
        }
        #expect(await world.outcome(android) == "HANDOFF-2")
        #expect(await world.outcome(opened, in: alice) == "HANDOFF-8")
        #expect(await world.outcome(exchange) == "HANDOFF-25")
        #expect(try await world.outcome(world.exchange(.ios)) == nil)
    }

    @Test func filesThatAProxyChangesAreFound() async throws {
        let world = try HandoffWorld()
        func missing(_ change: (DeviceAnswer) -> DeviceAnswer) async throws -> [HandoffPrecondition] {
            try await world.handoff.missingPreconditions { url in
                let answer = try await world.answer(get(String(url.trimmingPrefix(origin))))
                return url.hasSuffix(".json") ? answer : change(answer)
            }
        }
        #expect(try await missing { $0 } == [])
        #expect(try await missing { DeviceAnswer(status: 301, headers: $0.headers, body: $0.body) } == [.appleFile])
        #expect(try await missing { DeviceAnswer(status: 200, headers: [], body: $0.body) } == [.appleFile])
        #expect(try await missing { _ in DeviceAnswer(json: [:]) } == [.appleFile])
    }

    @Test func unsafeSettingsAreRefused() {
        let changes: [(inout HandoffSettings) -> Void] = [
            { $0.sessionSeconds = 12 * 3600 + 1 }, { $0.codesPerAccount.windowSeconds = 0 },
            { $0.exchangesPerAddress.count = 0 }, { $0.auditRetentionSeconds = 0 },
            { $0.names.callbackPath = "//other.example" }, { $0.names.sessionPath = $0.names.exchangePath },
            { $0.names.clientHeader = "X: y" }, { $0.names.clientHeader = "x-app-version" },
        ]
        for change in changes { #expect(throws: ConfigurationError.self) { try HandoffWorld(change: change) } }
    }

    @Test func namesAreTheHosts() async throws {
        let world = try HandoffWorld {
            $0.names.clientHeader = "X-Shop"
            $0.names.appVersionHeader = "X-Shop-Version"
            $0.names.authorizationPath = "/a"
            $0.names.callbackPath = "/b"
            $0.names.exchangePath = "/c"
        }
        var app = try SignInClient(
            origin: origin, platform: .ios, appVersion: #require(ClientVersion("1")), names: world.settings.names)
        let url = try await app.begin(configuration: world.configuration())
        let exchange = try await app.complete(callback: world.callback(get(String(url.trimmingPrefix(origin)))))
        #expect(exchange.target == "/c" && exchange.values(ofHeader: "X-Shop") == ["ios"])
        #expect(await world.outcome(exchange) == nil)
    }
}

import NecessaryHandoff
import NecessaryTesting
import TestSupport
import Testing

struct BrowserTests {
    static let spoiled: [(String, String?, String?)] = [
        ("state", "\(stranger)&state=\(stranger)", "HANDOFF-3"), ("state", "\(stranger)&%73tate=x", "HANDOFF-3"),
        ("x", "%4", "HANDOFF-3"), ("x", "%zz", "HANDOFF-3"), ("x", String(repeating: "x", count: 4096), "HANDOFF-3"),
        ("client", nil, "HANDOFF-4"), ("client", "IOS", "HANDOFF-4"), ("app_version", nil, "HANDOFF-4"),
        ("app_version", "1..0", "HANDOFF-4"), ("app_version", "1+2+3", "HANDOFF-4"),
        ("app_version", "1.2.3.4.5", "HANDOFF-4"), ("app_version", "99999999999999999999999", "HANDOFF-4"),
        ("app_version", "1.0.0+1", nil), ("code_challenge_method", nil, "HANDOFF-5"),
        ("code_challenge_method", "plain", "HANDOFF-5"), ("code_challenge_method", "s256", "HANDOFF-5"),
        ("code_challenge", nil, "HANDOFF-6"), ("code_challenge", stranger + "=", "HANDOFF-6"),
        ("state", nil, "HANDOFF-7"), ("state", String(stranger.prefix(21)), "HANDOFF-7"),
        ("state", String(stranger.prefix(22)), nil), ("state", stranger + stranger + stranger, "HANDOFF-7"),
        ("state", stranger + "%0D%0ASet-Cookie:x", "HANDOFF-7"), ("state", stranger + "%FF", "HANDOFF-7"),
    ]

    @Test(arguments: spoiled) func aRequestIsCheckedBeforeAnyoneSignsIn(name: String, value: String?, rule: String?)
        async throws
    {
        let world = try HandoffWorld()
        #expect(try await world.outcome(world.begin().opened.with(parameter: name, value), in: nil) == rule)
    }

    @Test func onlyTheAuthorisationPathAndItsTwoMethodsAreTaken() async throws {
        let world = try HandoffWorld()
        var opened = try await world.begin().opened
        #expect(await world.outcome(get("/other" + opened.target), in: alice) == "HANDOFF-3")
        opened.method = "PUT"
        #expect(await world.outcome(opened, in: alice) == "HANDOFF-3")
        #expect(await world.handoff.answer(opened, provedBy: nil) == nil)
    }

    @Test func aRequestCannotChooseWhereTheCodeGoes() async throws {
        let world = try HandoffWorld()
        let opened = try await world.begin().opened.with(parameter: "redirect_uri", "https://other.example")
        let callback = try await world.callback(opened.with(header: "Host", "other.example"))
        #expect(callback.hasPrefix("\(origin)/native/sign-in/complete?") && !callback.contains("other.example"))
    }

    @Test func aConfirmationHoldsOnlyWhereItWasShown() async throws {
        let world = try HandoffWorld()
        let posted = try await world.form(world.begin().opened).posted()
        for foreign in ["https://other.example", "null", "https://sub.app.example.org"] {
            #expect(await world.outcome(posted.with(header: "Origin", foreign), in: alice) == "HANDOFF-11")
        }
        #expect(await world.outcome(posted.with(body: Array("decision=allow".utf8)), in: alice) == "HANDOFF-12")
        #expect(await world.outcome(posted.with(parameter: "code_challenge", stranger), in: alice) == "HANDOFF-12")
        #expect(await world.outcome(posted, in: BrowserSession(account: "alice", secret: "other")) == "HANDOFF-12")
        #expect(
            await world.outcome(posted, in: BrowserSession(account: "bob", secret: "alice's cookie")) == "HANDOFF-12")
        #expect(await world.outcome(posted, in: BrowserSession(account: "alice", secret: "")) == "misuse")
        guard case .signIn = try await world.handoff.authorize(posted, in: nil) else { throw WrongStep() }
        #expect(try await world.store.handoffs(of: "alice") == [])

        world.clock.advance(seconds: 599)
        #expect(await world.outcome(posted.with(header: "Origin", nil), in: alice) == nil)
        world.clock.advance(seconds: 1)
        #expect(await world.outcome(posted, in: alice) == "HANDOFF-13")
    }

    @Test func pagesShowNamesAsTextAndCannotBeFramed() async throws {
        let world = try HandoffWorld()
        let page = try await world.form(world.begin().opened).page(appName: "</title>", accountName: "<script>")
        #expect(page.text.contains("<strong>&#60;script&#62;</strong>") && page.text.contains("to &#60;/title&#62;?"))
        #expect(page.header("Content-Security-Policy")?.contains("frame-ancestors 'none'") == true)

        let completion = try await world.answer(
            get("/native/sign-in/complete?code=\(stranger)&state=\(stranger)\"><b>"))
        #expect(completion.status == 200 && !completion.text.contains("<a ") && !completion.text.contains(stranger))
    }

    @Test(arguments: StoreKind.all) func codesAreLimitedAcrossRestarts(kind: StoreKind) async throws {
        let limited: (inout HandoffSettings) -> Void = { $0.codesPerAccount = RateLimit(1, perSeconds: 600) }
        try await HandoffWorld.on(kind, change: limited) { first in
            _ = try await first.exchange()
            let world = try first.restarted(limited)
            world.clock.advance(seconds: 100)
            #expect(await ending { _ = try await world.exchange() } == "HANDOFF-14")
            let page = try #require(world.log.events.last?.outcome.error).handoffPage
            #expect(page.status == 429 && page.header("Retry-After") == "500" && page.text.contains("Too many"))
            #expect(try await world.audit().last == "HANDOFF-14")
            _ = try await world.exchange(in: bob)
        }
    }
}

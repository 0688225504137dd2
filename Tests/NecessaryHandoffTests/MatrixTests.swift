import NecessaryHandoff
import NecessaryTesting
import TestSupport
import Testing

/// The scenarios of a release's sign-in checklist, as far as they need no phone.
struct MatrixTests {
    @Test(arguments: StoreKind.all, PhonePlatform.allCases)
    func aFreshSignInListsOneDevice(kind: StoreKind, platform: PhonePlatform) async throws {
        try await HandoffWorld.on(kind) { world in
            var json = try await world.send(world.exchange(platform))
            #expect(json["account"] == ["name": "alice", "roles": ["north", "south"]])
            #expect(json["expiresAt"] == "2027-01-01T12:00:00Z")
            let token = try #require(json["sessionToken"]?.string)
            json["sessionToken"] = nil
            #expect(try await world.send(use(token)) == json)
            let devices = try await world.handoff.sessions(of: "alice")
            #expect(
                devices.map { "\($0.id) \($0.platform) \($0.appVersion)" } == [
                    "\(json["sessionId"]?.string ?? "") \(platform) 1.4.0+52"
                ])
            #expect(try await world.audit() == ["code_issued", "session_opened"])
        }
    }

    @Test(arguments: StoreKind.all) func aSignedInBrowserIsAskedAndGrantsNothing(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind) { world in
            var opened = try await world.begin().opened
            opened.body = try await world.form(opened).posted().body
            #expect(try await world.form(opened).platform == .ios)
            #expect(try await world.store.handoffs(of: "alice") == [])
        }
    }

    @Test(arguments: StoreKind.all) func aSignedOutBrowserSignsInAndComesBack(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind) { world in
            var (app, opened) = try await world.begin()
            guard case .signIn(let back) = try await world.handoff.authorize(opened, in: nil) else { throw WrongStep() }
            opened.target = try #require(back.redirect.header("Location"))
            let exchange = try await app.complete(callback: world.callback(opened))
            #expect(try JSONObject(parsing: exchange.body).members.map(\.name) == ["code", "codeVerifier"])
            #expect(await world.outcome(exchange) == nil)
        }
    }

    @Test(arguments: StoreKind.all) func cancellingLeavesTheAppSignedOut(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind) { world in
            var (app, opened) = try await world.begin()
            let declined = try await world.callback(opened, decision: "deny")
            #expect(failure { _ = try app.complete(callback: declined) } == "CALLBACK-11")
            #expect(!app.isPending)
            #expect(try await world.store.handoffs(of: "alice") == [])

            (app, opened) = try await world.begin()
            app.cancel()
            let late = try await world.callback(opened)
            #expect(failure { _ = try app.complete(callback: late) } == "CALLBACK-1")
        }
    }

    @Test(arguments: StoreKind.all) func aWrongStateGivesNoExchange(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind) { world in
            var app = try await world.begin().app
            let injected = try await world.callback(world.begin().opened, in: bob)
            #expect(failure { _ = try app.complete(callback: injected) } == "CALLBACK-10")
            #expect(!app.isPending)
        }
    }

    @Test(arguments: StoreKind.all) func aWrongVerifierOpensNothingAndSpoilsNothing(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind) { world in
            let exchange = try await world.exchange()
            #expect(try await world.outcome(exchange.with(member: "codeVerifier", .string(stranger))) == "HANDOFF-24")
            #expect(try await world.sessionCount() == 0)
            let entry = try await world.handoff.audit(of: "alice").first
            #expect(entry?.reference == world.log.events.last?.outcome.error?.reference)
            #expect(await world.outcome(exchange) == nil)
            #expect(try await world.audit() == ["code_issued", "HANDOFF-24", "session_opened"])
        }
    }

    @Test(arguments: StoreKind.all) func aWrongPlatformOrVersionIsRefused(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind) { world in
            let exchange = try await world.exchange()
            #expect(await world.outcome(exchange.with(header: "X-Client", "android")) == "HANDOFF-22")
            for version in ["1.4.0+53", "1.4.0", "1.4+52"] {
                #expect(await world.outcome(exchange.with(header: "X-App-Version", version)) == "HANDOFF-23")
            }
            #expect(try await world.sessionCount() == 0)
        }
    }

    @Test(arguments: StoreKind.all) func aCodeServesOnce(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind) { world in
            let exchange = try await world.exchange()
            let token = try await world.token(exchange)
            #expect(await world.outcome(exchange) == "HANDOFF-21")
            #expect(try await world.sessionCount() == 1)
            #expect(await world.outcome(use(token)) == nil)
        }
    }

    @Test(arguments: StoreKind.all, [119, 120, 121])
    func aCodeLastsTwoMinutes(kind: StoreKind, age: Int) async throws {
        try await HandoffWorld.on(kind) { world in
            let exchange = try await world.exchange()
            world.clock.advance(seconds: age)
            #expect(await world.outcome(exchange) == (age < 120 ? nil : "HANDOFF-20"))
        }
    }

    @Test(arguments: StoreKind.all) func anAppThatWasKilledStartsAgain(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind) { world in
            let callback = try await world.callback(world.begin().opened)
            var restarted = try SignInClient(
                origin: origin, platform: .ios, appVersion: #require(ClientVersion("1.4.0+52")))
            #expect(failure { _ = try restarted.complete(callback: callback) } == "CALLBACK-1")
            _ = try await world.signIn()
            #expect(try await world.sessionCount() == 1)
        }
    }

    @Test(arguments: StoreKind.all) func sixtyFourExchangesAtOnceGiveOneSession(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind) { world in
            let exchange = try await world.exchange()
            // All 64 have read the unused code before any may claim it.
            let gated = try AppHandoff(
                keys: world.keys, store: world.store, accounts: GatedPeople(gate: Barrier(64)),
                site: world.handoff.site,
                settings: world.settings)
            let endings = await race { _ in try world.read(#require(await gated.answer(exchange, provedBy: nil))) }
            #expect(endings == ["accepted": 1, "HANDOFF-21": 63])
            #expect(try await world.sessionCount() == 1)
        }
    }

    @Test(arguments: StoreKind.all) func anExchangeThatWasLostOfflineIsStartedAfresh(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind) { world in
            var (app, opened) = try await world.begin()
            let callback = try await world.callback(opened)
            #expect(
                callback.wholeMatch(
                    of: /https:\/\/app.example.org\/native\/sign-in\/complete\?code=[\w-]{43}&state=[\w-]{43}/) != nil)
            let unsent = try app.complete(callback: callback)
            #expect(try await world.outcome(use(unsent.member("code"))) == "HANDOFF-27")
            #expect(failure { _ = try app.complete(callback: callback) } == "CALLBACK-1")
            _ = try await world.signIn()
            #expect(try await world.sessionCount() == 1)
        }
    }

    @Test(arguments: StoreKind.all) func signingOutEndsThatSessionAlone(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind) { world in
            let phone = try await world.signIn()
            let tablet = try await world.signIn(.android)
            #expect(try await world.send(use(phone, method: "DELETE")) == ["revoked": true])
            #expect(await world.outcome(use(phone)) == "HANDOFF-29")
            #expect(await world.outcome(use(tablet)) == nil)
            #expect(try await world.handoff.sessions(of: "alice").map(\.platform) == [.android])
            #expect(try await world.audit().last == "signed_out")
        }
    }

    @Test(arguments: StoreKind.all) func revokingADeviceOnTheWebSignsItOut(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind) { world in
            let token = try await world.signIn()
            let id = try #require(try await world.handoff.sessions(of: "alice").first?.id)
            #expect(try await world.handoff.revoke(.session(id, of: "bob")) == 0)
            #expect(try await world.handoff.revoke(.session(id, of: "alice")) == 1)
            #expect(await world.outcome(use(token)) == "HANDOFF-29")
            #expect(try await world.answer(use(token)).status == 401)
            #expect(try await world.audit().last == "revoked")
        }
    }

    @Test(arguments: StoreKind.all, [HandoffAccountState.disabled, .unverified])
    func anAccountThatIsNotActiveLosesOldAndNewAccess(kind: StoreKind, state: HandoffAccountState) async throws {
        try await HandoffWorld.on(kind) { world in
            let token = try await world.signIn()
            let exchange = try await world.exchange()
            let opened = try await world.begin().opened
            let posted = try await world.form(opened).posted()
            world.people.set("alice", state)
            #expect(await world.outcome(use(token)) == "HANDOFF-32")
            #expect(await world.outcome(exchange) == "HANDOFF-26")
            #expect(await world.outcome(opened, in: alice) == "HANDOFF-10")
            #expect(await world.outcome(posted, in: alice) == "HANDOFF-10")
            #expect(await world.outcome(use(token, method: "DELETE")) == nil)
            #expect(try await world.audit().suffix(4) == ["HANDOFF-26", "HANDOFF-10", "HANDOFF-10", "signed_out"])
        }
    }

    @Test(arguments: StoreKind.all) func aRoleThatIsRemovedIsGoneAtTheNextUse(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind) { world in
            let token = try await world.signIn()
            world.people.set("alice", .active(summary: ["roles": ["north"]]))
            #expect(try await world.send(use(token))["account"] == ["roles": ["north"]])
        }
    }

    @Test(arguments: StoreKind.all) func anUnverifiedLinkShowsASafePage(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind) { world in
            var (app, opened) = try await world.begin()
            let callback = try await world.callback(opened)
            opened.target = String(callback.trimmingPrefix(origin))
            let page = try await world.answer(opened)
            #expect(page.header("Referrer-Policy") == "no-referrer" && page.header("Cache-Control") == "no-store")
            let link = try #require(page.text.firstMatch(of: /<a href="(.*?)">/)).1.replacing("&#38;", with: "&")
            let exchange = try app.complete(callback: String(link))
            #expect(try !page.text.replacing(/<.*?>/, with: "").contains(exchange.member("code")))
            #expect(await world.outcome(exchange) == nil)
            #expect(try await world.answer(opened).text == page.text)
        }
    }
}

private struct GatedPeople: HandoffAccounts {
    let gate: Barrier

    func state(of account: AccountID) async -> HandoffAccountState {
        await gate.arrive()
        return .active(summary: [:])
    }
}

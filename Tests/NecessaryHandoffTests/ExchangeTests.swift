import NecessaryHandoff
import NecessaryTesting
import TestSupport
import Testing

struct ExchangeTests {
    @Test(arguments: StoreKind.all) func theExampleOfRFC7636(kind: StoreKind) async throws {
        let octets: [UInt8] = [
            116, 24, 223, 180, 151, 153, 224, 37, 79, 250, 96, 125, 216, 173, 187, 186, 22, 212, 37, 77, 105, 214, 191,
            240, 91, 88, 5, 88, 83, 132, 141, 121,
        ]
        try await HandoffWorld.on(kind) { world in
            var attempt = try await world.begin(random: ScriptedRandom([#require(Bytes32(octets))]))
            #expect(attempt.opened.target.contains("&code_challenge=E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM&"))
            let callback = try await world.callback(attempt.opened)
            let exchange = try attempt.app.complete(callback: callback)
            #expect(try exchange.member("codeVerifier") == "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk")
            let plain = try exchange.with(member: "codeVerifier", "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM")
            #expect(await world.outcome(plain) == "HANDOFF-24")
            #expect(await world.outcome(exchange) == nil)
        }
    }

    @Test func randomnessIsDrawnInTheSpecifiedOrder() async throws {
        let draws = try ["code", "id", "token"].map { try Bytes32(sha256Of: $0) }
        let world = try HandoffWorld { $0.random = ScriptedRandom(draws) }
        let exchange = try await world.exchange()
        let json = try await world.send(exchange)
        #expect(try exchange.member("code") == draws[0].base64URL)
        #expect(try json["sessionId"]?.string == HandoffID(random: ScriptedRandom([draws[1]])).description)
        #expect(json["sessionToken"]?.string == "handoff_" + draws[2].base64URL)
    }

    @Test func everyRefusedGrantLooksTheSame() async throws {
        let world = try HandoffWorld()
        let expired = try await world.exchange()
        world.clock.advance(seconds: 120)
        let used = try await world.exchange()
        let good = try await world.exchange()
        let disabled = try await world.exchange(in: bob)
        try await world.send(used)
        world.people.set("bob", .disabled)
        var repeated = good
        repeated.headers.append(("x-client", "ios"))
        let cases: [(DeviceRequest, Int)] = try [
            (good.with(header: "X-Client", nil), 18), (repeated, 18), (good.with(header: "X-App-Version", "one"), 18),
            (good.with(body: []), 18), (good.with(body: [0xFF]), 18), (good.with(member: "code", 1), 18),
            (good.with(member: "code", "short"), 18), (good.with(member: "codeVerifier", nil), 18),
            (good.with(member: "codeVerifier", .string(String(stranger.dropLast()))), 18),
            (good.with(member: "codeVerifier", .string(stranger + "+")), 18),
            (good.with(member: "code", .string(stranger)), 19), (expired, 20), (used, 21),
            (good.with(header: "X-Client", "android"), 22), (good.with(header: "X-App-Version", "2"), 23),
            (good.with(member: "codeVerifier", .string(stranger)), 24), (disabled, 26),
        ]
        var seen: Set<String> = []
        for (request, rule) in cases {
            let answer = try await world.answer(request)
            #expect(await ending { try world.read(answer) } == "HANDOFF-\(rule)")
            seen.insert("\(answer.status) \(answer.headers) \(answer.text.replacing(/[0-9a-f]{16}/, with: ""))")
        }
        #expect(seen.count == 1 && seen.allSatisfy { $0.hasPrefix("400") && $0.contains("\"invalid_grant\"") })
    }

    @Test func aBodyIsFourKiBAtMost() async throws {
        let world = try HandoffWorld()
        let exchange = try await world.exchange()
        let full = exchange.body + repeatElement(0x20, count: 4096 - exchange.body.count)
        #expect(await world.outcome(exchange.with(body: full + [0x20])) == "HANDOFF-16")
        #expect(await world.outcome(exchange.with(body: full)) == nil)
    }

    @Test(arguments: StoreKind.all) func exchangesAreLimitedByAddress(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind, change: { $0.exchangesPerAddress = RateLimit(1, perSeconds: 60) }) { world in
            var exchange = try await world.exchange()
            exchange.clientAddress = "192.0.2.1"
            #expect(await world.outcome(exchange.with(body: [])) == "HANDOFF-18")
            #expect(await world.outcome(exchange) == "HANDOFF-15")
            let answer = try await world.answer(exchange)
            #expect(answer.status == 429 && answer.header("Retry-After") == "60")
            #expect(answer.text.contains("temporarily_unavailable"))
            exchange.clientAddress = "192.0.2.2"
            #expect(await world.outcome(exchange) == nil)
        }
    }

    @Test func aHostThatCannotAnswerLetsNothingPassAndSpendsNothing() async throws {
        let world = try HandoffWorld()
        let token = try await world.signIn()
        let exchange = try await world.exchange()
        world.people.states.withLock { $0["alice"] = .failure(WrongStep()) }
        #expect(await world.outcome(exchange) == "dependency_failed")
        #expect(await world.outcome(use(token)) == "dependency_failed")
        world.people.states.withLock { $0["alice"] = .failure(Refusal(.accountSessionUnknown)) }
        #expect(await world.outcome(exchange) == "misuse")
        world.people.set("alice", nil)
        #expect(await world.outcome(exchange) == nil)
    }

    @Test func aSlowHostDoesNotLengthenACodesLife() async throws {
        struct SlowPeople: HandoffAccounts {
            let clock: ManualClock

            func state(of account: AccountID) -> HandoffAccountState {
                clock.advance(seconds: 120)
                return .active(summary: [:])
            }
        }
        let world = try HandoffWorld()
        let slow = try AppHandoff(
            keys: world.keys, store: world.store, accounts: SlowPeople(clock: world.clock), site: world.handoff.site,
            settings: world.settings)
        let answer = try #require(try await slow.answer(world.exchange(), provedBy: nil))
        #expect(await ending { try world.read(answer) } == "HANDOFF-20")
    }

    @Test func aUsedCodeCannotFloodTheAudit() async throws {
        let world = try HandoffWorld()
        let exchange = try await world.exchange()
        for _ in 0..<110 { _ = try await world.answer(exchange) }
        #expect(try await world.audit().count { $0 == "HANDOFF-21" } == 100)
        #expect(world.log.events.count { $0.outcome.error != nil } == 109)
    }

    @Test(arguments: StoreKind.all) func noSecretIsStoredOrPrinted(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind) { world in
            var attempt = try await world.begin()
            let pending = attempt.app
            let form = try await world.form(attempt.opened)
            let step = try await world.handoff.authorize(form.posted(), in: alice)
            guard case .finish(let target) = step else { throw WrongStep() }
            let callback = target.text
            let exchange = try attempt.app.complete(callback: callback)
            let token = try await world.token(exchange)
            #expect(await world.outcome(exchange) == "HANDOFF-21")

            let things: [Any] = try await [
                pending, form, step, alice, exchange, world.log.events, world.store.handoffs(of: "alice"),
                world.handoff.audit(of: "alice"), world.handoff.signedInApp(of: use(token), provedBy: nil),
            ]
            var printed = "\(things)"
            dump(things, to: &printed)
            let secrets = try [exchange.member("code"), exchange.member("codeVerifier"), token, callback].map {
                String($0.suffix(43))
            }
            for secret in secrets + secrets.compactMap({ Bytes32(base64URL: $0)?.hex }) + [
                form.token, "cookie", "north",
            ] {
                #expect(!printed.contains(secret))
            }
        }
    }
}

import NecessaryHandoff
import NecessaryTesting
import TestSupport
import Testing

struct BindingTests {
    let read = AppRequest("/api/client/v1/session", method: "GET")
    let signOut = AppRequest("/api/client/v1/session", method: "DELETE")
    let payout = AppRequest("/payouts", json: ["amount": 5])

    func phone(in world: HandoffWorld, _ platform: PhonePlatform = .ios) async throws -> SimulatedPhone {
        var phone = try SimulatedPhone(platform, clock: world.clock) { try await world.answer($0) }
        try await phone.start()
        return phone
    }

    func proved(_ exchange: DeviceRequest, by phone: SimulatedPhone) throws -> DeviceRequest {
        var proved = try phone.proved(
            AppRequest(exchange.target, body: exchange.body), token: #require(phone.installationToken))
        for (name, value) in exchange.headers { proved.setHeader(name, to: value) }
        return proved
    }

    func verify(_ request: DeviceRequest, in world: HandoffWorld) async -> String? {
        await ending { _ = try await world.verifier.verify(request, requiring: []) }
    }

    @Test(arguments: StoreKind.all) func aBoundSessionIsAnAccountSession(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind, change: { $0.binding = .required }) { world in
            var phone = try await phone(in: world)
            let token = try await world.token(proved(world.exchange(), by: phone))
            #expect(try await world.handoff.sessions(of: "alice").map(\.installation) == [phone.identity])
            #expect(try await world.store.installation(phone.installationID, linkedTo: "alice")?.link != nil)
            #expect(try await world.send(phone.proved(read, token: token))["bound"] == true)

            try await phone.setPIN("246810", token: token)
            let report = try await phone.scan(token: token, approving: payout).reportID
            let request = try await phone.sign(payout, token: token, report: report, pin: "246810")
            #expect(try await world.verifier.verify(request, requiring: [.scan, .appPIN]).account == "alice")

            world.people.set("alice", .disabled)
            #expect(try await verify(phone.proved(payout, token: token), in: world) == "HANDOFF-32")
            world.people.set("alice", nil)
            try await world.send(phone.proved(signOut, token: token))
            #expect(try await verify(phone.proved(payout, token: token), in: world) == "HANDOFF-29")
        }
    }

    @Test(arguments: StoreKind.all, [SessionBinding.required, .optional])
    func aCopiedTokenIsUseless(kind: StoreKind, binding: SessionBinding) async throws {
        try await HandoffWorld.on(kind, change: { $0.binding = binding }) { world in
            let owner = try await phone(in: world)
            var thief = try await phone(in: world)
            thief.installationID = owner.installationID
            let token = try await world.token(proved(world.exchange(), by: owner))
            let forged = RefusalReason.proofSignatureInvalid.id
            for call in [read, signOut] {
                #expect(await world.outcome(use(token, method: call.method)) == RefusalReason.proofMissing.id)
                #expect(try await world.outcome(thief.proved(call, token: token)) == forged)
            }
            #expect(try await verify(thief.proved(payout, token: token), in: world) == forged)
            #expect(try await world.outcome(owner.proved(read, token: token)) == nil)
        }
    }

    @Test func leavingAProofOutSelectsNoWeakerPath() async throws {
        let lax = try HandoffWorld()
        let phone = try await phone(in: lax)
        let unbound = try await lax.signIn()
        let exchange = try await lax.exchange()
        #expect(try await verify(phone.proved(payout, token: unbound), in: lax) == "SESSION-8")
        #expect(try await lax.outcome(proved(exchange, by: phone).with(header: "Authorization", nil)) == "SESSION-1")

        let strict = try lax.restarted { $0.binding = HandoffSettings().binding }
        #expect(await strict.outcome(exchange) == "HANDOFF-17")
        #expect(await strict.outcome(use(unbound)) == "HANDOFF-30")
    }

    @Test func theInstallationIsOnTheCodesPlatform() async throws {
        let world = try HandoffWorld()
        #expect(try await world.outcome(proved(world.exchange(.ios), by: phone(in: world, .android))) == "HANDOFF-22")
    }

    @Test func withoutAVerifierNothingBoundPasses() async throws {
        let world = try HandoffWorld()
        let phone = try await phone(in: world)
        let exchange = try await proved(world.exchange(), by: phone)
        #expect(await world.handoff.answer(exchange, provedBy: nil)?.status == 503)
        let request = try await phone.proved(read, token: world.token(exchange))
        #expect(await ending { _ = try await world.handoff.signedInApp(of: request, provedBy: nil) } == "misuse")
    }

    @Test func theHostsOwnSessionsStillServe() async throws {
        let world = try HandoffWorld()
        let phone = try await phone(in: world)
        let token = try world.hostAccounts.signIn("bob", on: phone.identity)
        #expect(try await verify(phone.proved(payout, token: token), in: world) == nil)
    }
}

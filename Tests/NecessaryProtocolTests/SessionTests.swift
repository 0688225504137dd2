import NecessaryTesting
import TestSupport
import Testing

struct SessionTests {
    var world: World
    let installationToken: String

    init() async throws {
        world = try await World()
        installationToken = try #require(world.phone.installationToken)
    }

    func outcome(_ token: String, under session: ExpectedSession) async -> String? {
        await world.outcome {
            _ = try await world.verifier.proveCaller(world.phone.proved(payout, token: token), under: session)
        }
    }

    @Test(arguments: [nil, "", "Bearer", "Bearer a b", "Basic abc", "Bearer " + String(repeating: "a", count: 16384)])
    func needsOneBearerToken(header: String?) async throws {
        let request = try await world.signed().with("Authorization", header)
        #expect(await world.outcome(verifying: request) == RefusalReason.bearerTokenMissing.id)
    }

    @Test func takesHeadersInAnyCase() async throws {
        var request = try await world.signed().with("Authorization", "bearer  \(world.token)")
        request.headers = request.headers.map { ($0.name.uppercased(), $0.value) }
        #expect(await world.outcome(verifying: request) == nil)
    }

    @Test func eachKindOfSessionServesItsOwnCalls() async throws {
        #expect(
            await world.outcome(verifying: try await world.signed(token: installationToken))
                == RefusalReason.accountSessionNeeded.id)
        #expect(await outcome(world.token, under: .installationSession) == RefusalReason.installationSessionNeeded.id)
        #expect(await outcome(installationToken, under: .installationSession) == nil)
        #expect(await outcome(installationToken, under: .anySession) == nil)
        #expect(await outcome(world.token, under: .anySession) == nil)
        #expect(await outcome("unknown", under: .anySession) == RefusalReason.accountSessionUnknown.id)
        #expect(
            await outcome(installationToken.forged, under: .anySession) == RefusalReason.installationTokenNotIssued.id)
    }

    @Test func aKeyChallengeIsNoSession() async throws {
        let challenge = try await world.verifier.keyChallenge(for: world.phone.installationID, from: nil)
        #expect(
            await outcome("nis~" + challenge.payload, under: .anySession) == RefusalReason.installationTokenNotIssued.id
        )
    }

    @Test(arguments: [(599, nil), (600, RefusalReason.installationSessionExpired.id)])
    func theInstallationSessionLastsTenMinutes(age: Int, expected: String?) async {
        world.clock.advance(seconds: age)
        #expect(await outcome(installationToken, under: .installationSession) == expected)
    }

    @Test func aSessionUnderARetiredKeyIsProvedAgain() async throws {
        let peer = try world.peer(keys: .generate())
        var phone = world.phone
        phone.transport = peer.transport
        #expect(try await phone.scan().next == .allow)
        #expect(peer.log.events.compactMap { ($0.outcome.error as? Refusal)?.reason } == [.installationTokenKeyUnknown])
    }

    @Test func aNamedTokenIsBoundLikeABearerToken() async throws {
        let identity = world.phone.identity
        #expect(await outcome("refresh-1", under: .token("refresh-1", of: identity)) == nil)
        #expect(
            await outcome("refresh-1", under: .token("refresh-2", of: identity)) == RefusalReason.proofTokenMismatch.id)
    }

    @Test func aSessionWithoutAnInstallationNeverPasses() async throws {
        let legacy = try world.server.accounts.signIn("alice", on: nil)
        #expect(
            await world.outcome(verifying: try await world.signed(token: legacy))
                == RefusalReason.accountSessionUnbound.id)
    }

    @Test func aSessionIsWorthlessToWhoeverLaterTakesItsID() async throws {
        try await world.verifier.erase(world.phone.identity)
        #expect(await world.outcome(verifying: try await world.signed()) == RefusalReason.installationUnknown.id)
        var squatter = try world.server.newPhone()
        squatter.installationID = world.phone.installationID
        try await squatter.start()
        let request = try squatter.proved(payout, token: world.token)
        #expect(await world.outcome(verifying: request) == RefusalReason.installationReplaced.id)
    }

    @Test mutating func aKeyThatIsRegisteredAnewMustBeProvedAnew() async throws {
        try await world.verifier.erase(world.phone.identity)
        try await world.phone.register()
        #expect(await outcome(installationToken, under: .anySession) == RefusalReason.installationSessionUnproved.id)
        #expect(try await world.phone.scan().next == .allow)
    }

    @Test(arguments: ["", "a\u{0}b", String(repeating: "é", count: 128)])
    func anAccountIDThatNoStoreCouldKeepIsTheHostsFault(id: String) async throws {
        #expect(await world.outcome(verifying: try await world.signed(token: world.signIn(AccountID(id)))) == "misuse")
    }

    @Test func signingInLinksTheAccount() async throws {
        let request = try world.phone.proved(AppRequest("/sign-in", body: [1]), token: installationToken)
        let caller = try await world.verifier.proveCaller(request, under: .installationSession)
        #expect(caller.installation == world.phone.identity && caller.accountSession == nil && caller.body == [1])
        try await world.verifier.link("bob", to: caller)
        #expect(try await world.verifier.installations(of: "bob").map(\.identity) == [world.phone.identity])
    }

    @Test func theHostsOwnRefusalReachesThePhoneAndItsOtherErrorsDoNot() async throws {
        struct Accounts: AccountDirectory {
            func session(forBearerToken token: String) throws -> AccountSession? {
                guard token == "old" else { throw Outage() }
                throw Refusal(RefusalReason("BANK-1", .expiredToken, next: .signIn, "the session ended"))
            }

            func reauthenticates(_ session: AccountSession, with credentials: Reauthentication) -> Bool { false }
        }
        let verifier = try DeviceVerifier(
            keys: .generate(), store: world.store, accounts: Accounts(), scans: .judgementOnly())
        var phone = world.phone
        phone.transport = { try #require(await verifier.answer($0)) }
        let expired = await #expect(throws: ErrorAnswer.self) { try await phone.scan(token: "old") }
        #expect(expired?.description == "401 expired_token" && expired?.next == .signIn)
        #expect(
            await #expect(throws: ErrorAnswer.self) { try await phone.scan(token: "new") }?.description
                == "503 unavailable")
    }
}

import NecessaryTesting
import TestSupport
import Testing

struct PINTests {
    static let newPINs: [Row] =
        [
            Row(.newPIN, "password", "wrong", .reauthenticationFailed),
            Row(.newPIN, "password", 7, .reauthenticationFailed),
            Row(.newPIN, "pin", 482_915, .memberMalformed),
            Row(
                "the password first",
                Spoil.member("pin", of: .newPIN, to: "1").and(.member("password", of: .newPIN, to: nil)),
                .reauthenticationFailed),
        ]
        + ["48291", "4829150", "48291x", "-48291", "٤٨٢", "４８２９１５", ""].map {
            Row(.newPIN, "pin", .string($0), .newPINMalformed)
        }

    @Test(arguments: newPINs) func aSpoiledNewPINIsNotSet(row: Row) async throws {
        let world = try await World()
        #expect(
            await world.outcome { try await world.phone.setPIN(rightPIN, token: world.token, spoiling: row.spoil) }
                == row.expected)
        #expect(await world.outcome(entering: rightPIN) == RefusalReason.pinNotSet.id)
    }

    func worldWithPIN(configure: (inout VerifierSettings) -> Void = { _ in }) async throws -> World {
        let world = try await World(configure: configure)
        try await world.phone.setPIN(rightPIN, token: world.token)
        return world
    }

    @Test(arguments: [
        "request", "request.method", "request.path", "request.query", "request.body_sha256", "request.nonce", "pin",
    ])
    func anIncompleteEntryCountsNothing(member: String) async throws {
        let world = try await worldWithPIN()
        let spoil = Spoil.member(member, of: .pinEntry, to: nil)
        #expect(
            await world.outcome { _ = try await world.signed(pin: wrongPIN, spoiling: spoil) }
                == RefusalReason.memberMalformed.id)
        #expect(try await world.verifier.pin(of: "alice")?.wrongTries == 0)
    }

    @Test func aStrangerWithTheTokenCountsNothing() async throws {
        let world = try await worldWithPIN()
        let spoil = Spoil.signer(of: .requestProof, try SimulatedKey())
        #expect(
            await world.outcome { _ = try await world.signed(pin: wrongPIN, spoiling: spoil) }
                == RefusalReason.proofSignatureInvalid.id)
        #expect(try await world.verifier.pin(of: "alice")?.wrongTries == 0)
    }

    @Test func theFifthWrongPINInARowLocksUntilANewOneIsSet() async throws {
        let world = try await worldWithPIN()
        for _ in 0..<4 { #expect(await world.outcome(entering: wrongPIN) == RefusalReason.pinWrong.id) }
        #expect(await world.outcome(entering: rightPIN) == nil)
        for pin in [wrongPIN, "", "48291", rightPIN + "\u{0}"] {
            #expect(await world.outcome(entering: pin) == RefusalReason.pinWrong.id)
        }
        #expect(await world.outcome(entering: wrongPIN) == RefusalReason.pinWrongAndLocked.id)
        world.clock.advance(seconds: 1_000_000)
        #expect(await world.outcome(entering: rightPIN) == RefusalReason.pinLocked.id)
        #expect(try await world.verifier.pin(of: "alice")?.isLocked == true)

        try await world.phone.setPIN("730264", token: world.token)
        #expect(await world.outcome(entering: rightPIN) == RefusalReason.pinWrong.id)
        #expect(await world.outcome(entering: "730264") == nil)
    }

    @Test(arguments: [(5, false), (0, true), (Int.max, false)])
    func theCounterAndTheFlagEachLock(wrongTries: Int, isLocked: Bool) async throws {
        let world = try await worldWithPIN()
        var pin = try #require(world.store.pin(of: "alice"))
        pin.wrongTries = wrongTries
        pin.isLocked = isLocked
        try world.store.setPIN(pin)
        #expect(await world.outcome(entering: rightPIN) == RefusalReason.pinLocked.id)
    }

    @Test func aVerifierServesOnlyItsAccountAndItsKeyring() async throws {
        let world = try await worldWithPIN()
        var copied = try #require(world.store.pin(of: "alice"))
        copied.account = "bob"
        try world.store.setPIN(copied)
        #expect(await world.outcome(entering: rightPIN, token: try world.signIn("bob")) == RefusalReason.pinWrong.id)

        var phone = world.phone
        let peer = try world.peer(keys: .generate())
        phone.transport = peer.transport
        #expect(
            await ending(in: peer.log) { _ = try await phone.sign(payout, token: world.token, pin: rightPIN) }
                == "key_missing")
        #expect(world.store.pin(of: "alice").map { $0.wrongTries + $0.claims.count } == 0)
    }

    @Test func aVerifierOfALaterFormatIsNoVerdict() async throws {
        let world = try await worldWithPIN()
        var pin = try #require(world.store.pin(of: "alice"))
        pin.verifier.format = 2
        try world.store.setPIN(pin)
        #expect(await world.outcome(entering: rightPIN) == "pin_hash_unavailable")
    }

    @Test func theLengthIsASetting() async throws {
        let world = try await World { $0.pin.digits = 4 }
        #expect(
            await world.outcome { try await world.phone.setPIN(rightPIN, token: world.token) }
                == RefusalReason.newPINMalformed.id)
        try await world.phone.setPIN("0000", token: world.token)
        #expect(await world.outcome(entering: "0000") == nil)
    }

    @Test func aProofUnlocksOneRequestOnce() async throws {
        let world = try await worldWithPIN()
        let request = try await world.signed(pin: rightPIN)
        let proof = request[header: "X-App-PIN-Proof"]
        let rows: [(String?, RefusalReason)] = [
            (nil, .pinProofMissing), (proof.forged, .pinProofNotIssued), (proof, .pinProofForAnotherRequest),
        ]
        for (header, reason) in rows {
            #expect(
                await world.outcome(verifying: try await world.signed().with("X-App-PIN-Proof", header), [.appPIN])
                    == reason.id)
        }
        #expect(try await world.verifier.verify(request, requiring: [.appPIN]).approvals.hasPIN)
        #expect(await world.outcome(verifying: request, [.appPIN]) == RefusalReason.proofReplayed.id)
    }

    @Test(
        arguments: [("method", "PUT"), ("path", "/payees"), ("query", ""), ("body_sha256", otherDigest)]
            as [(String, JSONValue)])
    func aProofNamesEveryPartOfItsRequest(member: String, value: JSONValue) async throws {
        let world = try await worldWithPIN()
        let request = try await world.signed(
            pin: rightPIN, spoiling: .member("request.\(member)", of: .pinEntry, to: value))
        #expect(await world.outcome(verifying: request, [.appPIN]) == RefusalReason.pinProofForAnotherRequest.id)
    }

    func proof(in world: World) async throws -> String? {
        let call = try world.phone.provePINCall(rightPIN, unlocking: payout, nonce: .zero, token: world.token)
        return try await world.phone.send(call)["app_pin_proof"]?.string
    }

    @Test func aProofServesOnlyItsSessionAndKeyring() async throws {
        let world = try await worldWithPIN()
        let proof = try await proof(in: world)
        let request = try world.phone.proved(payout, token: world.signIn("alice"), nonce: .zero).with(
            "X-App-PIN-Proof", proof)
        #expect(await world.outcome(verifying: request, [.appPIN]) == RefusalReason.pinProofForAnotherSession.id)
        let peer = try world.peer(keys: .generate())
        let own = try await world.signed(pin: rightPIN)
        #expect(
            await ending { _ = try await peer.verifier.verify(own, requiring: [.appPIN]) }
                == RefusalReason.pinProofKeyUnknown.id)
    }

    @Test(arguments: [(119, nil), (120, RefusalReason.pinProofExpired.id)])
    func aProofLastsTwoMinutes(age: Int, expected: String?) async throws {
        let world = try await worldWithPIN()
        let proof = try await proof(in: world)
        world.clock.advance(seconds: age)
        let request = try world.phone.proved(payout, token: world.token, nonce: .zero).with("X-App-PIN-Proof", proof)
        #expect(await world.outcome(verifying: request, [.appPIN]) == expected)
    }

    @Test(arguments: [true, false]) func aProofEndsWithItsPIN(isErased: Bool) async throws {
        let world = try await worldWithPIN()
        let request = try await world.signed(pin: rightPIN)
        if isErased { try await world.verifier.erase(account: "alice") }
        try await world.phone.setPIN(rightPIN, token: world.token)
        #expect(await world.outcome(verifying: request, [.appPIN]) == RefusalReason.pinProofOutdated.id)
    }
}

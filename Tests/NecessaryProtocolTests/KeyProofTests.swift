import NecessaryTesting
import TestSupport
import Testing

struct KeyProofTests {
    var world: World
    let challenge: JSONObject

    init() async throws {
        world = try await World()
        challenge = try await world.phone.send(world.phone.keyChallengeCall())
    }

    func outcome(answering challenge: JSONObject? = nil, _ spoil: Spoil = .nothing) async throws -> String? {
        await world.outcome(sending: try world.phone.keyAnswerCall(to: challenge ?? self.challenge, spoiling: spoil))
    }

    static let rows: [Row] = [
        Row(.keyAnswer, "installation_id", otherID, .installationUnknown),
        Row(.keyAnswer, "challenge_id", otherID, .keyChallengeIDMismatch),
        Row(.keyAnswer, "challenge_id", nil, .memberMalformed),
        Row(.keyAnswer, "payload", "e30", .keyChallengeNotIssued),
        Row(.keyAnswer, "payload", "", .keyChallengeNotIssued),
        Row(.keyAnswer, "signature", "MEUCIQ", .keyAnswerSignatureInvalid),
        Row(.keyAnswer, "signature", "not base64url", .keyAnswerSignatureInvalid),
        Row(.keyAnswer, "signature", [], .memberMalformed),
    ]

    @Test(arguments: rows) func aSpoiledAnswerUsesNothingUp(row: Row) async throws {
        #expect(try await outcome(row.spoil) == row.expected)
        #expect(try await outcome() == nil)
    }

    @Test func anotherKeyCannotAnswer() async throws {
        #expect(
            try await outcome(.signer(of: .keyAnswer, SimulatedKey())) == RefusalReason.keyAnswerSignatureInvalid.id)
        #expect(try await outcome() == nil)
    }

    @Test func aChallengeIsForOneInstallationAndOnePurpose() async throws {
        let stranger = try await world.server.startedPhone()
        #expect(
            await world.outcome(sending: try stranger.keyAnswerCall(to: challenge))
                == RefusalReason.keyChallengeForAnotherInstallation.id)
        for payload in [
            try #require(challenge["payload"]?.string).forged,
            String(try #require(world.phone.installationToken).dropFirst(4)),
        ] {
            var other = challenge
            other["payload"] = .string(payload)
            #expect(try await outcome(answering: other) == RefusalReason.keyChallengeNotIssued.id)
        }
    }

    @Test func aChallengeOfAnotherKeyringIsAskedForAgain() async throws {
        let peer = try world.peer(keys: .generate())
        let foreign = try await peer.verifier.keyChallenge(for: world.phone.installationID, from: nil).json
        #expect(try await outcome(answering: foreign) == RefusalReason.keyChallengeKeyUnknown.id)
    }

    @Test func askingStoresNoChallenge() async throws {
        let calls = Locked<[String]>([])
        world.spy.hook(before: { call in calls.withLock { $0.append(call) } })
        try await world.phone.send(world.phone.keyChallengeCall())
        #expect(calls.withLock { $0 } == ["raise(_:ifBelow:at:)", "installation(_:linkedTo:)"])
        #expect(challenge["expires_at"] == "2027-01-01T00:02:00Z")
        let unknown = world.phone.keyChallengeCall(
            spoiling: .member("installation_id", of: .keyChallengeRequest, to: otherID))
        #expect(await world.outcome(sending: unknown) == RefusalReason.installationUnknown.id)
    }

    @Test(arguments: [(119, nil), (120, RefusalReason.keyChallengeExpired.id)])
    func lastsTwoMinutes(age: Int, expected: String?) async throws {
        world.clock.advance(seconds: age)
        #expect(try await outcome() == expected)
    }

    @Test func servesOnceEvenUnderAFreshSignatureAndAfterASweep() async throws {
        #expect(try await outcome() == nil)
        world.clock.advance(seconds: 119)
        try await world.verifier.sweep()
        #expect(try await outcome() == RefusalReason.keyChallengeUsed.id)
    }

    @Test func sixtyFourAnswersAtOnceHaveOneWinner() async throws {
        let phone = world.phone
        let answer = try world.phone.keyAnswerCall(to: challenge)
        world.spy.holdAll(64, at: "spend(_:)")
        let endings = await race(in: world.server.log) { _ in try await phone.send(answer) }
        #expect(endings == ["accepted": 1, RefusalReason.keyChallengeUsed.id: 63])
    }
}

import NecessaryTesting
import TestSupport
import Testing

struct RateLimitTests {
    let wrongPassword: JSONObject = ["password": "wrong"]

    func failStepUp(_ world: World, token: String? = nil) async throws -> String? {
        let request = try await world.signed(
            token: token, stepUp: true, spoiling: .member("nonce", of: .stepUpProof, to: otherNonce))
        return await world.outcome(verifying: request, [.stepUp(.anyFactor)])
    }

    @Test func eachLimitRefusesTheCallAfterItsLastUntilItsWindowEnds() async throws {
        typealias Step = (World) async throws -> String?
        let wrongCredentials: Step = { world in
            await world.outcome {
                try await world.phone.setPIN(rightPIN, token: world.token, credentials: wrongPassword)
            }
        }
        let rows: [(WritableKeyPath<RateLimits, RateLimit>, RefusalReason, Step)] = [
            (
                \.registrationsPerAddress, .tooManyRegistrations,
                { await $0.outcome(sending: $0.phone.registrationCall()) }
            ),
            (
                \.newInstallationsPerAddress, .tooManyNewInstallations,
                { await $0.outcome(sending: try $0.server.newPhone().registrationCall()) }
            ),
            (
                \.keyChallengesPerAddress, .tooManyKeyChallenges,
                { await $0.outcome(sending: $0.phone.keyChallengeCall()) }
            ),
            (
                \.keyAnswersPerAddress, .tooManyKeyAnswers,
                {
                    await $0.outcome(
                        sending: try $0.phone.keyAnswerCall(to: $0.phone.send($0.phone.keyChallengeCall())))
                }
            ),
            (
                \.scansPerInstallation, .tooManyScans,
                { await $0.outcome(sending: try $0.phone.scanCall(token: $0.token)) }
            ),
            (\.failedStepUpsPerAccount, .tooManyFailedStepUpsOfAccount, { try await failStepUp($0) }),
            (\.failedStepUpsPerInstallation, .tooManyFailedStepUpsOnInstallation, { try await failStepUp($0) }),
            (\.wrongCredentialsPerAccount, .tooManyWrongCredentialsOfAccount, wrongCredentials),
            (\.wrongCredentialsPerInstallation, .tooManyWrongCredentialsOnInstallation, wrongCredentials),
            (
                \.pinChangesPerAccount, .tooManyPINChanges,
                { await $0.outcome(sending: try $0.phone.setPINCall(rightPIN, token: $0.token)) }
            ),
        ]
        for (limit, reason, step) in rows {
            let world = try await World { $0.rateLimits[keyPath: limit] = RateLimit(2, perSeconds: 100) }
            world.clock.advance(seconds: 100)
            let usual = try await step(world)
            #expect(usual != reason.id)
            #expect(try await step(world) == usual)
            #expect(try await step(world) == reason.id)
            world.clock.advance(seconds: 99)
            #expect(try await step(world) == reason.id)
            #expect((world.server.log.events.last?.outcome.error as? Refusal)?.retryAfterSeconds == 1)
            world.clock.advance(seconds: 1)
            #expect(try await step(world) == usual)
        }
    }

    @Test func theAnswerSaysHowLongToWaitAndThePhoneWaits() async throws {
        var world = try await World { $0.rateLimits.scansPerInstallation = RateLimit(1, perSeconds: 10) }
        try await world.phone.scan()
        let answer = try #require(await world.verifier.answer(world.phone.scanCall(token: world.token)))
        #expect(answer.status == 429 && answer.headers.contains { $0 == ("Retry-After", "10") })
        #expect(try JSONValue(parsing: answer.body)["error"]?["details"]?["retry_after_seconds"] == 10)
        #expect(try await world.phone.scan().next == .allow)
    }

    @Test(
        arguments: [
            ("198.51.100.7", "198.51.100.8", false), ("198.51.100.7", "198.51.100.7:4431", true),
            ("198.51.100.7", "::ffff:198.51.100.7", true), ("::ffff:198.51.100.7", "::ffff:198.51.100.8", false),
            ("2001:db8:0:1::1", "[2001:DB8:0:1:ffff::2]:443", true), ("2001:db8:0:1::1", "2001:db8:0:2::1", false),
            ("fe80::1%eth0", "fe80::2", true), (" 198.51.100.7", "198.51.100.7", true), (nil, nil, true),
            (nil, "198.51.100.7", false),
        ] as [(String?, String?, Bool)])
    func addressesCountByNetwork(first: String?, second: String?, together: Bool) async throws {
        var world = try await World { $0.rateLimits.keyChallengesPerAddress = RateLimit(1, perSeconds: 60) }
        world.phone.address = first
        #expect(await world.outcome(sending: world.phone.keyChallengeCall()) == nil)
        world.phone.address = second
        let call = world.phone.keyChallengeCall().with("X-Forwarded-For", "203.0.113.9")
        #expect(await world.outcome(sending: call) == (together ? RefusalReason.tooManyKeyChallenges.id : nil))
    }

    @Test func aRepeatedRegistrationIsNoNewInstallation() async throws {
        let world = try await World { $0.rateLimits.newInstallationsPerAddress = RateLimit(1, perSeconds: 60) }
        #expect(await world.outcome(sending: world.phone.registrationCall()) == nil)
    }

    @Test func anObservedLimitOnlyTellsTheObserver() async throws {
        let world = try await World {
            $0.rateLimits.keyChallengesPerAddress = RateLimit(1, perSeconds: 60, mode: .observed)
        }
        #expect(await world.outcome(sending: world.phone.keyChallengeCall()) == nil)
        let event = try #require(world.server.log.events.first { $0.check == .rateLimit })
        #expect(!event.isEnforced && (event.outcome.error as? Refusal)?.reason == .tooManyKeyChallenges)
        world.spy.hook(before: { if $0.hasPrefix("raise") { throw Outage() } })
        #expect(await world.outcome(sending: world.phone.keyChallengeCall()) == nil)
    }

    @Test func limitsThatAreOffTouchNoCounter() async throws {
        var world = try await World { $0.rateLimits = RateLimits(.off) }
        try await world.phone.reenrol(token: world.token)
        _ = try await (world.report(), failStepUp(world))
        #expect(world.store.sweepCounters(before: Timestamp(unixSeconds: .max), limit: 9) == 0)
    }

    @Test func rightCredentialsAndStrangersCountNothing() async throws {
        let world = try await World { $0.rateLimits.wrongCredentialsPerAccount = RateLimit(1, perSeconds: 60) }
        let forged = Spoil.signer(of: .requestProof, try SimulatedKey())
        for _ in 0..<3 {
            let guess = try world.phone.setPINCall(
                rightPIN, token: world.token, credentials: wrongPassword, spoiling: forged)
            #expect(await world.outcome(sending: guess) == RefusalReason.proofSignatureInvalid.id)
            try await world.phone.setPIN(rightPIN, token: world.token)
        }
    }

    @Test func anAttemptThatOneLimitRefusesIsNotCountedByTheOther() async throws {
        let world = try await World {
            $0.rateLimits.wrongCredentialsPerAccount = RateLimit(1, perSeconds: 60)
            $0.rateLimits.wrongCredentialsPerInstallation = RateLimit(1, perSeconds: 60)
        }
        _ = await world.outcome(
            sending: try world.phone.setPINCall(rightPIN, token: world.signIn("bob"), credentials: wrongPassword))
        let here = try world.phone.setPINCall(rightPIN, token: world.token)
        #expect(await world.outcome(sending: here) == RefusalReason.tooManyWrongCredentialsOnInstallation.id)
        let elsewhere = try await world.server.startedPhone()
        try await elsewhere.setPIN(rightPIN, token: world.server.accounts.signIn("alice", on: elsewhere.identity))
    }

    @Test func ofSixtyFourPasswordsAtOnceFiveAreTried() async throws {
        let world = try await World()
        world.spy.holdAll(64, at: "raise(_:ifBelow:at:)")
        let endings = await race(in: world.server.log) { _ in
            var phone = world.phone
            try await phone.reenrol(token: world.token, credentials: wrongPassword)
        }
        #expect(
            endings == [
                RefusalReason.reauthenticationFailed.id: 5, RefusalReason.tooManyWrongCredentialsOfAccount.id: 59,
            ])
    }

    @Test func aKeyThatIsMerelyTooWeakIsNoFailedStepUp() async throws {
        let world = try await World { $0.rateLimits.failedStepUpsPerAccount = RateLimit(1, perSeconds: 60) }
        for _ in 0..<2 {
            let outcome = await world.outcome(verifying: try await world.signed(stepUp: true), [.stepUp(.passcode)])
            #expect(outcome == RefusalReason.stepUpFactorNotAccepted.id)
        }
    }

    @Test func anAddressThatCannotBeReadIsTheHostsMistake() async throws {
        var world = try await World()
        world.phone.address = "[IPv4]198.51.100.7/198.51.100.7:5678"
        #expect(await world.outcome(sending: world.phone.keyChallengeCall()) == CouldNotCheck.Cause.misuse.id)
    }

    @Test func rightPINsAreLimitedToo() async throws {
        let world = try await World { $0.rateLimits.pinChecksPerAccount.count = 1 }
        try await world.phone.setPIN(rightPIN, token: world.token)
        #expect(await world.outcome(entering: rightPIN) == nil)
        #expect(await world.outcome(entering: rightPIN) == RefusalReason.tooManyPINChecks.id)
    }

    @Test func hangingUpDoesNotGiveAWrongPasswordBack() async throws {
        struct RecordingAccounts: AccountDirectory {
            let inner: TestAccounts
            func session(forBearerToken token: String) -> AccountSession? { inner.session(forBearerToken: token) }
            func reauthenticates(_ session: AccountSession, with credentials: Reauthentication) throws -> Bool {
                try Task.checkCancellation()
                return false
            }
        }
        let world = try await World()
        let verifier = try DeviceVerifier(
            keys: .generate(), store: world.store, accounts: RecordingAccounts(inner: world.server.accounts),
            scans: .judgementOnly(), settings: world.verifier.settings)
        var endings: [String?] = []
        for _ in 0..<6 {
            let proved = try await verifier.prove(world.signed())
            let guess = Task {
                withUnsafeCurrentTask { $0?.cancel() }
                let new = NewPIN(pin: rightPIN, credentials: Reauthentication(members: [:]))
                return await ending { try await verifier.setPIN(new, for: proved) }
            }
            endings.append(await guess.value)
        }
        #expect(endings.last == RefusalReason.tooManyWrongCredentialsOfAccount.id)
    }
}

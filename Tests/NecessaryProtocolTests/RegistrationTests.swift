import NecessaryTesting
import TestSupport
import Testing

struct RegistrationTests {
    static let rows: [Row] = [
        Row("not JSON", .bytes(of: .registration) { $0.removeLast() }, .bodyNotAnObject),
        Row("an array", .json(of: .registration) { $0 = [$0] }, .bodyNotAnObject),
        Row(
            "a member twice", .bytes(of: .registration) { $0[0...0] = ArraySlice(#"{"platform":"ios","#.utf8) },
            .bodyNotAnObject),
        Row("16 KiB", .bytes(of: .registration) { $0 += repeatElement(0x20, count: 16384 - $0.count) }, nil),
        Row(
            "a byte more", .bytes(of: .registration) { $0 += repeatElement(0x20, count: 16385 - $0.count) },
            .bodyTooLarge),
        Row("empty", .bytes(of: .registration) { $0 = [] }, .memberMalformed),
        Row(.registration, "installation_id", "phone-7", .memberMalformed),
        Row(.registration, "installation_id", 7, .memberMalformed),
        Row(.registration, "platform", "windows", .memberMalformed),
        Row(.registration, "public_key", nil, .memberMalformed),
        Row(.registration, "public_key.kty", "RSA", .keyNotP256),
        Row(.registration, "public_key.crv", "P-384", .keyNotP256),
        Row(.registration, "public_key.x", "AAAA", .keyCoordinateMalformed),
        Row(.registration, "public_key.y", otherNonce, .keyOffCurve),
        Row(.registration, "reinstall_hint", .null, nil),
        Row(.registration, "reinstall_hint", "hint", .memberMalformed),
        Row(.registration, "reinstall_hint.kind", "imei", .memberMalformed),
        Row(.registration, "reinstall_hint.value", "9c1e", .memberMalformed),
        Row(.registration, "key_security", nil, nil),
        Row(.registration, "key_security.security_level", "software", nil),
        Row(.registration, "key_security.hardware_backed", "yes", .memberMalformed),
        Row(.registration, "key_security.provider", "Key\u{0}store", .memberMalformed),
        Row(.registration, "key_security.provider", .string(String(repeating: "k", count: 65)), .memberMalformed),
        Row(.registration, "stepup_public_key.y", otherNonce, .keyOffCurve),
        Row(
            "one key twice", .json(of: .registration) { $0["stepup_public_key"] = $0["public_key"] },
            .stepUpKeyIsInstallationKey),
        Row(.registration, "stepup_key_auth", nil, .memberMalformed),
        Row(.registration, "stepup_key_auth.factor", "face", .memberMalformed),
        Row(.registration, "stepup_key_auth.mode", "always", .memberMalformed),
        Row(.registration, "stepup_key_auth.mode", "windowed", .memberMalformed),
        Row(.registration, "stepup_key_auth.window_seconds", 30, .memberMalformed),
        Row(.registration, "stepup_key_auth", ["factor": "passcode", "mode": "windowed", "window_seconds": 3600], nil),
        Row(
            .registration, "stepup_key_auth", ["window_seconds": 3601, "factor": "passcode", "mode": "windowed"],
            .memberMalformed),
        Row(
            .registration, "stepup_key_auth", ["window_seconds": -1, "factor": "passcode", "mode": "windowed"],
            .memberMalformed),
        Row(.registration, "app_version", "1.0", nil),
    ]

    @Test(arguments: rows) func spoiled(row: Row) async throws {
        let world = try await World()
        let phone = try world.server.newPhone()
        #expect(await world.outcome(sending: phone.registrationCall(spoiling: row.spoil)) == row.expected)
        #expect((try await world.verifier.installation(phone.installationID) != nil) == (row.expected == nil))
    }

    @Test func recordsWhatThePhoneSaysAndTrustsNothingYet() async throws {
        let world = try await World()
        var phone = try world.server.newPhone(.ios)
        let answer = try await phone.register()
        #expect(
            answer == ["installation_id": .string(phone.installationID.description), "stepup_key_registered": true])
        let summary = try #require(await world.verifier.installation(phone.installationID))
        #expect(summary.status == .unproved && summary.record.platform == .ios)
        #expect(
            summary.record.keySecurity
                == KeySecurityClaim(securityLevel: "secure_enclave", isHardwareBacked: true, provider: "SecureEnclave"))

        let token = try world.server.accounts.signIn("bob", on: phone.identity)
        #expect(
            await world.outcome(verifying: try phone.proved(payout, token: token))
                == RefusalReason.hostSessionUnproved.id)
    }

    @Test func aKnownKeyKeepsItsIDAndChangesNothing() async throws {
        var world = try await World()
        let before = world.store.installation(world.phone.installationID, linkedTo: nil)
        let identity = world.phone.identity
        world.phone.installationID = try InstallationID(random: SecureRandomSource())
        world.phone.reinstallHint = .zero
        world.phone.stepUpKey = try SimulatedKey()
        world.clock.advance(seconds: 5)
        let answer = try await world.phone.register()
        #expect(world.phone.identity == identity)
        #expect(answer["stepup_key_registered"] == true && answer["stepup_key_matches"] == false)
        #expect(world.store.installation(identity.id, linkedTo: nil) == before)
    }

    @Test func saysWhetherTheOfferedStepUpKeyIsHeld() async throws {
        var world = try await World()
        #expect(try await world.phone.register()["stepup_key_matches"] == true)
        world.phone.stepUpUnlock = nil
        #expect(try await world.phone.register()["stepup_key_matches"] == .null)

        var late = try await world.server.startedPhone(stepUp: nil)
        late.stepUpUnlock = StepUpUnlock(.passcode)
        let answer = try await late.register()
        #expect(answer["stepup_key_registered"] == false && answer["stepup_key_matches"] == false)
    }

    @Test func anIDIsOneInEitherCase() async throws {
        let world = try await World()
        let upper = JSONValue.string(world.phone.installationID.description.uppercased())
        let call = try world.server.newPhone().registrationCall(
            spoiling: .member("installation_id", of: .registration, to: upper))
        #expect(await world.outcome(sending: call) == RefusalReason.installationIDTaken.id)

        var phone = try world.server.newPhone()
        let proposed = "ABCDEF00-0000-4000-8000-00000000000A"
        let answer = try await phone.register(
            spoiling: .member("installation_id", of: .registration, to: .string(proposed)))
        #expect(answer["installation_id"]?.string == proposed.lowercased())
    }

    @Test func hintsAreStoredOnlyUnderTheServersKey() async throws {
        let world = try await World()
        let elsewhere = try await World()
        var reinstall = try world.server.newPhone()
        var sameHint = try elsewhere.server.newPhone()
        reinstall.reinstallHint = world.phone.reinstallHint
        sameHint.reinstallHint = world.phone.reinstallHint
        try await reinstall.start()
        try await sameHint.start()
        func stored(_ phone: SimulatedPhone, in world: World) throws -> Bytes32 {
            try #require(world.store.installation(withThumbprint: phone.identity.thumbprint)?.keyedHint)
        }
        #expect(reinstall.identity != world.phone.identity)
        #expect(try stored(reinstall, in: world) == stored(world.phone, in: world))
        #expect(try stored(reinstall, in: world) != stored(sameHint, in: elsewhere))
        #expect(try stored(reinstall, in: world) != reinstall.reinstallHint)
    }

    @Test func oneKeyUnderManyIDsAtOnceIsOneInstallation() async throws {
        let world = try await World()
        let phone = try world.server.newPhone()
        let held = Locked(Set<InstallationID>())
        world.spy.holdAll(64, at: "insert(_:)")
        let endings = await race(in: world.server.log) { _ in
            var copy = phone
            copy.installationID = try InstallationID(random: SecureRandomSource())
            try await copy.register()
            _ = held.withLock { $0.insert(copy.installationID) }
        }
        #expect(endings == ["accepted": 64])
        #expect(held.withLock { $0.count } == 1)
    }

    @Test func oneIDUnderManyKeysAtOnceHasOneWinner() async throws {
        let world = try await World()
        world.spy.holdAll(64, at: "insert(_:)")
        let endings = await race(in: world.server.log) { _ in
            var phone = try world.server.newPhone()
            try await phone.register(spoiling: .member("installation_id", of: .registration, to: otherID))
        }
        #expect(endings == ["accepted": 1, RefusalReason.installationIDTaken.id: 63])
    }
}

import NecessaryTesting
import TestSupport
import Testing

struct StepUpTests {
    let anyStepUp: Requirements = [.stepUp(.anyFactor)]

    static let rows: [Row] =
        [
            Row("not JSON", .bytes(of: .stepUpProof) { $0 = [0x7B] }, .stepUpMalformed),
            Row(.stepUpProof, "version", 1, .stepUpVersionUnknown),
            Row(.stepUpProof, "purpose", "stepup_reenrol", .stepUpPurposeMismatch),
            Row(.stepUpProof, "purpose", nil, .stepUpMalformed),
            Row(.stepUpProof, "installation_id", otherID, .stepUpInstallationMismatch),
            Row(.stepUpProof, "method", "PUT", .stepUpMethodMismatch),
            Row(.stepUpProof, "path", "/payees", .stepUpPathMismatch),
            Row(.stepUpProof, "query", "", .stepUpQueryMismatch),
            Row(.stepUpProof, "body_sha256", otherDigest, .stepUpBodyMismatch),
            Row(.stepUpProof, "access_token_sha256", otherDigest, .stepUpTokenMismatch),
            Row(.stepUpProof, "nonce", otherNonce, .stepUpNonceMismatch),
            Row(.stepUpProof, "factor", "passcode", .stepUpFactorMismatch),
            Row(.stepUpProof, "factor", "face", .stepUpMalformed),
        ] + Row.window(.stepUpProof, "timestamp", 120, .stepUpStale)

    @Test(arguments: rows) func aSpoiledProof(row: Row) async throws {
        let world = try await World()
        #expect(
            await world.outcome(verifying: try await world.signed(stepUp: true, spoiling: row.spoil), anyStepUp)
                == row.expected)
    }

    @Test func needsBothHeadersAndTheHeldKey() async throws {
        let world = try await World()
        #expect(await world.outcome(verifying: try await world.signed(), anyStepUp) == RefusalReason.stepUpMissing.id)
        for header in ["X-Step-Up-Proof", "X-Step-Up-Signature"] {
            let request = try await world.signed(stepUp: true).with(header, nil)
            #expect(await world.outcome(verifying: request, anyStepUp) == RefusalReason.stepUpIncomplete.id)
        }
        let byInstallationKey = try await world.signed(
            stepUp: true, spoiling: .signer(of: .stepUpProof, world.phone.key))
        #expect(await world.outcome(verifying: byInstallationKey, anyStepUp) == RefusalReason.stepUpSignatureInvalid.id)

        var keyless = try await World(stepUp: nil)
        #expect(
            await keyless.outcome { _ = try await keyless.signed(stepUp: true) }?.hasPrefix("ReenrolmentNeeded") == true
        )
        keyless.phone.mustReenrol = false
        #expect(
            await keyless.outcome(verifying: try await keyless.signed(stepUp: true), anyStepUp)
                == RefusalReason.stepUpKeyNotHeld.id)
    }

    @Test func anApprovalCannotMoveToAnotherRequestProof() async throws {
        let world = try await World()
        let approved = try await world.signed(stepUp: true)
        let plain = try await world.signed()
        let moved = ["X-Step-Up-Proof", "X-Step-Up-Signature"].reduce(plain) { $0.with($1, approved[header: $1]) }
        #expect(await world.outcome(verifying: moved, anyStepUp) == RefusalReason.stepUpNonceMismatch.id)
    }

    @Test func theHostChoosesWhichKeysAreStrongEnough() async throws {
        var world = try await World(stepUp: StepUpUnlock(.passcode, windowSeconds: 30))
        let rows: [(Requirement, RefusalReason?)] = [
            (.stepUp(.passcode), nil), (.stepUp(.biometric), .stepUpFactorNotAccepted),
            (.stepUp(.anyFactor, only: .perUse), .stepUpKeyWindowed),
            (.stepUp(.anyFactor, only: .reenrolled), .stepUpKeyNotReenrolled),
        ]
        for (requirement, reason) in rows {
            #expect(await world.outcome(verifying: try await world.signed(stepUp: true), [requirement]) == reason?.id)
        }
        try await world.phone.reenrol(StepUpUnlock(.biometric), token: world.token)
        let strictest = Requirement.stepUp(.biometric, only: [.perUse, .reenrolled])
        let approved = try await world.verifier.verify(world.signed(stepUp: true), requiring: [strictest])
        #expect(approved.approvals.stepUp?.unlock == StepUpUnlock(.biometric))
    }

    static let reenrolments: [Row] =
        [
            Row(.reenrolment, "password", "wrong", .reauthenticationFailed),
            Row(.reenrolment, "password", nil, .reauthenticationFailed),
            Row(.reenrolment, "stepup_public_key", nil, .memberMalformed),
            Row(.reenrolment, "stepup_public_key.y", otherNonce, .keyOffCurve),
            Row(.reenrolment, "stepup_key_auth.mode", "never", .memberMalformed),
            Row(.reenrolment, "stepup_key_proof", nil, .reenrolmentMalformed),
            Row(.reenrolment, "stepup_key_proof", "!", .reenrolmentMalformed),
            Row(.reenrolment, "stepup_key_signature", "MEUCIQ", .reenrolmentSignatureInvalid),
            Row(.reenrolmentProof, "version", 2, .reenrolmentVersionUnknown),
            Row(.reenrolmentProof, "purpose", "stepup", .reenrolmentPurposeMismatch),
            Row(.reenrolmentProof, "installation_id", otherID, .reenrolmentInstallationMismatch),
            Row(.reenrolmentProof, "stepup_key_thumbprint", otherDigest, .reenrolmentKeyMismatch),
            Row(.reenrolmentProof, "nonce", otherNonce, .reenrolmentNonceMismatch),
        ] + Row.window(.reenrolmentProof, "timestamp", 120, .reenrolmentStale)

    @Test(arguments: reenrolments) func onlyAGoodReenrolmentReplacesTheKey(row: Row) async throws {
        let world = try await World()
        var renewed = world.phone
        #expect(
            await world.outcome { try await renewed.reenrol(token: world.token, spoiling: row.spoil) } == row.expected)
        let withOldKey = await world.outcome(verifying: try await world.signed(stepUp: true), anyStepUp)
        #expect(withOldKey == (row.expected == nil ? RefusalReason.stepUpSignatureInvalid.id : nil))
    }

    @Test func theNewKeyMustSignAndMustNotBeTheInstallationKey() async throws {
        let world = try await World()
        let phone = world.phone
        let unlock = StepUpUnlock(.passcode)
        let sameKey = try phone.reenrolmentCall(phone.key, unlock: unlock, token: world.token)
        #expect(await world.outcome(sending: sameKey) == RefusalReason.stepUpKeyIsInstallationKey.id)
        let byOldKey = try phone.reenrolmentCall(
            SimulatedKey(), unlock: unlock, token: world.token,
            spoiling: .signer(of: .reenrolmentProof, phone.stepUpKey))
        #expect(await world.outcome(sending: byOldKey) == RefusalReason.reenrolmentSignatureInvalid.id)
    }

    @Test func aReenrolmentIsForThatAccountAlone() async throws {
        let world = try await World()
        var bobs = world.phone
        let bob = try world.signIn("bob")
        try await bobs.reenrol(token: bob)
        let rows = [
            (bobs, bob, true), (bobs, world.token, false), (world.phone, world.token, true), (world.phone, bob, false),
        ]
        for (phone, token, passes) in rows {
            let outcome = await world.outcome(
                verifying: try phone.proved(payout, token: token, stepUp: true), anyStepUp)
            #expect(outcome == (passes ? nil : RefusalReason.stepUpSignatureInvalid.id))
        }
        #expect(try await bobs.register()["stepup_key_matches"] == true)
    }

    @Test func signingInAgainKeepsTheReenrolledKey() async throws {
        var world = try await World(stepUp: nil)
        try await world.phone.reenrol(token: world.token)
        let signIn = try world.phone.proved(payout, token: #require(world.phone.installationToken))
        try await world.verifier.link("alice", to: world.verifier.proveCaller(signIn, under: .installationSession))
        #expect(await world.outcome(verifying: try await world.signed(stepUp: true), anyStepUp) == nil)
    }
}

import NecessaryTesting
import TestSupport
import Testing

/// What the manual's pure host leaves out. The vectors cover every rule, since the verifier calls these checks.
struct PureCheckTests {
    let clock = ManualClock()
    let keys: ProtocolKeys
    let phone: SimulatedPhone
    let record: InstallationRecord
    let payout = AppRequest("/payouts", json: ["amount": 2500])

    init() throws {
        keys = try ProtocolKeys(.generate())
        phone = try SimulatedPhone(clock: clock) { _ in DeviceAnswer(status: 404, json: [:]) }
        let registration = try Registration(json: phone.registrationCall().jsonBody())
        record = try CheckedRegistration(verifying: registration, keys: keys, at: clock.now).recordToInsert
    }

    func proof(of request: DeviceRequest, from record: InstallationRecord? = nil) throws -> CheckedRequestProof {
        var proved = self.record
        proved.lastProvedAt = clock.now
        let session = try CallerSession(
            AccountSession(account: "ann", id: "s", installation: phone.identity), token: "t")
        return try CheckedRequestProof(verifying: request, under: session, from: record ?? proved, at: clock.now)
    }

    @Test func aProofNamesTheSameNonceEachTimeThatItIsSent() throws {
        let request = try phone.proved(payout, token: "t", stepUp: true)
        let (first, again) = (try proof(of: request), try proof(of: request))
        #expect(first.nonceToSpend == again.nonceToSpend)
        #expect(try proof(of: phone.proved(payout, token: "t")).nonceToSpend.digest != first.nonceToSpend.digest)
        #expect(
            try CheckedStepUp(verifying: first, reenrolledKey: nil, at: clock.now).nonceToSpend == first.nonceToSpend)
    }

    @Test func aProofNeedsTheSessionsOwnProvedRecord() async throws {
        let request = try phone.proved(payout, token: "t")
        #expect(await ending { _ = try proof(of: request, from: record) } == "SESSION-10")
        var stranger = try PureCheckTests().record
        stranger.lastProvedAt = clock.now
        #expect(await ending { _ = try proof(of: request, from: stranger) } == "INSTALLATION-2")
    }

    @Test func aPINProofServesItsOwnRequestUnderThePresentPIN() async throws {
        let (nonce, pin) = (try SecureRandomSource().bytes32(), try PINID(random: SecureRandomSource()))
        let call = try phone.provePINCall("246810", unlocking: payout, nonce: nonce, token: "t")
        let entry = try PINEntry(json: call.jsonBody())
        #expect(entry.digits == "246810")
        let issued = try PINProof(for: entry, matching: pin, sentWith: proof(of: call), keys: keys, at: clock.now)

        func end(of request: AppRequest, under pin: PINID?) async -> String? {
            await ending {
                var sent = try phone.proved(request, token: "t", nonce: nonce)
                sent.setHeader("X-App-PIN-Proof", to: issued.token)
                _ = try CheckedPINProof(verifying: proof(of: sent), currentPIN: pin, keys: keys, at: clock.now)
            }
        }
        #expect(await end(of: payout, under: pin) == nil)
        #expect(await end(of: AppRequest("/payouts", json: ["amount": 9]), under: pin) == "PINPROOF-6")
        #expect(await end(of: payout, under: nil) == "PINPROOF-7")
        clock.advance(seconds: 121)
        #expect(await end(of: payout, under: pin) == "PINPROOF-4")
    }

    @Test func aReenrolmentHandsOverTheCredentialsAndReplacesTheKey() async throws {
        let newKey = try SimulatedKey()
        let call = try phone.reenrolmentCall(newKey, unlock: #require(phone.stepUpUnlock), token: "t")
        let checked = try CheckedReenrolment(
            verifying: Reenrolment(json: call.jsonBody()), sentWith: proof(of: call), at: clock.now)
        #expect(checked.credentialsToCheck.password == TestAccounts.password)
        #expect(checked.keyToStore.key == newKey.publicKey.coordinates)

        let old = try proof(of: phone.proved(payout, token: "t", stepUp: true))
        let end = await ending {
            _ = try CheckedStepUp(verifying: old, reenrolledKey: checked.keyToStore, at: clock.now)
        }
        #expect(end == "STEPUP-5")
    }
}

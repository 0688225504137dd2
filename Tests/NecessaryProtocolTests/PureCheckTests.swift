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

    func proof(
        of request: DeviceRequest, under session: CallerSession? = nil, from record: InstallationRecord? = nil
    ) throws -> CheckedRequestProof {
        var proved = self.record
        proved.lastProvedAt = clock.now
        let anns = try CallerSession(AccountSession(account: "ann", id: "s", installation: phone.identity), token: "t")
        return try CheckedRequestProof(
            verifying: request, under: session ?? anns, from: record ?? proved, at: clock.now)
    }

    @Test func aProofNamesTheSameNonceEachTimeThatItIsSent() throws {
        let request = try phone.proved(payout, token: "t", stepUp: true)
        let first = try proof(of: request)
        let again = try proof(of: request)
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

    @Test func whatNeedsAnAccountRefusesAnInstallationSession() async throws {
        let challenge = try KeyChallenge(for: phone.identity, keys: keys, at: clock.now)
        let answer = try KeyAnswer(json: phone.keyAnswerCall(to: challenge.json).jsonBody())
        let token = try CheckedKeyProof(verifying: answer, from: record, keys: keys, at: clock.now).session.token
        let session = try #require(try CallerSession(installationToken: token, keys: keys, at: clock.now))

        let random = SecureRandomSource()
        let pinEnd = await ending {
            let call = try phone.provePINCall("246810", unlocking: payout, nonce: random.bytes32(), token: token)
            _ = try PINProof(
                for: PINEntry(json: call.jsonBody()), matching: PINID(random: random),
                sentWith: proof(of: call, under: session), keys: keys, at: clock.now)
        }
        let reenrolmentEnd = await ending {
            let call = try phone.reenrolmentCall(SimulatedKey(), unlock: #require(phone.stepUpUnlock), token: token)
            _ = try CheckedReenrolment(
                verifying: Reenrolment(json: call.jsonBody()), sentWith: proof(of: call, under: session), at: clock.now)
        }
        let scanEnd = await ending {
            let call = try phone.scanCall(token: token, approving: payout)
            _ = try ScanChallenge(
                for: proof(of: call, under: session), approving: .operation(in: call.jsonBody()), at: clock.now)
        }
        #expect([pinEnd, reenrolmentEnd, scanEnd] == ["SESSION-2", "SESSION-2", "SCAN-2"])
    }

    @Test func aSecondFactorThatWasNotSentIsRefused() async throws {
        let bare = try proof(of: phone.proved(payout, token: "t"))
        let pinEnd = await ending {
            _ = try CheckedPINProof(verifying: bare, currentPIN: nil, keys: keys, at: clock.now)
        }
        let stepUpEnd = await ending { _ = try CheckedStepUp(verifying: bare, reenrolledKey: nil, at: clock.now) }
        #expect([pinEnd, stepUpEnd] == ["PINPROOF-1", "STEPUP-1"])
    }

    @Test(arguments: [(ScanDecision.allow, nil), (.scanAgain, "ACTION-7"), (.review, "ACTION-8"), (.block, "ACTION-9")])
    func aReportAnswersItsOwnChallengeAndApprovesByItsDecision(decision: ScanDecision, rule: String?) async throws {
        let call = try phone.scanCall(token: "t", approving: payout)
        func challenge() throws -> ScanChallenge {
            try ScanChallenge(for: proof(of: call), approving: .operation(in: call.jsonBody()), at: clock.now)
        }
        let own = try challenge()
        let reportCall = try phone.reportCall(to: own.json, token: "t")
        func report(answering challenge: ScanChallenge) throws -> CheckedReport {
            let proof = try proof(of: reportCall)
            let sent = try UnverifiedReport(reading: SignedReport(json: reportCall.jsonBody()), sentWith: proof)
            return try CheckedReport(
                verifying: sent, answering: challenge.recordToInsert, sentWith: proof, at: clock.now)
        }
        #expect(await ending { _ = try report(answering: challenge()) } == "REPORT-4")

        let checked = try report(answering: own)
        let stored = checked.record(
            id: try ReportID(random: SecureRandomSource()), judged: checked.judge(), decision: decision)
        let end = await ending {
            _ = try CheckedScan(verifying: stored, approves: proof(of: phone.proved(payout, token: "t")), at: clock.now)
        }
        #expect(end == rule)
    }

    @Test func aPINProofServesItsOwnRequestUnderThePresentPIN() async throws {
        let nonce = try SecureRandomSource().bytes32()
        let pin = try PINID(random: SecureRandomSource())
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

import NecessaryTesting
import TestSupport
import Testing

struct RequirementTests {
    static let overLimit = RefusalReason(
        "BANK-1", RefusalCode("over_limit", status: 422, next: .stop, message: "No."), "over the limit")
    let stepUpOrPIN: Requirements = [.anyOf([.stepUp(.anyFactor), .appPIN])]
    let refusing = Requirement.custom { _, _ in throw Refusal(overLimit) }
    let world: World

    init() async throws {
        world = try await World()
        try await world.phone.setPIN(rightPIN, token: world.token)
    }

    @Test(arguments: [true, false], [rightPIN, nil]) func eitherAlternativeServes(stepUp: Bool, pin: String?)
        async throws
    {
        let outcome = await world.outcome(verifying: try await world.signed(stepUp: stepUp, pin: pin), stepUpOrPIN)
        #expect(outcome == (stepUp || pin != nil ? nil : RefusalReason.noAlternativeMet.id))
    }

    @Test func aBadProofRefusesEvenBesideAGoodAlternative() async throws {
        let badPIN = try await world.signed(stepUp: true).with("X-App-PIN-Proof", "AAAA")
        #expect(await world.outcome(verifying: badPIN, stepUpOrPIN) == RefusalReason.pinProofNotIssued.id)
        let badStepUp = try await world.signed(
            stepUp: true, pin: rightPIN, spoiling: .signer(of: .stepUpProof, world.phone.key))
        #expect(await world.outcome(verifying: badStepUp, stepUpOrPIN) == RefusalReason.stepUpSignatureInvalid.id)
    }

    @Test func aKeyThatIsTooWeakLeavesTheOtherAlternativesOpen() async throws {
        let requirements: Requirements = [.anyOf([.stepUp(.passcode), refusing, .appPIN])]
        #expect(
            await world.outcome(verifying: try await world.signed(stepUp: true, pin: rightPIN), requirements) == nil)
        #expect(
            await world.outcome(verifying: try await world.signed(stepUp: true), requirements)
                == RefusalReason.noAlternativeMet.id)
    }

    @Test func noAlternativesIsNeverMet() async throws {
        #expect(
            await world.outcome(verifying: try await world.signed(), [.anyOf([])]) == RefusalReason.noAlternativeMet.id)
    }

    @Test func aHostsCheckSeesWhatCameBeforeAndStopsTheSpending() async throws {
        let report = try await world.report()
        let seen = Locked<ReportID?>(nil)
        let watching = Requirement.custom { _, approvals in seen.withLock { $0 = approvals.report?.id } }
        let refusal = try await world.refusal(verifying: world.signed(report: report), [.scan, watching, refusing])
        #expect(refusal.reason == Self.overLimit && refusal.answer.status == 422)
        #expect(seen.withLock { $0 } == report && world.store.report(report)?.spentAt == nil)
    }

    @Test func aHostsCheckThatFailsIsNoAlternativeThatWasMerelyUnmet() async throws {
        let failing = Requirement.custom { _, _ in throw Outage() }
        let request = try await world.signed(stepUp: true)
        #expect(
            await world.outcome(verifying: request, [.anyOf([.stepUp(.anyFactor), failing])]) == "dependency_failed")
    }

    @Test func aRefusalIsNeverAnsweredAsASuccess() {
        #expect(RefusalCode("fine", status: 200, next: .stop, message: "").status == 403)
    }

    @Test func observingReportsWhatVerifyingWouldHaveDone() async throws {
        let unsigned = try await world.signed().with("X-Access-Proof", nil)
        #expect((await world.verifier.observe(unsigned, requiring: []).error as? Refusal)?.reason == .proofMissing)
        #expect(world.server.log.events.last?.isEnforced == false)

        let request = try await world.signed(report: world.report())
        #expect(await world.verifier.observe(request, requiring: [.scan]).error == nil)
        #expect(world.server.log.events.suffix(2).map(\.isEnforced) == [false, false])
        #expect((await world.verifier.observe(request, requiring: [.scan]).error as? Refusal)?.reason == .proofReplayed)
    }

    @Test func observingCountsNoFailure() async throws {
        for _ in 0..<11 {
            let request = try await world.signed(stepUp: true, spoiling: .signer(of: .stepUpProof, world.phone.key))
            #expect(
                (await world.verifier.observe(request, requiring: stepUpOrPIN).error as? Refusal)?.reason
                    == .stepUpSignatureInvalid)
        }
        #expect(await world.outcome(verifying: try await world.signed(stepUp: true), stepUpOrPIN) == nil)
    }

    @Test func aHostsTestGetsAnApprovedRequestInOneCall() async throws {
        let approved = try await ApprovedRequest.simulated(payout, by: "carol")
        #expect(approved.account == "carol" && approved.body == payout.body)
        #expect(approved.approvals.hasPIN && approved.approvals.stepUp != nil && approved.approvals.report != nil)
    }

    @Test func theHostNamesTheSecondFactorThatAReportNeeds() async throws {
        let world = try await World(stepUp: StepUpUnlock(.passcode), scans: ScanPolicy { _ in .secondFactor })
        let report = try await world.report()
        let biometric = [Requirement.scan(secondFactor: .stepUp(.biometric))]
        let refused = await world.outcome(verifying: try await world.signed(report: report, stepUp: true), biometric)
        #expect(refused == RefusalReason.reportNeedsSecondFactor.id)
        #expect(await world.outcome(verifying: try await world.signed(report: report, stepUp: true), [.scan]) == nil)
    }

    @Test(arguments: [(119, nil), (120, RefusalReason.secondStageTooLate.id)])
    func theSecondStageFollowsWithinTwoMinutes(seconds: Int, expected: String?) async throws {
        let proved = try await world.verifier.prove(world.signed())
        world.clock.advance(seconds: seconds)
        #expect(await ending { _ = try await proved.require([]) } == expected)
    }

    @Test func theSecondStageSeesWhatChangedSinceTheFirst() async throws {
        let proved = try await world.verifier.prove(world.signed(stepUp: true))
        var phone = world.phone
        try await phone.reenrol(token: world.token)
        #expect(await ending { _ = try await proved.require(stepUpOrPIN) } == RefusalReason.stepUpSignatureInvalid.id)
        try await world.verifier.switchOff(phone.identity)
        #expect(await ending { _ = try await proved.require([]) } == RefusalReason.installationSwitchedOff.id)
    }
}

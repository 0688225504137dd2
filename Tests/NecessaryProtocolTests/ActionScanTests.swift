import NecessaryTesting
import TestSupport
import Testing

struct ActionScanTests {
    static let rows: [Row] =
        [
            Row(.scanRequest, "operation", "transfer", .operationMalformed),
            Row(.scanRequest, "operation.method", "post", .operationMalformed),
            Row(.scanRequest, "operation.path", "payouts", .operationMalformed),
            Row(.scanRequest, "operation.path", "/payouts?fast=1", .operationMalformed),
            Row(.scanRequest, "operation.body_sha256", "abc", .operationMalformed),
        ]
        + ["method", "path", "query", "body_sha256"].map {
            Row(.scanRequest, "operation.\($0)", nil, .operationMalformed)
        }

    @Test(arguments: rows) func aSpoiledOperation(row: Row) async throws {
        let world = try await World()
        let call = try world.phone.scanCall(token: world.token, approving: payout, spoiling: row.spoil)
        #expect(await world.outcome(sending: call) == row.expected)
    }

    @Test func anOperationNeedsAnAccountSession() async throws {
        let world = try await World()
        let call = try world.phone.scanCall(token: #require(world.phone.installationToken), approving: payout)
        #expect(await world.outcome(sending: call) == RefusalReason.operationWithoutAccount.id)
    }

    @Test func aReportApprovesItsRequestOnce() async throws {
        let world = try await World()
        let report = try await world.report()
        let approved = try await world.verifier.verify(world.signed(report: report), requiring: [.scan])
        #expect(
            approved.account == "alice" && approved.body == payout.body && approved.installation == world.phone.identity
        )
        #expect(approved.approvals.report == world.store.report(report))
        #expect(
            await world.outcome(verifying: try await world.signed(report: report), [.scan])
                == RefusalReason.reportSpent.id)
    }

    @Test func aReportApprovesNoOtherRequest() async throws {
        let world = try await World()
        var others = [payout, payout, payout, payout, payout]
        others[0].method = "PUT"
        others[1].path = "/payees"
        others[2].query = ""
        others[3].body = []
        // This request has the same characters, divided differently between its path and its query.
        others[4].path = "/payoutsfast"
        others[4].query = "=1"
        for other in others + [nil] {
            let request = try await world.signed(report: world.report(approving: other))
            #expect(await world.outcome(verifying: request, [.scan]) == RefusalReason.reportForAnotherRequest.id)
        }
    }

    @Test func aReportMustBeNamedAndKnown() async throws {
        let world = try await World()
        for (header, reason) in [
            (nil, RefusalReason.reportNotNamed), ("7", .reportUnknown), (otherID.string, .reportUnknown),
        ] {
            #expect(
                await world.outcome(verifying: try await world.signed().with("X-Integrity-Report", header), [.scan])
                    == reason.id)
        }
    }

    @Test func aReportServesOnlyItsSession() async throws {
        let world = try await World()
        let report = try await world.report()
        var sameID = try #require(world.server.accounts.session(forBearerToken: world.token))
        sameID.account = "bob"
        world.server.accounts.setSession(sameID, forBearerToken: "bob")
        for token in [try world.signIn("alice"), "bob"] {
            let request = try await world.signed(token: token, report: report)
            #expect(await world.outcome(verifying: request, [.scan]) == RefusalReason.reportForAnotherSession.id)
        }
        #expect(await world.outcome(verifying: try await world.signed(report: report), [.scan]) == nil)
    }

    @Test(arguments: [(119, nil), (120, RefusalReason.reportTooOld.id)])
    func aReportApprovesForTwoMinutes(age: Int, expected: String?) async throws {
        let world = try await World()
        let report = try await world.report()
        world.clock.advance(seconds: age)
        #expect(await world.outcome(verifying: try await world.signed(report: report), [.scan]) == expected)
    }

    @Test(arguments: [
        (ScanDecision.scanAgain, RefusalReason.reportInconclusive), (.review, .reportHeld), (.block, .reportBlocked),
    ])
    func noSecondFactorMakesUpForADecision(decision: ScanDecision, reason: RefusalReason) async throws {
        let world = try await World(scans: ScanPolicy { _ in decision })
        let report = try await world.report()
        let refusal = try await world.refusal(
            verifying: world.signed(report: report, stepUp: true), [.stepUp(.anyFactor), .scan])
        #expect(refusal.reason == reason && refusal.heldReport == (decision == .review ? report : nil))
        #expect(world.store.report(report)?.spentAt == nil)
    }

    @Test(arguments: [true, false]) func aSecondFactorReportNeedsOne(stepUp: Bool) async throws {
        let world = try await World(scans: ScanPolicy { _ in .secondFactor })
        try await world.phone.setPIN(rightPIN, token: world.token)
        let report = try await world.report()
        #expect(
            await world.outcome(verifying: try await world.signed(report: report), [.scan])
                == RefusalReason.reportNeedsSecondFactor.id)
        let forged = try await world.signed(
            report: report, stepUp: true, spoiling: .signer(of: .stepUpProof, world.phone.key))
        #expect(await world.outcome(verifying: forged, [.scan]) == RefusalReason.stepUpSignatureInvalid.id)
        let request = try await world.signed(report: report, stepUp: stepUp, pin: stepUp ? nil : rightPIN)
        #expect(await world.outcome(verifying: request, [.scan]) == nil)
    }

    @Test func theReportIsSpentLast() async throws {
        let world = try await World()
        let report = try await world.report()
        let requirements = [.scan, .stepUp(.biometric)] as Requirements
        #expect(
            await world.outcome(verifying: try await world.signed(report: report), requirements)
                == RefusalReason.stepUpMissing.id)
        #expect(
            await world.outcome(verifying: try await world.signed(report: report, stepUp: true), requirements) == nil)
    }

    @Test func theHostsTransactionSpendsInPlaceOfTheStore() async throws {
        struct Transaction: ReportSpending {
            let wins: Bool
            func spendReport(_ id: ReportID, at time: Timestamp) -> Bool { wins }
        }
        let world = try await World()
        let report = try await world.report()
        for wins in [true, false] {
            let proved = try await world.verifier.prove(world.signed(report: report))
            let outcome = await world.outcome {
                _ = try await proved.require([.scan], spendingIn: Transaction(wins: wins))
            }
            #expect(outcome == (wins ? nil : RefusalReason.reportSpent.id))
            #expect(world.store.report(report)?.spentAt == nil)
        }
    }

    @Test func sixtyFourRequestsWithOneReportHaveOneWinner() async throws {
        let world = try await World()
        let report = try await world.report()
        world.spy.holdAll(64, at: "spendReport(_:at:)")
        let endings = await race { _ in
            _ = try await world.verifier.verify(world.signed(report: report), requiring: [.scan])
        }
        #expect(endings == ["accepted": 1, RefusalReason.reportSpent.id: 63])
    }
}

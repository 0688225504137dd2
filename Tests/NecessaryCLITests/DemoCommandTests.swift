import Foundation
import NecessaryTesting
import Testing

@testable import NecessaryCLI

struct DemoCommandTests {
    @Test func showsEachRefusalsReason() async {
        let outcome = await Outcome(of: ["demo"])
        #expect(outcome.code == .success && !outcome.output.contains("NOT AS INTENDED"))
        for reason in [RefusalReason.proofReplayed, .proofBodyMismatch, .proofSignatureInvalid, .reportHeld] {
            #expect(outcome.output.contains("refused   \(reason.code): \(reason)"))
        }
    }

    @Test func failsIfAnOutcomeIsNotTheIntendedOne() async {
        let tool = NecessaryTool(subcommands: [DemoCommand(requirements: [.stepUp(.passcode)])])
        let outcome = await Outcome(of: ["demo"], tool: tool)
        #expect(outcome.code == .checkFailed)
        #expect(outcome.output.contains("\(RefusalReason.stepUpFactorNotAccepted)  <- NOT AS INTENDED"))
    }
}

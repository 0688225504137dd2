import NecessaryTesting
import TestSupport
import Testing

extension Payout {
    var details: KeyValuePairs<String, String> { ["Amount": "\(amount) cents", "To": payee] }
    var subject: ConfirmationSubject { get throws { try ConfirmationSubject("payout", details: details) } }

    func onTheWeb(by account: AccountID = "ann") throws -> WebAction {
        try WebAction(event, by: account, from: "192.0.2.7", showing: details)
    }
}

extension TestGate {
    var confirmations: Confirmations { get throws { try #require(gate.confirmations) } }

    func ask(_ payout: Payout = Payout()) async throws -> AskedConfirmation {
        try await confirmations.ask("ann", toConfirm: payout.subject)
    }

    /// Begins a payout in Ann's browser, which must need the phone.
    func begin(_ payout: Payout, confirming when: WebConfirming = .always) async throws -> AskedConfirmation {
        let next = try await gate.approve(payout.onTheWeb(), confirming: when)
        guard case .confirm(let asked) = next else { throw CouldNotCheck(.misuse, "it was approved with no phone") }
        return asked
    }

    func finish(_ payout: Payout, _ asked: AskedConfirmation) async -> String {
        await end { _ = try await gate.approve(payout.onTheWeb(), confirmedBy: asked.id) }
    }

    func state(of asked: AskedConfirmation) async throws -> ConfirmationState {
        try await confirmations.outcome(of: asked.id, within: .zero)
    }
}

extension SimulatedApp {
    func shown(_ asked: AskedConfirmation) async throws -> ShownConfirmation {
        try #require(await confirmations().first { $0.id == asked.id })
    }

    func approve(_ asked: AskedConfirmation) async throws {
        try await approve(shown(asked), code: asked.code)
    }
}

extension AskedConfirmation {
    var wrongCode: String { code == "000000" ? "000001" : "000000" }
}

import NecessaryTesting

struct Payout: Decodable {
    static let request: AppRequest = AppRequest("/payouts", json: ["amount": 2500, "payee": "landlord"])

    let amount: Int64
    let payee: String
}

extension TestGate {
    /// A new gate with every module on, whose IDs and codes are the same each time.
    static func repeatable() async throws -> TestGate {
        try await TestGate { $0.random = Dice(seed: 0) }
    }

    func approve(payout request: DeviceRequest) async throws -> ApprovedAction<Payout> {
        try await gate.approve(request, as: Payout.self, requiring: []) { .payout($0.amount, to: $0.payee) }
    }

    func askToConfirm(_ account: AccountID) async throws -> AskedConfirmation {
        guard let confirmations = gate.confirmations else { throw ConfigurationError("confirmations are off") }
        return try await confirmations.ask(
            account, toConfirm: ConfirmationSubject("payout", details: ["To": "landlord"]))
    }

    func requirePrintableEvents() throws {
        for event in log.events { try requireOnePrintableLine(event.description, as: "every event") }
    }
}

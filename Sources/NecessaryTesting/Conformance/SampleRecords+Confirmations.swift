extension SampleRecords {
    /// A confirmation that waits.
    func confirmation(_ name: String = "confirmation", askedAt time: Timestamp = Self.time) throws -> ConfirmationRecord
    {
        var question = ConfirmationRecord.Question(
            kind: "payout", details: ["To": .string(Self.oddText), "Amount": "1"], codeDigest: try digest("code"),
            requirements: #"["app_pin"]"#, askedAt: time, expiresAt: time.adding(seconds: 300))
        question.actionDigest = try digest("action")
        return ConfirmationRecord(
            id: try id(name), account: account, question: question, keepUntil: time.adding(seconds: 900))
    }

    /// The sample confirmation once it is spent, with every part changed that can change.
    func spentConfirmation() throws -> ConfirmationRecord {
        var record = try confirmation()
        record.version = 2
        record.state = .approved
        record.wrongCodes = 1
        record.decidedAt = Self.time.adding(seconds: 1)
        record.decidedBy = try identity().thumbprint
        record.spentAt = Self.time.adding(seconds: 2)
        record.receipt = ["receipt_format": 1]
        return record
    }

    package func populateConfirmations(_ store: any ConfirmationStore) async throws {
        try await store.insert(confirmation())
        try require(await store.replaceConfirmation(spentConfirmation(), ifAtVersion: 1), true, "the replacement")
    }

    /// Throws unless the store holds what ``populateConfirmations(_:)`` put there.
    package func verifyConfirmations(_ store: any ConfirmationStore) async throws {
        let held = try await store.confirmation(confirmation().id)
        try require(held, spentConfirmation(), "the confirmation")
        try require(held?.question.details.members.map(\.name), ["To", "Amount"], "the order of its details")
    }
}

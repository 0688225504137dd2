/// A confirmation as it stood when it was read. It does not have the code.
public struct Confirmation: Sendable {
    /// Its name, which the phone signs.
    public let id: ConfirmationID
    /// Whose phone is to decide.
    public let account: AccountID
    /// What is asked.
    public let subject: ConfirmationSubject
    /// Where it stands. **`approved` alone lets nothing through**: only spending it does.
    public let state: ConfirmationState
    /// When it was asked for.
    public let askedAt: Timestamp
    /// From this moment no phone can decide it.
    public let expiresAt: Timestamp
    /// When a phone decided it, or it was cancelled.
    public let decidedAt: Timestamp?
    /// The key of the phone that decided it.
    public let decidedBy: KeyThumbprint?
    /// How many wrong codes were typed.
    public let wrongCodes: Int
    /// When its approval was spent.
    public let spentAt: Timestamp?
    /// What the phone signed to approve or decline it.
    public let receipt: RequestReceipt?

    init(_ record: ConfirmationRecord, at now: Timestamp) {
        id = record.id
        account = record.account
        subject = record.subject
        state = record.state(at: now)
        askedAt = record.question.askedAt
        expiresAt = record.question.expiresAt
        decidedAt = record.decidedAt
        decidedBy = record.decidedBy
        wrongCodes = record.wrongCodes
        spentAt = record.spentAt
        receipt = record.receipt.map(RequestReceipt.init(json:))
    }
}

/// A confirmation that has just been asked for. Printing one does not show its code.
public struct AskedConfirmation: Sendable {
    /// Keep this with the action, to read the state and to spend the approval.
    public let id: ConfirmationID
    /// From this moment no phone can decide it.
    public let expiresAt: Timestamp
    let digits: Redacted<String>

    /// Six digits to show or say where the action began. They cannot be had again.
    public var code: String { digits.value }
}

extension ConfirmationRecord {
    var subject: ConfirmationSubject { ConfirmationSubject(kind: question.kind, json: question.details) }

    func state(at now: Timestamp) -> ConfirmationState {
        state == .waiting && now >= question.expiresAt ? .expired : state
    }
}

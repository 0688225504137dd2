/// A confirmation as it stood when it was read. It does not have the code.
public struct Confirmation: Sendable {
    /// The confirmation's ID, which the phone signs.
    public let id: ConfirmationID
    /// The account whose phone is to decide.
    public let account: AccountID
    /// What the person is asked to confirm.
    public let subject: ConfirmationSubject
    /// Where the confirmation stands. **`approved` alone lets nothing through**: only spending it does.
    public let state: ConfirmationState
    /// When the confirmation was asked for.
    public let askedAt: Timestamp
    /// The moment from which no phone can decide the confirmation.
    public let expiresAt: Timestamp
    /// When a phone decided the confirmation, or it was cancelled. `nil` if neither has happened.
    public let decidedAt: Timestamp?
    /// The key of the phone that decided the confirmation, or `nil` if none has.
    public let decidedBy: KeyThumbprint?
    /// How many wrong codes were typed.
    public let wrongCodes: Int
    /// When the approval was spent, or `nil` if none has been.
    public let spentAt: Timestamp?
    /// What a phone signed to approve or decline the confirmation, or `nil` if none has decided it.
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
    /// The confirmation's ID. Keep it with the action, to read the state and to spend the approval.
    public let id: ConfirmationID
    /// The moment from which no phone can decide the confirmation.
    public let expiresAt: Timestamp
    let digits: Redacted<String>

    /// The six digits to show or say where the action began. They cannot be had again.
    public var code: String { digits.value }
}

extension ConfirmationRecord {
    var subject: ConfirmationSubject { ConfirmationSubject(kind: question.kind, json: question.details) }

    func state(at now: Timestamp) -> ConfirmationState {
        state == .waiting && now >= question.expiresAt ? .expired : state
    }
}

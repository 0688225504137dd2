/// What the engine keeps notes of.
enum NoteName: String {
    /// Whose turn it is, on a subject whose actions are decided one at a time. Its value is random, and changes with
    /// each action.
    case turn
    /// An account's first phone. Its value stands for the key.
    case firstPhone = "first_phone"
    /// A fraud mark. On an account, a key or a hint, its value is the time of marking. On one account's hint, it is the
    /// time at which the key came.
    case mark
    /// A rejection of one account's payee, whose source is the decision. Its value is the time.
    case rejection
    /// An approval that one account's phone gave to another, whose source is the code. Its value is the time.
    case approval
    /// The usual amount of an account that was imported.
    case usualAmount = "usual_amount"
}

extension RiskNote {
    init(
        _ name: NoteName, on subject: RiskSubject, from source: Bytes32 = .zero, value: Int64, owner: AccountID?,
        keepUntil: Timestamp
    ) {
        self.init(on: subject, name: name.rawValue, source: source, value: value, owner: owner, keepUntil: keepUntil)
    }
}

extension [RiskNote] {
    func all(_ name: NoteName, on subject: RiskSubject?) -> [RiskNote] {
        filter { $0.name == name.rawValue && $0.subject == subject }
    }

    func value(_ name: String, on subject: RiskSubject?) -> Int64? {
        first { $0.name == name && $0.subject == subject }?.value
    }
}

extension Bytes32 {
    /// The first eight bytes, as the value of a note.
    var noteValue: Int64 { Int64(bitPattern: UInt64(bigEndianBytes: bytes[..<8])) }
}

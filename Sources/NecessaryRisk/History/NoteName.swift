/// What the engine keeps notes of.
enum NoteName: String {
    /// On whoever's actions are decided one at a time. Its value is random, and changes with each.
    case turn
    /// On an account. Its value stands for the key that was its first.
    case firstPhone = "first_phone"
    /// On an account, a key or a hint, with the time. On one account's hint, with the time at which the key came.
    case mark
    /// On one account's payee, from a decision. Its value is the time.
    case rejection
    /// On one account's phone, from the code with which it approved another. Its value is the time.
    case approval
    /// On an account that was imported.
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
    /// Its first eight bytes, as the value of a note.
    var noteValue: Int64 { Int64(bitPattern: UInt64(bigEndianBytes: bytes[..<8])) }
}

/// What a person is asked to confirm. The phone shows it and signs it, so put in all that they agree to, such as the
/// amount, its currency and the payee's account. Printing one shows no detail.
///
/// ```swift
/// let payout = try ConfirmationSubject(
///     "payout", details: ["Amount": "25.00 EUR", "To": "DE02 1203 0000 0000 2020 51"])
/// ```
public struct ConfirmationSubject: Equatable, Sendable {
    /// One thing that the phone shows.
    public typealias Detail = (name: String, text: String)

    private static let mostDetails: Int = 16

    /// Your name for what is confirmed, by which the app chooses its screen.
    public let kind: String
    let json: Redacted<JSONObject>

    /// The details, in the order in which the phone shows them.
    public var details: [Detail] { json.value.members.map { ($0.name, $0.value.string ?? "") } }

    /// Makes a subject with up to 16 details. The kind and each name have 1 to 64 bytes, and a text has up to 512.
    ///
    /// - Throws: The `Refusal` `confirmationUnfit` if those limits are broken, a name stands twice, or a character ends
    ///   a line or overrides the direction of text. With such a character in a payee's name, a thief could make the
    ///   phone show another amount.
    public init(_ kind: String, details: some Sequence<(String, String)>) throws(Refusal) {
        try Self.requireFit(kind, "the kind", bytes: 1...64)
        var object: JSONObject = [:]
        for (name, text) in details {
            try Self.requireFit(name, "a name", bytes: 1...64)
            try Self.requireFit(text, "the text of \(name.quoted)", bytes: 0...512)
            guard object[name] == nil else { throw Refusal(.confirmationUnfit, "\(name.quoted) stands twice") }
            guard object.members.count < Self.mostDetails else {
                throw Refusal(.confirmationUnfit, "there are over \(Self.mostDetails) details")
            }
            object[name] = .string(text)
        }
        self.init(kind: kind, json: object)
    }

    /// Makes a subject from details that are written as a dictionary, whose order is kept.
    ///
    /// - Throws: The `Refusal` `confirmationUnfit` for details that break the limits of the initialiser that takes a
    ///   sequence.
    public init(_ kind: String, details: KeyValuePairs<String, String>) throws(Refusal) {
        try self.init(kind, details: details.map { ($0.key, $0.value) })
    }

    init(kind: String, json: JSONObject) {
        self.kind = kind
        self.json = Redacted(json)
    }

    /// Whether two subjects have the same bytes in their kind and their details, in whatever order.
    public static func == (left: ConfirmationSubject, right: ConfirmationSubject) -> Bool {
        left.kind.hasSameBytes(as: right.kind) && left.json.value == right.json.value
    }

    /// Refuses details other than this subject's. No refusal quotes a text, since that may be a payee.
    func requireShown(as sent: JSONObject) throws(Refusal) {
        let own = json.value
        if let missing = own.members.first(where: { sent[$0.name] == nil }) {
            throw Refusal(.confirmationDetailMissing, missing.name.quoted)
        }
        guard sent == own else {
            let changed = own.members.first { sent[$0.name] != $0.value }
            throw Refusal(.confirmationDetailChanged, changed?.name.quoted ?? "one is added")
        }
    }

    private static func requireFit(_ text: String, _ what: String, bytes: ClosedRange<Int>) throws(Refusal) {
        guard bytes.contains(text.utf8.count) else {
            throw Refusal(.confirmationUnfit, "\(what) must have \(bytes.lowerBound) to \(bytes.upperBound) bytes")
        }
        // Joiners and the other marks of direction are let through, since Persian names and Hebrew amounts need them.
        let unfit: [Unicode.GeneralCategory] = [.control, .lineSeparator, .paragraphSeparator]
        let overrides: ClosedRange<UInt32> = 0x202D...0x202E
        let hasControl = text.unicodeScalars.contains {
            unfit.contains($0.properties.generalCategory) || overrides.contains($0.value)
        }
        guard !hasControl else { throw Refusal(.confirmationUnfit, "\(what) has a control character") }
    }
}

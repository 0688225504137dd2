/// One probe's entry in the contract.
struct ProbeRule: Sendable {
    typealias Fields = KeyValuePairs<String, Shape>

    /// What any probe may carry.
    private static let common: Fields = [
        "status": .cases(of: ProbeStatus.self), "error": .text, "error_type": .anything, "reason": .anything,
        "unread": .reasons,
    ]

    let role: ProbeRole
    let shapes: [String: Shape]
    /// The fields without which an `ok` answer is incomplete.
    let needed: [String]
    /// Further such fields of a code comparison that ran.
    let neededOnceChecked: [String]
    /// A count of what the probe read, which is never 0 in a running app.
    let itemsRead: String?

    /// - Parameter untyped: Fields that the contract names but puts no rule on.
    init(
        _ role: ProbeRole, needed: Fields = [:], onceChecked: Fields = [:], optional: Fields = [:],
        untyped: [String] = [], itemsRead: String? = nil
    ) {
        self.role = role
        self.itemsRead = itemsRead
        let typed = [Self.common, needed, onceChecked, optional].joined().map { ($0.key, $0.value) }
        self.shapes = Dictionary(typed + untyped.map { ($0, .anything) }) { _, last in last }
        self.needed = needed.map(\.key)
        self.neededOnceChecked = onceChecked.map(\.key)
    }
}

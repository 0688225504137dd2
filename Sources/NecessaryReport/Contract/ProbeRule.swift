import NecessaryCore

/// One probe's entry in the contract. Each field that it names has a fixed place.
final class ProbeRule: Sendable {
    typealias Fields = KeyValuePairs<String, Shape>

    /// What any probe may carry. These have the first places in every rule.
    private static let common: Fields = [
        "status": .cases(of: ProbeStatus.self), "unread": .reasons, "error": .text, "error_type": .anything,
        "reason": .anything,
    ]
    static var placeOfStatus: Int { 0 }
    static var placeOfUnread: Int { 1 }

    let role: ProbeRole
    /// Every field that the contract names, with its shape.
    let fields: [(name: String, shape: Shape)]
    /// The places of the fields without which an `ok` answer is incomplete.
    let needed: Range<Int>
    /// The places of the further fields that a code comparison needs once it has run.
    let neededOnceChecked: Range<Int>
    /// A count of what the probe read, which is never 0 in a running app.
    let itemsRead: String?
    private let names: NameList

    /// Lays the fields out in this order: the common ones, then those of each parameter.
    ///
    /// - Parameter untyped: Fields that the contract names but puts no rule on.
    init(
        _ role: ProbeRole, needed: Fields = [:], onceChecked: Fields = [:], optional: Fields = [:],
        untyped: [String] = [], itemsRead: String? = nil
    ) {
        self.role = role
        self.itemsRead = itemsRead
        let typed = [Self.common, needed, onceChecked, optional].joined().map { ($0.key, $0.value) }
        fields = typed + untyped.map { ($0, .anything) }
        names = NameList(fields.map(\.name))
        self.needed = Self.common.count..<Self.common.count + needed.count
        neededOnceChecked = self.needed.upperBound..<self.needed.upperBound + onceChecked.count
    }

    /// The field's place, or `nil` if the contract does not name it.
    func place(of field: JSONView) -> Int? { names.place(of: field) }

    func shape(of field: JSONView) -> Shape? { place(of: field).map { fields[$0].shape } }

    func needs(_ name: String) -> Bool { names.place(of: name).map(needed.contains) == true }
}

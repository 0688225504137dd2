import NecessaryCore

/// A type that a probe's field can be read as.
protocol FieldValue: Sendable {
    init?(field: JSONView)
}

extension FieldValue where Self: RawRepresentable<String> {
    init?(field: JSONView) {
        guard let name = field.string else { return nil }
        self.init(rawValue: name)
    }
}

extension Bool: FieldValue {
    init?(field: JSONView) {
        guard let flag = field.bool else { return nil }
        self = flag
    }
}

extension Int: FieldValue {
    init?(field: JSONView) {
        guard let integer = field.integer else { return nil }
        self.init(exactly: integer)
    }
}

extension Double: FieldValue {
    init?(field: JSONView) {
        guard let number = field.number else { return nil }
        self = number
    }
}

extension String: FieldValue {
    init?(field: JSONView) {
        guard let text = field.string else { return nil }
        self = text
    }
}

extension Bytes32: FieldValue {
    init?(field: JSONView) {
        guard let digits = field.utf8 else { return nil }
        self.init(hexDigits: digits)
    }
}

extension Timestamp: FieldValue {
    init?(field: JSONView) {
        guard let seconds = field.integer else { return nil }
        self.init(unixSeconds: seconds)
    }
}

extension [String: String]: FieldValue {
    init?(field: JSONView) {
        guard let members = field.members else { return nil }
        let texts = members.compactMap { member in member.string.map { (member.name, $0) } }
        guard texts.count == field.childCount else { return nil }
        // Names that differ as bytes can still be equal as strings.
        self.init(texts) { first, _ in first }
    }
}

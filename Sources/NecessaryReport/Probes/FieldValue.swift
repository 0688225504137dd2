import NecessaryCore

/// A type that a probe's field can be read as.
protocol FieldValue: Sendable {
    init?(field: JSONValue)
}

extension FieldValue where Self: RawRepresentable<String> {
    init?(field: JSONValue) {
        guard let name = field.string else { return nil }
        self.init(rawValue: name)
    }
}

extension Bool: FieldValue {
    init?(field: JSONValue) {
        guard let flag = field.bool else { return nil }
        self = flag
    }
}

extension Int: FieldValue {
    init?(field: JSONValue) {
        guard let integer = field.integer else { return nil }
        self.init(exactly: integer)
    }
}

extension Double: FieldValue {
    init?(field: JSONValue) {
        guard let number = field.number else { return nil }
        self = number
    }
}

extension String: FieldValue {
    init?(field: JSONValue) {
        guard let text = field.string else { return nil }
        self = text
    }
}

extension Bytes32: FieldValue {
    init?(field: JSONValue) {
        guard let hex = field.string else { return nil }
        self.init(hex: hex)
    }
}

extension Timestamp: FieldValue {
    init?(field: JSONValue) {
        guard let seconds = field.integer else { return nil }
        self.init(unixSeconds: seconds)
    }
}

extension [String: String]: FieldValue {
    init?(field: JSONValue) {
        guard let members = field.object?.members else { return nil }
        let texts = members.compactMap { name, value in value.string.map { (name, $0) } }
        guard texts.count == members.count else { return nil }
        // Names that differ as bytes can still be equal as strings.
        self.init(texts) { first, _ in first }
    }
}

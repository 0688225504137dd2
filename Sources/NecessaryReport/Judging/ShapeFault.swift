import NecessaryCore

/// The first way in which a value departs from its shape. It describes the contract, and never quotes the value.
struct ShapeFault {
    fileprivate let code: ContractFinding.Code
    fileprivate let detail: String
    /// From the checked value down to the fault. It is built on the way out, so sound reports pay nothing for it.
    private var path: String = ""

    fileprivate init(_ code: ContractFinding.Code, _ detail: String) {
        self.code = code
        self.detail = detail
    }

    fileprivate func under(_ step: String) -> ShapeFault {
        var fault = self
        fault.path = step + path
        return fault
    }

    func finding(probe: ProbeName? = nil, field: String) -> ContractFinding {
        ContractFinding(code, probe: probe, field: field + path, detail)
    }
}

extension Shape {
    /// The fault of a member that has to be there.
    func fault(inRequired value: JSONValue?) -> ShapeFault? {
        guard let value else { return ShapeFault(.memberMissing, "is missing") }
        return fault(in: value)
    }

    func fault(in value: JSONValue) -> ShapeFault? {
        switch (self, value) {
        case (.anything, _), (.flag, .bool), (.text, .string), (.anyObject, .object):
            nil
        case (.integer(let range), .integer(let integer)):
            range.fault(in: integer)
        case (.number(let range), .integer(let integer)):
            range.fault(in: Double(integer))
        case (.number(let range), .real(let real)):
            range.fault(in: real)
        case (.boundedText(let length, let format), .string(let text)):
            Self.fault(in: text, length: length, format: format)
        case (.oneOf(let choices), .string(let text)):
            choices.contains(text) ? nil : ShapeFault(.unknownValue, "is none of \(choices.joined(separator: ", "))")
        case (.list(let item, let limit, let order), .array(let items)):
            Self.fault(inCount: items.count, limit: limit) ?? item.fault(inEach: items) ?? order.fault(in: items)
        case (.map(let names, let values, let limit), .object(let object)):
            Self.fault(inCount: object.members.count, limit: limit)
                ?? Self.fault(inMap: object, names: names, values: values)
        case (.record(let required, let optional), .object(let object)):
            Self.fault(inRecord: object, required: required, optional: optional)
        default:
            ShapeFault(.wrongType, "is not \(typeName)")
        }
    }

    private var typeName: String {
        switch self {
        case .anything: "a value"
        case .flag: "true or false"
        case .integer: "a 64-bit integer, written without a fraction or an exponent"
        case .number: "a number"
        case .text, .boundedText, .oneOf: "text"
        case .list: "a list"
        case .anyObject, .map, .record: "an object"
        }
    }

    private func fault(inEach items: [JSONValue]) -> ShapeFault? {
        for (index, item) in items.enumerated() {
            if let fault = fault(in: item) { return fault.under("[\(index)]") }
        }
        return nil
    }

    private static func fault(in text: String, length: ClosedRange<Int>, format: TextFormat?) -> ShapeFault? {
        guard length.contains(text.unicodeScalars.count) else {
            let allowed = length.count == 1 ? "\(length.lowerBound)" : "\(length.lowerBound) to \(length.upperBound)"
            return ShapeFault(.wrongLength, "is not \(allowed) characters long")
        }
        guard let format, !format.matches(text) else { return nil }
        return ShapeFault(.wrongFormat, "is not \(format.rawValue)")
    }

    private static func fault(inCount count: Int, limit: Int) -> ShapeFault? {
        count <= limit ? nil : ShapeFault(.tooManyItems, "has more than \(limit) entries")
    }

    private static func fault(inMap object: JSONObject, names: Shape, values: Shape) -> ShapeFault? {
        for (name, value) in object.members {
            if let fault = names.fault(in: .string(name)) { return ShapeFault(fault.code, "a name \(fault.detail)") }
            if let fault = values.fault(in: value) { return ShapeFault(fault.code, "a value \(fault.detail)") }
        }
        return nil
    }

    private static func fault(
        inRecord object: JSONObject, required: KeyValuePairs<String, Shape>, optional: KeyValuePairs<String, Shape>
    ) -> ShapeFault? {
        var known = required.count
        for (name, shape) in required {
            if let fault = shape.fault(inRequired: object[name]) { return fault.under(".\(name)") }
        }
        for (name, shape) in optional {
            guard let value = object[name] else { continue }
            if let fault = shape.fault(in: value) { return fault.under(".\(name)") }
            known += 1
        }
        return object.members.count == known ? nil : ShapeFault(.unexpectedMember, "has a member that it may not have")
    }
}

extension Shape.ListOrder {
    /// Texts are compared as UTF-8 bytes, whose order is that of code points.
    fileprivate func fault(in items: [JSONValue]) -> ShapeFault? {
        switch self {
        case .any:
            return nil
        case .distinct:
            let texts = Set(items.compactMap(\.string).map { Array($0.utf8) })
            return texts.count == items.count ? nil : ShapeFault(.repeatedItem, "has an entry twice")
        case .ascending(let member):
            let keys = items.compactMap { $0[member]?.string?.utf8 }
            let rises = zip(keys, keys.dropFirst()).allSatisfy { $0.lexicographicallyPrecedes($1) }
            return rises ? nil : ShapeFault(.outOfOrder, "is not in strictly ascending order of \(member)")
        }
    }
}

extension ClosedRange {
    fileprivate func fault(in value: Bound) -> ShapeFault? {
        contains(value) ? nil : ShapeFault(.outOfRange, "is not between \(lowerBound) and \(upperBound)")
    }
}

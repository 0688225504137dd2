import NecessaryCore

/// The first way in which a value departs from its shape. It describes the contract, and never quotes the value.
struct ShapeFault {
    fileprivate let code: ContractFinding.Code
    fileprivate let detail: String
    /// The path from the checked value down to the fault. It is built on the way out, so sound reports pay nothing for
    /// it.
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
    func fault(inRequired value: JSONView?) -> ShapeFault? {
        guard let value else { return ShapeFault(.memberMissing, "is missing") }
        return fault(in: value)
    }

    func fault(in value: JSONView) -> ShapeFault? {
        switch (self, value.kind) {
        case (.anything, _), (.flag, .bool), (.text, .string), (.anyObject, .object):
            nil
        case (.integer(let range), .integer(let integer)):
            range.fault(in: integer)
        case (.number(let range), .integer(let integer)):
            range.fault(in: Double(integer))
        case (.number(let range), .real(let real)):
            range.fault(in: real)
        case (.boundedText(let length, let format), .string):
            Self.fault(inText: value.utf8 ?? [], length: length, format: format)
        case (.oneOf(let choices), .string):
            choices.contains(where: value.isString)
                ? nil : ShapeFault(.unknownValue, "is none of \(choices.joined(separator: ", "))")
        case (.list(let item, let limit, let order), .array):
            Self.fault(inCount: value.childCount, limit: limit) ?? item.fault(inEach: value) ?? order.fault(in: value)
        case (.map(let nameLength, let values, let limit), .object):
            Self.fault(inCount: value.childCount, limit: limit)
                ?? Self.fault(inMap: value, nameLength: nameLength, values: values)
        case (.record(let required, let optional), .object):
            Self.fault(inRecord: value, required: required, optional: optional)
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

    private func fault(inEach list: JSONView) -> ShapeFault? {
        for (index, item) in list.children.enumerated() {
            if let fault = fault(in: item) { return fault.under("[\(index)]") }
        }
        return nil
    }

    private static func fault(inText utf8: ArraySlice<UInt8>, length: ClosedRange<Int>, format: TextFormat?)
        -> ShapeFault?
    {
        guard length.contains(utf8.count { !UTF8.isContinuation($0) }) else {
            let allowed = length.count == 1 ? "\(length.lowerBound)" : "\(length.lowerBound) to \(length.upperBound)"
            return ShapeFault(.wrongLength, "is not \(allowed) characters long")
        }
        guard let format, !format.matches(utf8: utf8) else { return nil }
        return ShapeFault(.wrongFormat, "is not \(format.rawValue)")
    }

    static func fault(inCount count: Int, limit: Int) -> ShapeFault? {
        count <= limit ? nil : ShapeFault(.tooManyItems, "has more than \(limit) entries")
    }

    private static func fault(inMap object: JSONView, nameLength: ClosedRange<Int>, values: Shape) -> ShapeFault? {
        for member in object.children {
            if let fault = fault(inText: ArraySlice(member.name.utf8), length: nameLength, format: nil) {
                return ShapeFault(fault.code, "a name \(fault.detail)")
            }
            if let fault = values.fault(in: member) { return ShapeFault(fault.code, "a value \(fault.detail)") }
        }
        return nil
    }

    private static func fault(
        inRecord object: JSONView, required: KeyValuePairs<String, Shape>, optional: KeyValuePairs<String, Shape>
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
        return object.childCount == known ? nil : ShapeFault(.unexpectedMember, "has a member that it may not have")
    }
}

extension Shape.ListOrder {
    /// The fault of a list that is not in this order. Texts are compared as UTF-8 bytes, whose order is that of code
    /// points.
    fileprivate func fault(in list: JSONView) -> ShapeFault? {
        switch self {
        case .any:
            return nil
        case .distinct:
            let texts = Set(list.children.compactMap(\.utf8))
            return texts.count == list.childCount ? nil : ShapeFault(.repeatedItem, "has an entry twice")
        case .ascending(let member):
            let keys = list.children.compactMap { $0[member]?.utf8 }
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

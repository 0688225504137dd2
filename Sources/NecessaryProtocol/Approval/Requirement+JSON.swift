// A requirement as a store keeps it, and as vectors write it.
extension Requirement {
    private static let traits: KeyValuePairs<String, StepUpKeyTraits> = ["per_use": .perUse, "reenrolled": .reenrolled]

    /// The requirement as JSON, or `nil` if any part of it is code, which cannot be stored.
    package var json: JSONValue? {
        switch kind {
        case .appPIN:
            return "app_pin"
        case .scan(let secondFactor):
            return secondFactor.json.map { ["scan_second_factor": $0] }
        case .secondFactor(let factor):
            return factor.json.map { ["second_factor": $0] }
        case .anyOf(let alternatives):
            return alternatives.json.map { ["any_of": $0] }
        case .stepUp(let factors, let traits):
            let factor = factors.accepted.count == 1 ? factors.accepted[0].rawValue : "any"
            let only = Self.traits.filter { traits.contains($0.value) }.map { JSONValue.string($0.key) }
            return ["step_up": .string(factor), "only": .array(only)]
        case .condition, .decision, .custom, .deferred:
            return nil
        }
    }

    package static func read(from json: JSONValue) -> Requirement? {
        if json == "scan" { return .scan }
        if json == "app_pin" { return .appPIN }
        if let list = json["any_of"] { return list.elements(as: read).map(anyOf) }
        if let factor = json["scan_second_factor"] { return read(from: factor).map(scan(secondFactor:)) }
        if let factor = json["second_factor"] { return read(from: factor).map(secondFactor) }

        let named: [String: StepUpFactors] = ["any": .anyFactor, "passcode": .passcode, "biometric": .biometric]
        let only = (json["only"] ?? []).elements { name in traits.first { name == .string($0.key) }?.value }
        guard let factors = json["step_up"]?.string.flatMap({ named[$0] }), let only else { return nil }
        return .stepUp(factors, only: StepUpKeyTraits(only))
    }
}

extension Requirements {
    package var json: JSONValue? {
        let all = compactMap(\.json)
        return all.count == count ? .array(all) : nil
    }
}

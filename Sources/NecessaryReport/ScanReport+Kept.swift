import NecessaryCore

extension ScanReport {
    /// Over twice the size of a full report. Up to here nothing that the contract names is shortened.
    private static let roomyBytes: Int = 8 << 10
    private static let mostKeptBytes: Int = 16 << 10
    private static let bytesOfShortenedField: Int = 256

    /// What a store keeps: the members, probes and fields that the contract names, with no white space.
    ///
    /// If that is large, the fields on whose size the contract puts no bound are shortened. If it is still too large,
    /// this is `nil`.
    package func keptBytes(under plan: ProbePlan) -> [UInt8]? {
        let whole = known(under: plan) { value, _ in value }.serialized()
        guard whole.count > Self.roomyBytes else { return whole }
        let shortened = known(under: plan) { value, shape in
            shape.isOpen ? value.shortened(to: Self.bytesOfShortenedField) : value
        }.serialized()
        return shortened.count <= Self.mostKeptBytes ? shortened : nil
    }

    private func known(under plan: ProbePlan, _ keep: (JSONValue, Shape) -> JSONValue) -> JSONObject {
        let rules = ReportContract.probes(on: platform)
        let probes: [(String, JSONValue)] = (json["probe_results"]?.object?.members ?? []).compactMap { name, answer in
            let probe = ProbeName(rawValue: name)
            guard let rule = rules[probe] ?? (plan.asks(for: probe) ? ProbeRule(.volunteered(.extra)) : nil) else {
                return nil
            }
            let fields: [(String, JSONValue)] = (answer.object?.members ?? []).compactMap { field, value in
                // Any probe that says it is truncated counts as partial.
                (rule.shapes[field] ?? (field == "truncated" ? .anything : nil)).map { (field, keep(value, $0)) }
            }
            return (name, .object(JSONObject(fields)))
        }
        var kept = JSONObject(
            uniqueMembers: json.members.filter { member in ReportContract.envelope.contains { $0.key == member.name } })
        kept["probe_results"] = .object(JSONObject(probes))
        kept["enabled_measurements"] = enabledMeasurements.map { .array($0.map { .string($0.rawValue) }) }
        return kept
    }
}

extension Shape {
    /// Whether any shorter value of the same type keeps to it too.
    fileprivate var isOpen: Bool {
        switch self {
        case .anything, .text, .anyObject, .list(of: .anything, atMost: _, _): true
        default: false
        }
    }
}

extension JSONValue {
    /// Its beginning, in about so many bytes. A list keeps its first entry, since having any can be a finding.
    fileprivate func shortened(to room: Int) -> JSONValue {
        var left = room
        func fitting(_ value: JSONValue) -> JSONValue? {
            guard left > 0 else { return nil }
            let short = value.shortened(to: left)
            left -= short.serialized().count + 1
            return short
        }
        switch self {
        case .string(let text): return .string(String(Substring(text.unicodeScalars.prefix(room))))
        case .array(let items): return .array(items.compactMap(fitting))
        case .object(let object):
            let members: [(String, JSONValue)] = object.members.compactMap { name, value in
                guard name.utf8.count < left else { return nil }
                left -= name.utf8.count
                return fitting(value).map { (name, $0) }
            }
            return .object(JSONObject(members))
        default: return self
        }
    }
}

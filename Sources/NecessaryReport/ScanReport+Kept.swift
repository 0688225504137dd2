import NecessaryCore

extension ScanReport {
    /// The size up to which nothing that the contract names is shortened. It is over twice that of a full report.
    private static let roomyBytes: Int = 8 << 10
    private static let mostKeptBytes: Int = 16 << 10
    private static let bytesOfShortenedField: Int = 256
    /// The rule for a probe that the contract does not know. It keeps only the fields that any probe may carry.
    private static let unknownProbe: ProbeRule = ProbeRule(.volunteered(.extra))

    /// What a store keeps: the members, probes and fields that the contract names, with no white space.
    ///
    /// If that is large, the fields on whose size the contract puts no bound are shortened. If it is still too large,
    /// this is `nil`.
    package func keptBytes(under plan: ProbePlan) -> [UInt8]? {
        let whole = known(under: plan, shortening: false)
        guard whole.count > Self.roomyBytes else { return whole }
        let shortened = known(under: plan, shortening: true)
        return shortened.count <= Self.mostKeptBytes ? shortened : nil
    }

    private func known(under plan: ProbePlan, shortening: Bool) -> [UInt8] {
        var kept: [UInt8] = []
        kept.reserveCapacity(min(sent.byteCount, Self.roomyBytes))
        sent.writeMembers(to: &kept) { member, kept in
            if member.isNamed("probe_results") {
                member.writeMembers(to: &kept) { writeAnswer($0, under: plan, shortening: shortening, to: &$1) }
            } else if member.isNamed("enabled_measurements") {
                JSONValue.array(member.personalProbes.map { .string($0.rawValue) }).write(to: &kept)
            } else if ReportContract.envelope.contains(where: { member.isNamed($0.key) }) {
                member.write(to: &kept)
            } else {
                return false
            }
            return true
        }
        return kept
    }

    /// Returns false, and writes nothing, for a probe that is not kept.
    private func writeAnswer(_ answer: JSONView, under plan: ProbePlan, shortening: Bool, to kept: inout [UInt8])
        -> Bool
    {
        guard let fields = fields(of: answer), fields.rule != nil || plan.asks(for: fields.probe) else { return false }
        guard answer.isObject else {
            kept += "{}".utf8
            return true
        }
        if fields.rule != nil, !fields.hasOtherFields, !shortening {
            answer.write(to: &kept)
            return true
        }
        let rule = fields.rule ?? Self.unknownProbe
        answer.writeMembers(to: &kept) { field, kept in
            // `truncated` is kept in every probe, since any probe that says so counts as partial.
            guard let shape = rule.shape(of: field) ?? (field.isNamed("truncated") ? .anything : nil) else {
                return false
            }
            if shortening, shape.isOpen {
                field.value.shortened(to: Self.bytesOfShortenedField).write(to: &kept)
            } else {
                field.write(to: &kept)
            }
            return true
        }
        return true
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
    /// The value's beginning, in about so many bytes. A list keeps its first entry, since having any can be a finding.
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

import NecessaryCore

/// The probes that one challenge asked for.
public struct ProbePlan: Equatable, Sendable {
    /// The probes that a report must carry. A report without one of these is refused, and a gap in one makes it
    /// incomplete.
    public let required: [ProbeName]
    /// Personal probes that a report may carry. A gap in one leaves the judgement as it is.
    public let optional: [ProbeName]

    /// Creates a plan from a challenge's `required_probes` and `optional_probes`.
    public init(required: [ProbeName], optional: [ProbeName]) {
        self.required = required
        self.optional = optional
    }

    /// The probes as a challenge names them.
    package var json: JSONObject {
        [
            "required_probes": .array(required.map { .string($0.rawValue) }),
            "optional_probes": .array(optional.map { .string($0.rawValue) }),
        ]
    }

    /// Reads ``json``, in which `optional_probes` may be left out.
    package init?(json: JSONValue) {
        func names(in list: JSONValue?) -> [ProbeName]? {
            let names = list?.array?.compactMap { $0.string.map(ProbeName.init) }
            return names?.count == list?.array?.count ? names : nil
        }
        guard let required = names(in: json["required_probes"]), let optional = names(in: json["optional_probes"] ?? [])
        else { return nil }
        self.init(required: required, optional: optional)
    }

    /// The required probes that pass a test, each once.
    func required(where isWanted: (ProbeName) -> Bool) -> [ProbeName] {
        var seen: Set<ProbeName> = []
        return required.filter { isWanted($0) && seen.insert($0).inserted }
    }

    func asks(for probe: ProbeName) -> Bool {
        required.contains(probe) || optional.contains(probe)
    }
}

extension ProbePlan {
    /// The plan that a report most likely answers, for reading one whose challenge is not at hand. It cannot notice a
    /// probe that the phone left out, so it must never judge a live scan.
    package init(inferredFrom report: JSONObject) {
        let platform = report["platform"]?.string.flatMap(PhonePlatform.init)
        let present = report["probe_results"]?.object?.members.map { ProbeName(rawValue: $0.name) } ?? []
        let rules = platform.map(ReportContract.probes(on:))
        let required = present.filter { rules?[$0]?.role.canBeRequired == true }
        self.init(required: required.sorted { $0.rawValue < $1.rawValue }, optional: ProbeName.personal)
    }
}

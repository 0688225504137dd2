import NecessaryCore

// For an app that reads its own measurements, with no challenge and no server.
extension IOSProbes {
    /// Reads these probes of a report's `probe_results`. One that breaks the contract counts as not measured, and
    /// hides no other.
    package init(_ probes: [ProbeName], in results: JSONObject) {
        let rules = ReportContract.probes(on: .ios)
        let wellFormed = probes.compactMap { probe -> (String, JSONValue)? in
            guard let answer = results[probe.rawValue]?.object, let rule = rules[probe],
                answer.members.allSatisfy({ rule.shapes[$0.name]?.fault(in: $0.value) == nil })
            else { return nil }
            return (probe.rawValue, .object(answer))
        }
        let json: JSONObject = ["probe_results": .object(JSONObject(wellFormed))]
        self.init(
            report: ScanReport(platform: .ios, collectorVersion: ReportContract.lowestCollector(on: .ios), json: json))
    }
}

extension IOSProbes.JailbreakFiles {
    /// Whether a path was found that a Mac, which can run iOS apps too, does not have.
    package var hasPathUnknownToMacs: Bool {
        !FindingList.macPaths.isSuperset(of: foundPaths.evidence ?? [])
    }
}

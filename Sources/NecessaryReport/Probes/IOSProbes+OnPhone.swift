import NecessaryCore

// This is for an app that reads its own measurements, with no challenge and no server.
extension IOSProbes {
    /// Reads these probes of a report's `probe_results`. One that breaks the contract counts as not measured, and
    /// hides no other.
    package init(_ probes: [ProbeName], in results: JSONObject) {
        let sent = JSONView(["probe_results": .object(results)])
        let table = ReportContract.probes(on: .ios)
        let judged = table.rows.map { probe, rule -> JudgedProbe? in
            guard probes.contains(probe), let answer = sent["probe_results"]?[probe.rawValue] else { return nil }
            var faults: [ContractFinding] = []
            let fields = ProbeFields(answer, to: probe, on: .ios, under: rule, faults: &faults)
            return faults.isEmpty ? JudgedProbe(fields) : nil
        }
        let collector = ReportContract.lowestCollector(on: .ios)
        self.init(report: ScanReport(sent, on: .ios, collectorVersion: collector, probes: judged))
    }
}

extension IOSProbes.JailbreakFiles {
    /// Whether a path was found that a Mac, which can run iOS apps too, does not have.
    package var hasPathUnknownToMacs: Bool {
        !FindingList.macPaths.isSuperset(of: foundPaths.evidence ?? [])
    }
}

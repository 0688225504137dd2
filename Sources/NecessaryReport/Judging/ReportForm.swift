import NecessaryCore

/// The first stage of judging: every cause of a refusal. Later stages rely on the types and bounds checked here.
enum ReportForm {
    case wellFormed(ScanReport)
    case malformed([ContractFinding])

    static func read(_ json: JSONView, plan: ProbePlan) -> ReportForm {
        if let version = json["version"]?.integer, version != ReportContract.version {
            let detail = "is \(version), and only format \(ReportContract.version) is understood"
            return .malformed([ContractFinding(.unsupportedVersion, field: "version", detail)])
        }
        var findings = envelopeFaults(in: json)
        guard findings.isEmpty,
            let platform = json["platform"]?.string.flatMap(PhonePlatform.init),
            let collector = json["collector_version"]?.integer.map(Int.init(clamping:)),
            let results = json["probe_results"]
        else { return .malformed(findings) }

        let lowest = ReportContract.lowestCollector(on: platform)
        if collector < lowest {
            let detail = "is \(collector), and the lowest accepted on \(platform.rawValue) is \(lowest)"
            findings.append(ContractFinding(.collectorTooOld, field: "collector_version", detail))
        }
        for probe in plan.required(where: { results[$0.rawValue] == nil }) {
            findings.append(ContractFinding(.probeMissing, probe: probe, "was required, and is not in the report"))
        }

        let table = ReportContract.probes(on: platform)
        var probes = [JudgedProbe?](repeating: nil, count: table.rows.count)
        for answer in results.children {
            guard let place = table.place(of: answer) else { continue }
            let (probe, rule) = table.rows[place]
            // A personal probe that was not asked for is neither judged nor kept.
            guard rule.role != .personal || plan.asks(for: probe) else { continue }
            let fields = ProbeFields(answer, to: probe, on: platform, under: rule, faults: &findings)
            if findings.isEmpty { probes[place] = JudgedProbe(fields) }
        }
        guard findings.isEmpty else { return .malformed(findings) }
        return .wellFormed(ScanReport(json, on: platform, collectorVersion: collector, probes: probes))
    }

    private static func envelopeFaults(in json: JSONView) -> [ContractFinding] {
        let findings = ReportContract.envelope.compactMap { name, shape in
            shape.fault(inRequired: json[name])?.finding(field: name)
        }
        guard let fault = json["enabled_measurements"].flatMap(fault(inEnabledMeasurements:)) else { return findings }
        return findings + [fault.finding(field: "enabled_measurements")]
    }

    /// Checks the list of the probes that the app enabled. Unknown names do not count, or an app that enables a probe
    /// newer than this library would always be refused.
    private static func fault(inEnabledMeasurements list: JSONView) -> ShapeFault? {
        Shape.list(of: .text, atMost: .max).fault(in: list)
            ?? Shape.fault(inCount: list.personalProbes.count, limit: ProbeName.personal.count)
    }
}

extension JSONView {
    /// The personal probes that a list names.
    var personalProbes: [ProbeName] {
        children.compactMap { name in ProbeName.personal.first { name.isString($0.rawValue) } }
    }
}

import NecessaryCore

/// The first stage of judging: every cause of a refusal. Later stages rely on the types and bounds checked here.
enum ReportForm {
    case wellFormed(ScanReport)
    case malformed([ContractFinding])

    static func read(_ sent: JSONObject, plan: ProbePlan) -> ReportForm {
        if let version = sent["version"]?.integer, version != ReportContract.version {
            let detail = "is \(version), and only format \(ReportContract.version) is understood"
            return .malformed([ContractFinding(.unsupportedVersion, field: "version", detail)])
        }
        let json = droppingUnrequestedProbes(from: sent, plan: plan)
        var findings = envelopeFaults(in: json)
        guard findings.isEmpty,
            let platform = json["platform"]?.string.flatMap(PhonePlatform.init),
            let collector = json["collector_version"]?.integer.map(Int.init(clamping:)),
            let results = json["probe_results"]?.object
        else { return .malformed(findings) }

        let lowest = ReportContract.lowestCollector(on: platform)
        if collector < lowest {
            let detail = "is \(collector), and the lowest accepted on \(platform.rawValue) is \(lowest)"
            findings.append(ContractFinding(.collectorTooOld, field: "collector_version", detail))
        }
        for probe in plan.distinctRequired where results[probe.rawValue] == nil {
            findings.append(ContractFinding(.probeMissing, probe: probe, "was required, and is not in the report"))
        }
        let rules = ReportContract.probes(on: platform)
        for (name, answer) in results.members {
            let probe = ProbeName(rawValue: name)
            findings += rules[probe]?.faults(in: answer, of: probe) ?? []
        }
        guard findings.isEmpty else { return .malformed(findings) }
        return .wellFormed(ScanReport(platform: platform, collectorVersion: collector, json: json))
    }

    private static func droppingUnrequestedProbes(from sent: JSONObject, plan: ProbePlan) -> JSONObject {
        guard let results = sent["probe_results"]?.object?.members else { return sent }
        let unrequested = ProbeName.personal.filter { !plan.asks(for: $0) }
        let kept = results.filter { !unrequested.contains(ProbeName(rawValue: $0.name)) }
        var json = sent
        json["probe_results"] = .object(JSONObject(uniqueMembers: kept))
        return json
    }

    private static func envelopeFaults(in json: JSONObject) -> [ContractFinding] {
        let findings = ReportContract.envelope.compactMap { name, shape in
            shape.fault(inRequired: json[name])?.finding(field: name)
        }
        guard let fault = json["enabled_measurements"].flatMap(fault(inEnabledMeasurements:)) else { return findings }
        return findings + [fault.finding(field: "enabled_measurements")]
    }

    /// Unknown names do not count, or an app that enables a probe newer than this library would always be refused.
    private static func fault(inEnabledMeasurements list: JSONValue) -> ShapeFault? {
        let known = list.array?.filter { $0.string.map(ProbeName.init)?.isPersonal == true } ?? []
        return Shape.list(of: .text, atMost: .max).fault(in: list)
            ?? Shape.list(of: .text, atMost: ProbeName.personal.count).fault(in: .array(known))
    }
}

extension ProbeRule {
    fileprivate func faults(in answer: JSONValue, of probe: ProbeName) -> [ContractFinding] {
        guard let fields = answer.object else { return [ContractFinding(.wrongType, probe: probe, "is not an object")] }
        var findings: [ContractFinding] = []
        if fields["status"] == nil {
            findings.append(ContractFinding(.memberMissing, probe: probe, field: "status", "is missing"))
        }
        for (name, value) in fields.members {
            if let fault = shapes[name]?.fault(in: value) { findings.append(fault.finding(probe: probe, field: name)) }
        }
        return findings
    }
}

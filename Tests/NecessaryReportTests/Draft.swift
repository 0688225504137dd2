import NecessaryCore
import NecessaryReport
import NecessaryTesting
import TestSupport
import Testing

/// An honest report and its plan, for a test to spoil. Every probe is required but the personal ones.
struct Draft {
    static let android = Draft(.android)
    static let ios = Draft(.ios)

    var json: JSONObject
    var plan: ProbePlan

    init(_ platform: PhonePlatform) {
        let results = CleanMeasurements.probeResults(on: platform)
        json = CleanMeasurements.unsignedReport(
            on: platform, collector: CleanMeasurements.collectorVersion(on: platform), results: results)
        let probes = results.members.map { ProbeName(rawValue: $0.name) }
        plan = ProbePlan(required: probes.filter { !$0.isPersonal }, optional: ProbeName.personal)
    }

    var judged: JudgedReport { JudgedReport(json, plan: plan) }

    /// Each finding as `code probe.field`.
    var findings: [String] {
        judged.findings.map { "\($0.code) \([$0.probe?.rawValue, $0.field].compactMap { $0 }.joined(separator: "."))" }
    }

    func report() throws -> ScanReport { try #require(judged.report) }
    func androidProbes() throws -> AndroidProbes { try #require(judged.report?.android) }
    func iosProbes() throws -> IOSProbes { try #require(judged.report?.ios) }

    func with(_ member: String, _ value: JSONValue?) -> Draft {
        var draft = self
        draft.json[member] = value
        return draft
    }

    func answering(_ probe: ProbeName, _ answer: JSONValue?) -> Draft {
        var draft = self
        draft.json["probe_results"]?[probe.rawValue] = answer
        return draft
    }

    /// `nil` removes a field.
    func with(_ probe: ProbeName, _ fields: KeyValuePairs<String, JSONValue?>) -> Draft {
        var draft = self
        for (field, value) in fields {
            draft.json["probe_results"]?[probe.rawValue]?[field] = value
        }
        return draft
    }

    func asking(_ required: [ProbeName], optional: [ProbeName] = []) -> Draft {
        var draft = self
        draft.plan = ProbePlan(required: required, optional: optional)
        return draft
    }
}

func text(_ count: Int, of unit: String = "a") -> JSONValue {
    .string(String(repeating: unit, count: count))
}

func reasons(_ count: Int) -> JSONValue {
    .object(JSONObject(uniqueMembers: (0..<count).map { ("part\($0)", "denied") }))
}

import NecessaryCore
import NecessaryReport

struct JudgeCommand: Subcommand {
    private static let json: CommandOption = CommandOption(name: "json", summary: "Print one line of JSON per file.")

    private static let releases: CommandOption = CommandOption(
        name: "releases", valueName: "FILE", summary: "Add what was found, and the standard policy's next step.")

    let name: String = "judge"
    let summary: String = "Judge saved reports by the measurement contract."
    let synopsis: String = "[--json] [--releases FILE] FILE..."
    let options: [CommandOption] = [json, releases]
    let discussion: String = """
        Judges each report complete, partial, incomplete, invalid or refused, and lists
        the causes. That grades the evidence, not the phone. No signature is checked.

        A FILE holds one of these, and - is standard input:
          a contract sample   {"plan": {"required_probes": [...]}, "report": {...}}
          a report            {"version": 1, "probe_results": {...}, ...}
          a request body      {"report_payload": "...", "report_signature": "..."}
          a report_payload    base64url or base64, which may be wrapped or padded

        Without a plan, the probes that the report carries are taken as required, apart
        from personal ones and those that phones send unasked.

        With --releases, each report is decided as a phone's first scan would be.

        Exits with 0 if every file was judged, even as refused, and otherwise with 2.
        """

    func run(_ arguments: Arguments, console: Console) async throws -> ExitCode {
        let releases = try arguments.value(of: Self.releases).map { try ReleaseRecords(at: $0, console: console) }
        if let releases, releases.isEmpty { throw InputError("the release records name no app") }
        return try eachFile(in: arguments, console: console) { path, text in
            let saved = try SavedReport(text: text)
            let assessment = releases.map { ScanAssessment(saved.judged, releases: $0) }
            return arguments.has(Self.json)
                ? [record(of: saved, at: path, assessment)] : table(of: saved, at: path, assessment)
        }
    }

    private func table(of saved: SavedReport, at path: String, _ assessment: ScanAssessment?) -> [String] {
        let note = saved.inferredPlan.map { " (no plan given; probes taken as required: \($0.required.count))" } ?? ""
        let found = assessment?.findings.map { ($0.code.rawValue, "\($0.weight): \($0.evidence)") } ?? []
        return ["\(path): \(saved.judged.judgement.rawValue)\(note)"]
            + columns(found + saved.judged.findings.map { ($0.code.name, $0.description) })
            + (assessment.map { ["  next: \($0.next.rawValue) (coverage: \($0.coverage))"] } ?? [])
    }

    private func record(of saved: SavedReport, at path: String, _ assessment: ScanAssessment?) -> String {
        let findings = saved.judged.findings.map { finding -> JSONValue in
            [
                "code": .string(finding.code.name),
                "judgement": .string(finding.judgement.rawValue),
                "probe": finding.probe.map { .string($0.rawValue) } ?? .null,
                "field": finding.field.map(JSONValue.string) ?? .null,
                "description": .string(finding.description),
            ]
        }
        let found = assessment?.findings.map { finding -> JSONValue in
            [
                "code": .string(finding.code.rawValue), "weight": .string(finding.weight.rawValue),
                "evidence": .string(finding.evidence),
            ]
        }
        var record: JSONObject = [
            "file": .string(path), "judgement": .string(saved.judged.judgement.rawValue),
            "findings": .array((found ?? []) + findings),
        ]
        record["coverage"] = assessment.map { .string($0.coverage.rawValue) }
        record["next"] = assessment.map { .string($0.next.rawValue) }
        return String(decoding: record.serialized(), as: UTF8.self)
    }
}

extension ScanAssessment {
    fileprivate var next: ScanDecision { ScanRules().decision(on: self, isForAction: false) }
}

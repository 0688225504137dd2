import NecessaryCore
import NecessaryReport

/// A report from a file, judged.
///
/// What a person or a tool does to a file is forgiven. What a phone sent inside a request body is read as strictly as
/// a server reads it.
struct SavedReport {
    let judged: JudgedReport
    /// The plan that stood in for a missing one.
    let inferredPlan: ProbePlan?

    init(text: String) throws(InputError) {
        if text.allSatisfy(\.isWhitespace) || text.contains(where: "{[\"".contains) {
            try self.init(document: JSONValue(savedAs: Array(text.utf8), else: InputError.init))
        } else {
            try self.init(pastedPayload: text)
        }
    }

    private init(document: JSONValue) throws(InputError) {
        if let payload = document.string {
            try self.init(pastedPayload: payload)
        } else if let report = document.object, Self.isReport(report) {
            self.init(report: report, plan: nil, size: report.serialized().count)
        } else if let payload = document["report_payload"] {
            self.init(sentPayload: payload)
        } else if let report = document["report"]?.object {
            self.init(report: report, plan: try document["plan"].map(Self.plan), size: report.serialized().count)
        } else {
            throw InputError("JSON, but not an object with probe_results, report_payload or report")
        }
    }

    private init(pastedPayload text: String) throws(InputError) {
        let bytes = try Base64.decode(pasted: text)
        do {
            self.init(report: try JSONObject(parsing: bytes), plan: nil, size: bytes.count)
        } catch {
            throw InputError("base64, but not of a JSON object: \(error)")
        }
    }

    private init(sentPayload payload: JSONValue) {
        guard let bytes = payload.string.flatMap(Base64URL.decode) else {
            self.init(refusedAs: .payloadMalformed, "is not base64url without padding")
            return
        }
        do {
            self.init(report: try JSONObject(parsing: bytes), plan: nil, size: bytes.count)
        } catch {
            self.init(refusedAs: .payloadMalformed, "is not a JSON object: \(error)")
        }
    }

    private init(report: JSONObject, plan given: ProbePlan?, size: Int) {
        if let finding = ContractFinding(payloadBytes: size) {
            self.init(judged: JudgedReport(refusedFor: finding), inferredPlan: nil)
            return
        }
        let plan = given ?? ProbePlan(inferredFrom: report)
        self.init(judged: JudgedReport(report, plan: plan), inferredPlan: given == nil ? plan : nil)
    }

    private init(refusedAs code: ContractFinding.Code, _ detail: String) {
        self.init(
            judged: JudgedReport(refusedFor: ContractFinding(code, field: "report_payload", detail)), inferredPlan: nil)
    }

    private init(judged: JudgedReport, inferredPlan: ProbePlan?) {
        self.judged = judged
        self.inferredPlan = inferredPlan
    }

    /// Whether an object is a report. One that has lost some of these members still is, and is refused.
    private static func isReport(_ json: JSONObject) -> Bool {
        ["probe_results", "collector_version", "challenge_nonce"].contains { json[$0] != nil }
    }

    private static func plan(from json: JSONValue) throws(InputError) -> ProbePlan {
        guard let plan = ProbePlan(json: json) else {
            throw InputError("the plan's required_probes and optional_probes must be lists of names")
        }
        return plan
    }
}

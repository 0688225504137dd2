extension VectorKind {
    static let findings: [VectorKind] = [Self("assessment", checking: assessment)]

    private static func assessment(_ vector: JSONValue) throws -> JSONObject {
        let releases = try ReleaseRecords(fileContents: vector.get("records") { $0.serialized() })
        let plan = try vector.get("plan", ProbePlan.init(json:))
        var profile: PhoneProfile?
        var outcome: JSONObject = [:]
        for report in try vector.get("reports", { $0.elements(as: \.object) }) {
            let assessment = ScanAssessment(JudgedReport(report, plan: plan), releases: releases, lastAllowed: profile)
            let next = ScanRules().decision(on: assessment, isForAction: false)
            profile = next == .allow ? assessment.profile : assessment.profile?.addingSightings(to: profile)
            let codes = assessment.findings.map(\.code.rawValue).sorted()
            outcome = ["next": .string(next.rawValue), "reasons": .array(codes.map(JSONValue.string))]
        }
        return outcome
    }
}

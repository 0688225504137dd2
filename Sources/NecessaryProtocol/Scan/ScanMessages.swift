/// What a phone is asked to measure.
public struct ScanChallenge: Sendable {
    public let id: ChallengeID
    public let platform: PhonePlatform
    public let plan: ProbePlan
    public let expiresAt: Timestamp
    let nonce: Redacted<Bytes32>

    /// The answer that the SDK expects.
    public var json: JSONObject {
        var json = plan.json
        json["challenge_id"] = .string(id.description)
        json["nonce"] = .string(nonce.value.base64URL)
        json["platform"] = .string(platform.rawValue)
        json["expires_at"] = .string(expiresAt.description)
        return json
    }
}

/// A report as the phone sent it. Printing one shows no measurement.
public struct SignedReport: Sendable {
    let payload: Redacted<String>
    let signature: String

    /// Both are base64url, as the phone gave them.
    public init(payload: String, signature: String) {
        self.payload = Redacted(payload)
        self.signature = signature
    }

    /// Reads the body of the SDK's call.
    public init(json: JSONObject) throws {
        let message = MessageReader(json, else: .reportMalformed)
        try self.init(payload: message.string("report_payload"), signature: message.string("report_signature"))
    }
}

/// A stored report, and what was decided about it.
public struct ScanResult: Sendable {
    public let evidence: ScanEvidence
    public let decision: ScanDecision
    /// Those of the standard policy.
    public let findings: [ScanFinding]

    /// The answer that the SDK expects. It says what to do next, and never why.
    public var json: JSONObject {
        ["integrity": ["report_id": .string(evidence.reportID.description), "next": .string(decision.rawValue)]]
    }
}

extension RequestDescription {
    /// The `operation` in the body of the SDK's call for a scan, if it names one.
    public static func operation(in json: JSONObject) throws -> RequestDescription? {
        let operation = try MessageReader(json, else: .operationMalformed).objectIfPresent("operation")
        return try operation.map(RequestDescription.init(announced:))
    }
}

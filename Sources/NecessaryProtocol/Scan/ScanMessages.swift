/// What a phone is asked to measure.
public struct ScanChallenge: Sendable {
    /// The challenge's ID, which the report names.
    public let id: ChallengeID
    /// The platform that the installation registered with.
    public let platform: PhonePlatform
    /// The probes that the report must carry, and the personal ones that it may.
    public let plan: ProbePlan
    /// When the challenge can no longer be answered, 60 seconds after it was made.
    public let expiresAt: Timestamp
    /// The record to store under ``id``, against which the report is checked.
    public let recordToInsert: ScanChallengeRecord
    private let nonce: Redacted<Bytes32>

    /// A new challenge for the phone that sent a request.
    ///
    /// - Parameters:
    ///   - proof: The proof of the request for a scan.
    ///   - operation: The one request that the report is to approve, if any. It needs an account session.
    ///   - probes: What to ask for.
    ///   - now: The time.
    ///   - random: The source of the ID, the nonce and the choice among the probes that are varied.
    public init(
        for proof: CheckedRequestProof, approving operation: RequestDescription?,
        probes: ProbeSelection = ProbeSelection(), at now: Timestamp, random: some RandomSource = SecureRandomSource()
    ) throws {
        try proof.session.requireMayApprove(operation)
        id = try ChallengeID(random: random)
        nonce = Redacted(try random.bytes32())
        platform = proof.installation.platform
        plan = probes.plan(for: platform, isForAction: operation != nil, coins: try random.bytes32())
        expiresAt = now.adding(seconds: Windows.scanChallenge)

        let sessionDigest = try proof.session.digest()
        let origin = ScanOrigin(
            installation: proof.session.installation, account: proof.session.account?.account,
            sessionDigest: sessionDigest, operationDigest: try operation?.digest(with: sessionDigest))
        recordToInsert = ScanChallengeRecord(
            id: id, origin: origin, nonceSHA256: try Bytes32(sha256Of: nonce.value.bytes), plan: plan, issuedAt: now,
            keepUntil: now.adding(seconds: Windows.nonceRetention), isUsed: false)
    }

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

    /// Creates a report from its payload and its signature. Both are base64url, as the phone gave them.
    public init(payload: String, signature: String) {
        self.payload = Redacted(payload)
        self.signature = signature
    }

    /// Reads the body of the SDK's call.
    ///
    /// - Throws: A `Refusal` unless `report_payload` and `report_signature` are text.
    public init(json: JSONObject) throws {
        let message = MessageReader(json, else: .reportMalformed)
        try self.init(payload: message.string("report_payload"), signature: message.string("report_signature"))
    }
}

/// A stored report, and what was decided about it.
public struct ScanResult: Sendable {
    /// The report, with who sent it and how it was judged.
    public let evidence: ScanEvidence
    /// What the report may go on to approve.
    public let decision: ScanDecision
    /// What the standard policy found. There are none under any other policy.
    public let findings: [ScanFinding]

    /// The answer that the SDK expects. It says what to do next, and never why.
    public var json: JSONObject {
        decision.answer(toReport: evidence.reportID)
    }
}

extension ScanDecision {
    /// The answer that the SDK expects to a report with this decision.
    public func answer(toReport id: ReportID) -> JSONObject {
        ["integrity": ["report_id": .string(id.description), "next": .string(rawValue)]]
    }
}

extension CallerSession {
    func requireMayApprove(_ operation: RequestDescription?) throws(Refusal) {
        guard operation == nil || account != nil else { throw Refusal(.operationWithoutAccount) }
    }
}

extension RequestDescription {
    /// The `operation` in the body of the SDK's call for a scan, if it names one.
    public static func operation(in json: JSONObject) throws -> RequestDescription? {
        let operation = try MessageReader(json, else: .operationMalformed).objectIfPresent("operation")
        return try operation.map(RequestDescription.init(announced:))
    }
}

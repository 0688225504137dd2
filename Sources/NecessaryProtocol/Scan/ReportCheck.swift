extension RefusalReason {
    /// `SCAN-1`: the `operation` of a call for a scan does not describe a request.
    public static let operationMalformed: Self = Self("SCAN-1", .invalidOperation, "the operation cannot be read")
    /// `SCAN-2`: a call for a scan names an operation, and did not come under an account session.
    public static let operationWithoutAccount: Self = Self(
        "SCAN-2", .invalidOperation, "an operation was named outside an account session")

    /// `REPORT-1`: the report cannot be read, or a member that the checks need is missing or malformed.
    public static let reportMalformed: Self = Self("REPORT-1", .reportNotAccepted, "the report cannot be read")
    /// `REPORT-2`: the report's version is not 1.
    public static let reportVersionUnknown: Self = Self("REPORT-2", .reportNotAccepted, "the report's version is not 1")
    /// `REPORT-3`: the report is from another installation than the session's.
    public static let reportInstallationMismatch: Self = Self(
        "REPORT-3", .reportNotAccepted, "the report is from another installation than the session's")
    /// `REPORT-4`: no stored scan challenge has the ID that the report names.
    public static let scanChallengeUnknown: Self = Self(
        "REPORT-4", .reportNotAccepted, "no scan challenge has the report's ID")
    /// `REPORT-5`: the scan challenge was issued to another installation.
    public static let scanChallengeForAnotherInstallation: Self = Self(
        "REPORT-5", .reportNotAccepted, "the challenge was issued to another installation")
    /// `REPORT-6`: the scan challenge was issued under another session.
    public static let scanChallengeForAnotherSession: Self = Self(
        "REPORT-6", .reportNotAccepted, "the challenge was issued to another session")
    /// `REPORT-7`: the report is from another platform than the one registered.
    public static let reportPlatformMismatch: Self = Self(
        "REPORT-7", .reportNotAccepted, "the report is from another platform than the one registered")
    /// `REPORT-8`: the scan challenge has been answered before.
    public static let scanChallengeUsed: Self = Self(
        "REPORT-8", .integrityChallengeReplay, "the challenge was answered before")
    /// `REPORT-9`: the scan challenge has expired, 60 seconds after it was issued.
    public static let scanChallengeExpired: Self = Self(
        "REPORT-9", .integrityChallengeExpired, "the challenge has expired")
    /// `REPORT-10`: the report does not carry the challenge's nonce.
    public static let reportNonceMismatch: Self = Self(
        "REPORT-10", .reportNotAccepted, "the report does not carry the challenge's nonce")
    /// `REPORT-11`: the report's time is more than 90 seconds from the server's clock.
    public static let reportStale: Self = Self("REPORT-11", .integrityReportStale, "the report's time is too far off")
    /// `REPORT-12`: the report's measuring code is older than the contract or the host accepts.
    public static let collectorTooOld: Self = Self(
        "REPORT-12", .reportNotAccepted, next: .updateApp, "the measuring code is too old")
    /// `REPORT-13`: the report leaves out a probe that its challenge required.
    public static let probesMissing: Self = Self("REPORT-13", .integrityProbeMissing, "a required probe is left out")
    /// `REPORT-14`: the installation key did not sign the report.
    public static let reportSignatureInvalid: Self = Self(
        "REPORT-14", .invalidInstallationSignature, "the installation key did not sign the report")
    /// `REPORT-15`: the report's measurements break the contract, so its judgement is `refused`.
    public static let reportBreaksContract: Self = Self(
        "REPORT-15", .reportNotAccepted, "the measurements break the contract")
}

/// A report that has been read as far as the ID of its challenge. Nothing in it is to be believed yet.
///
/// Look the challenge up, and pass both to ``CheckedReport``.
public struct UnverifiedReport: Sendable {
    /// The challenge that the report claims to answer.
    public let challengeID: ChallengeID
    private let content: Redacted<SignedClaims>
    private let signature: String

    /// Reads a report. It takes the proof of the request that carried it, so that strangers cannot have one parsed.
    ///
    /// - Throws: A `Refusal` that names the rule.
    public init(reading report: SignedReport, sentWith proof: CheckedRequestProof) throws {
        // 1. It can be read, and is of the known version.
        let payload = try SignedClaims(
            payload: report.payload.value, limit: SizeLimits.reportPayload, else: .reportMalformed)
        try payload.requireVersion(1, else: .reportVersionUnknown)
        // 2. It names the session's installation.
        try payload.requireInstallation(proof.installation.identity.id, else: .reportInstallationMismatch)
        challengeID = try payload.id("challenge_id")
        content = Redacted(payload)
        signature = report.signature
    }

    /// Returns what the phone signed.
    fileprivate func verified(
        against challenge: ScanChallengeRecord, from installation: InstallationRecord, sessionDigest: Bytes32,
        lowestCollector: Int, now: Timestamp
    ) throws -> SignedClaims {
        let payload = content.value
        // 3. Its challenge was issued to this installation and session, and it names the registered platform.
        guard challenge.origin.installation == installation.identity else {
            throw Refusal(.scanChallengeForAnotherInstallation, "it was issued to \(challenge.origin.installation.id)")
        }
        guard challenge.origin.sessionDigest == sessionDigest else { throw Refusal(.scanChallengeForAnotherSession) }
        let platform: PhonePlatform = try payload.oneOf("platform")
        guard platform == installation.platform else {
            throw Refusal(.reportPlatformMismatch, "it says \(platform), not \(installation.platform)")
        }
        // 4. The challenge is unused and has not expired.
        guard !challenge.isUsed else { throw Refusal(.scanChallengeUsed) }
        try challenge.issuedAt.adding(seconds: Windows.scanChallenge).requireAfter(now, else: .scanChallengeExpired)
        // 5. It carries the challenge's nonce.
        guard try Bytes32(sha256Of: payload.nonce("challenge_nonce").bytes).equalsInConstantTime(challenge.nonceSHA256)
        else { throw Refusal(.reportNonceMismatch) }
        // 6. It is fresh.
        try payload.time("collected_at").requireWithin(Windows.reportSkew, of: now, else: .reportStale)
        // 7. Its measuring code is recent enough.
        let collector = try payload.integer("collector_version")
        guard collector >= lowestCollector else {
            throw Refusal(.collectorTooOld, "version \(collector); the lowest on \(platform) is \(lowestCollector)")
        }
        // 8. It has every required probe.
        let results = try payload.object("probe_results")
        let missing = challenge.plan.required.map(\.rawValue).filter { results[$0] == nil }
        guard missing.isEmpty else {
            throw Refusal(
                .probesMissing, missing.joined(separator: ", "),
                detailsForPhone: ["missing_probes": .array(missing.map(JSONValue.string))])
        }
        // 9. The registered key signed it.
        try installation.key.requireSignature(signature, over: payload.sha256, else: .reportSignatureInvalid)
        return payload
    }
}

/// A report that its installation's key signed, in answer to a live challenge. **The challenge is yet to be used up.**
public struct CheckedReport: Sendable {
    let challenge: ScanChallengeRecord
    private let signed: Redacted<SignedClaims>
    let receivedAt: Timestamp

    /// Checks a report against the challenge that it names.
    ///
    /// - Parameters:
    ///   - report: The report, as it was read.
    ///   - challenge: Your record under the report's `challengeID`.
    ///   - proof: The proof of the request that carried the report.
    ///   - lowestCollectorVersion: Refuses older measuring code. The contract's own lowest always applies.
    ///   - now: The time.
    /// - Throws: A `Refusal` that names the rule.
    public init(
        verifying report: UnverifiedReport, answering challenge: ScanChallengeRecord,
        sentWith proof: CheckedRequestProof, lowestCollectorVersion: Int = 0, at now: Timestamp
    ) throws {
        guard challenge.id == report.challengeID else { throw Refusal(.scanChallengeUnknown, "\(report.challengeID)") }
        let lowest = max(lowestCollectorVersion, ReportContract.lowestCollector(on: proof.installation.platform))
        signed = Redacted(
            try report.verified(
                against: challenge, from: proof.installation, sessionDigest: proof.session.digest(),
                lowestCollector: lowest, now: now))
        self.challenge = challenge
        receivedAt = now
    }

    /// The challenge to use up. Mark it as used, in one step with checking that it was not. If it was, refuse with
    /// `scanChallengeUsed`.
    public var challengeToSpend: ChallengeID { challenge.id }

    /// Holds the measurements to the contract. A report that is `complete` can still come from a rooted phone, so go on
    /// to a `ScanAssessment` and `ScanRules`.
    public func judge() -> JudgedReport {
        JudgedReport(signed.value.json, plan: challenge.plan)
    }

    /// The record to store, from which ``CheckedScan`` later approves the request that the scan was made for.
    ///
    /// - Parameters:
    ///   - id: A new random ID, which the phone is told.
    ///   - judged: What ``judge()`` gave.
    ///   - decision: Your decision. A report that the contract refuses approves nothing, whatever this is.
    ///   - retentionSeconds: How long you will keep the record.
    public func record(
        id: ReportID, judged: JudgedReport, decision: ScanDecision, retentionSeconds: Int = 30 * 86_400
    ) -> ReportRecord {
        ReportRecord(
            id: id, origin: challenge.origin, payloadSHA256: signed.value.sha256, plan: challenge.plan,
            judgement: judged.judgement, decision: judged.report == nil ? .scanAgain : decision,
            measurements: judged.report?.keptBytes(under: challenge.plan), receivedAt: receivedAt,
            approvesUntil: receivedAt.adding(seconds: Windows.reportApproval),
            keepUntil: receivedAt.adding(seconds: retentionSeconds), spentAt: nil)
    }
}

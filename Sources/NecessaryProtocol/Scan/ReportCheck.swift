extension RefusalReason {
    public static let operationMalformed: Self = Self("SCAN-1", .invalidOperation, "the operation cannot be read")
    public static let operationWithoutAccount: Self = Self(
        "SCAN-2", .invalidOperation, "an operation was named outside an account session")

    public static let reportMalformed: Self = Self("REPORT-1", .reportNotAccepted, "the report cannot be read")
    public static let reportVersionUnknown: Self = Self("REPORT-2", .reportNotAccepted, "the report's version is not 1")
    public static let reportInstallationMismatch: Self = Self(
        "REPORT-3", .reportNotAccepted, "the report is from another installation than the session's")
    public static let scanChallengeUnknown: Self = Self(
        "REPORT-4", .reportNotAccepted, "no scan challenge has the report's ID")
    public static let scanChallengeForAnotherInstallation: Self = Self(
        "REPORT-5", .reportNotAccepted, "the challenge was issued to another installation")
    public static let scanChallengeForAnotherSession: Self = Self(
        "REPORT-6", .reportNotAccepted, "the challenge was issued to another session")
    public static let reportPlatformMismatch: Self = Self(
        "REPORT-7", .reportNotAccepted, "the report is from another platform than the one registered")
    public static let scanChallengeUsed: Self = Self(
        "REPORT-8", .integrityChallengeReplay, "the challenge was answered before")
    public static let scanChallengeExpired: Self = Self(
        "REPORT-9", .integrityChallengeExpired, "the challenge has expired")
    public static let reportNonceMismatch: Self = Self(
        "REPORT-10", .reportNotAccepted, "the report does not carry the challenge's nonce")
    public static let reportStale: Self = Self("REPORT-11", .integrityReportStale, "the report's time is too far off")
    public static let collectorTooOld: Self = Self(
        "REPORT-12", .reportNotAccepted, next: .updateApp, "the measuring code is too old")
    public static let probesMissing: Self = Self("REPORT-13", .integrityProbeMissing, "a required probe is left out")
    public static let reportSignatureInvalid: Self = Self(
        "REPORT-14", .invalidInstallationSignature, "the installation key did not sign the report")
    public static let reportBreaksContract: Self = Self(
        "REPORT-15", .reportNotAccepted, "the measurements break the contract")
}

/// A report on its way through the protocol's checks, which are numbered here as the protocol numbers them. The
/// challenge is looked up between the two halves, and used up (check 10) after them.
struct UnverifiedReport {
    let challengeID: ChallengeID
    private let payload: SignedClaims
    private let signature: String

    init(_ report: SignedReport, from installation: InstallationID) throws {
        // 1.
        payload = try SignedClaims(
            payload: report.payload.value, limit: SizeLimits.reportPayload, else: .reportMalformed)
        try payload.requireVersion(1, else: .reportVersionUnknown)
        // 2.
        try payload.requireInstallation(installation, else: .reportInstallationMismatch)
        challengeID = try payload.claims.id("challenge_id")
        signature = report.signature
    }

    /// Returns what the phone signed.
    func verified(
        against challenge: ScanChallengeRecord, from installation: InstallationRecord, sessionDigest: Bytes32,
        lowestCollector: Int, now: Timestamp
    ) throws -> SignedClaims {
        let claims = payload.claims
        // 3.
        guard challenge.origin.installation == installation.identity else {
            throw Refusal(.scanChallengeForAnotherInstallation, "it was issued to \(challenge.origin.installation.id)")
        }
        guard challenge.origin.sessionDigest == sessionDigest else { throw Refusal(.scanChallengeForAnotherSession) }
        let platform: PhonePlatform = try claims.oneOf("platform")
        guard platform == installation.platform else {
            throw Refusal(.reportPlatformMismatch, "it says \(platform), not \(installation.platform)")
        }
        // 4.
        guard !challenge.isUsed else { throw Refusal(.scanChallengeUsed) }
        try challenge.issuedAt.adding(seconds: Windows.scanChallenge).requireAfter(now, else: .scanChallengeExpired)
        // 5.
        guard try Bytes32(sha256Of: claims.nonce("challenge_nonce").bytes).equalsInConstantTime(challenge.nonceSHA256)
        else { throw Refusal(.reportNonceMismatch) }
        // 6.
        try claims.time("collected_at").requireWithin(Windows.reportSkew, of: now, else: .reportStale)
        // 7.
        let collector = try claims.integer("collector_version")
        guard collector >= lowestCollector else {
            throw Refusal(.collectorTooOld, "version \(collector); the lowest on \(platform) is \(lowestCollector)")
        }
        // 8.
        let results = try claims.object("probe_results").json
        let missing = challenge.plan.required.map(\.rawValue).filter { results[$0] == nil }
        guard missing.isEmpty else {
            throw Refusal(
                .probesMissing, missing.joined(separator: ", "),
                detailsForPhone: ["missing_probes": .array(missing.map(JSONValue.string))])
        }
        // 9.
        try installation.key.requireSignature(signature, over: payload.sha256, else: .reportSignatureInvalid)
        return payload
    }
}

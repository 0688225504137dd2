/// Records with every optional part filled in, and names that no other record has.
package struct SampleRecords: Sendable {
    /// The time of the samples. It is long past, so that a store which expires records by a clock of its own is found
    /// out.
    package static let time: Timestamp = Timestamp(unixSeconds: 1_000_000_000)
    /// The time at which sweeps are tried. It is earlier than the samples' own, so only what a sweep is tried on
    /// expires around it.
    static let sweepTime: Timestamp = Timestamp(unixSeconds: 100_000)
    /// A text with quotes, SQL, NUL, control characters, a combining mark and a four-byte character.
    package static let oddText: String = "o'\"\\; -- $1 \0\u{1}0\u{1}e\u{301}😀"

    private let seed: String

    /// Makes samples from a seed. The same seed gives the same records.
    package init(seed: String) {
        self.seed = seed
    }

    package init() throws {
        seed = try SecureRandomSource().bytes32().hex
    }

    package func digest(_ name: String) throws -> Bytes32 { try Bytes32(sha256Of: "\(seed) \(name)") }

    func id<Kind>(_ name: String) throws -> UniqueID<Kind> {
        try UniqueID(random: Fixed(value: digest(name)))
    }

    package var account: AccountID { AccountID(seed + Self.oddText) }

    package func identity() throws -> InstallationIdentity {
        try InstallationIdentity(id: id("installation"), thumbprint: KeyThumbprint(digest: digest("thumbprint")))
    }

    func stepUpKey(_ name: String) throws -> StepUpKeyRecord {
        try StepUpKeyRecord(
            key: KeyCoordinates(x: digest("\(name) x"), y: digest("\(name) y")),
            unlock: StepUpUnlock(.passcode, windowSeconds: 30), enrolledAt: Self.time.adding(seconds: 1))
    }

    package func installation() throws -> InstallationRecord {
        try InstallationRecord(
            identity: identity(), platform: .ios, key: KeyCoordinates(x: digest("x"), y: .zero),
            keyedHint: digest("hint"),
            keySecurity: KeySecurityClaim(securityLevel: Self.oddText, isHardwareBacked: false, provider: ""),
            stepUpKey: stepUpKey("registered"), registeredAt: Self.time, lastProvedAt: Self.time.adding(seconds: 2))
    }

    package func link() throws -> AccountLink {
        try AccountLink(
            account: account, installation: identity(), linkedAt: Self.time.adding(seconds: 3),
            reenrolledKey: stepUpKey("re-enrolled"))
    }

    package func nonce() throws -> SpentNonce {
        try SpentNonce(
            digest: digest("nonce"), installation: identity().thumbprint, spentAt: Self.time,
            keepUntil: Self.time.adding(seconds: 600))
    }

    package func challenge() throws -> ScanChallengeRecord {
        try ScanChallengeRecord(
            id: id("challenge"), origin: origin(), nonceSHA256: digest("challenge nonce"), plan: Self.plan,
            issuedAt: Self.time, keepUntil: Self.time.adding(seconds: 600), isUsed: false)
    }

    package func report() throws -> ReportRecord {
        var report = try ReportRecord(
            id: id("report"), origin: origin(), payloadSHA256: digest("payload"), plan: Self.plan, judgement: .partial,
            decision: .secondFactor, measurements: JSONValue.object(["text": .string(Self.oddText)]).serialized(),
            receivedAt: Self.time, approvesUntil: Self.time.adding(seconds: 120),
            keepUntil: Self.time.adding(seconds: 900),
            spentAt: nil)
        report.observedDecision = .review
        report.findings = [ScanFinding(.fridaPort, evidence: Self.oddText, collectorVersion: 9)]
        report.holdsPlaced = 4
        return report
    }

    package func standing() throws -> StandingRecord {
        var standing = try StandingRecord(
            installation: identity().thumbprint, keepUntil: Self.time.adding(seconds: 900))
        standing.version = 1
        standing.holdsPlaced = 5
        standing.inconclusiveScans = 2
        standing.hold = try ScanHold(decision: .block, report: id("report"), endsAt: Self.time.adding(seconds: 7))
        standing.lastAllowed = PhoneProfile(json: ["platform": "ios", "signers": ["EXAMPLE001"], "model": "iPhone😀"])
            .map { ScanBaseline(profile: $0, endsAt: Self.time.adding(seconds: 9)) }
        standing.exemptions = [FindingExemption(code: .rootFiles, endsAt: Self.time.adding(seconds: 8))]
        return standing
    }

    package func pin() throws -> PINRecord {
        let keyID = ServerKeyID(number: UInt32(bigEndianBytes: try digest("key").bytes[..<4]))
        return try PINRecord(
            account: account, id: id("PIN"), version: .max - 1,
            verifier: PINVerifier(format: 1, keyID: keyID, hash: Self.oddText), setAt: Self.time, wrongTries: 3,
            isLocked: true, claims: [PINClaim(id: id("claim"), lapsesAt: Self.time.adding(seconds: 60))])
    }

    package func counter() throws -> CounterKey {
        try CounterKey(limit: "sample", subject: digest("subject"), windowEnd: Self.time.adding(seconds: 60))
    }

    package func application() throws -> ApplicationRecord {
        var application = ApplicationRecord(id: ApplicationID(String(try digest("application").hex.prefix(32))))
        application.version = 1
        application.developmentSpell = 3
        application.developmentEndsAt = Self.time
        application.settings.appleApps = [AppleApp(teamID: "EXAMPLE001", bundleID: "org.example.wallet")]
        application.settings.androidApps = [
            AndroidApp(package: "org.example.wallet", signerSHA256: try digest("signer"))
        ]
        application.settings.origins = ["https://example.org"]
        application.settings.allowsDevelopmentBuilds = true
        application.settings.allowsDegradedDevices = false
        application.apiKeySHA256s = [try digest("API key")]
        application.history = [
            ApplicationChange(event: "made", details: ["n": 1], developer: Self.oddText, time: Self.time)
        ]
        return application
    }

    package func appAttestKey() throws -> AppAttestKeyRecord {
        var key = try AppAttestKeyRecord(
            id: digest("App Attest key"), application: application().id,
            app: AppleApp(teamID: "EXAMPLE001", bundleID: "a.b"),
            environment: .development, key: installation().key, receipt: Array(0...255), keepUntil: Self.time)
        key.counter = .max - 1
        key.riskMetric = 7
        key.isSignedForDevelopment = true
        return key
    }

    package func trust() throws -> InstallationTrustRecord {
        try InstallationTrustRecord(
            installation: identity().thumbprint, trust: "1:app:hardware::0",
            build: .apple(appAttestKey().app, .development), appAttestKeyID: appAttestKey().id,
            attestedAt: Self.time, keepUntil: Self.time.adding(seconds: 5))
    }

    private static let plan: ProbePlan = ProbePlan(required: [.tracer, .appIdentity], optional: [.location])

    private func origin() throws -> ScanOrigin {
        try ScanOrigin(
            installation: identity(), account: account, sessionDigest: digest("session"),
            operationDigest: digest("operation"))
    }
}

private struct Fixed: RandomSource {
    let value: Bytes32

    func bytes32() -> Bytes32 { value }
}

/// The roots, policy, services and limits of an ``AppAdmission``, each with a default.
public struct AdmissionSettings: Sendable {
    /// The root keys that attestations must lead to. By default, Apple's and Google's.
    public var roots: AttestationRoots = .platforms
    /// What an Android phone must show for `hardware` trust.
    public var android: AndroidPolicy = AndroidPolicy()
    /// How Play Integrity tokens are opened. While it is `nil`, Android apps can attest only with a chain.
    public var playIntegrity: PlayIntegritySettings?

    /// The client with which the upkeep asks Apple for each App Attest key's risk metric. With `nil`, it does not ask.
    public var apple: AppleServices?
    /// How long after one refresh of a receipt the next is due, as far as Apple's window allows. A week by default.
    public var receiptRefreshSeconds: Int = 7 * 86_400
    /// The receipts that all your servers together may refresh. 100 a minute by default.
    public var receiptRefreshes: RateLimit = RateLimit(100, perSeconds: 60)
    /// For how many installations one App Attest key may vouch at a time. 3 by default; an honest key has one.
    public var installationsPerAppAttestKey: Int = 3

    /// The e-mail codes that one application may send to callers with no attestation. 300 an hour by default.
    public var unattestedEmailCodes: RateLimit = RateLimit(300, perSeconds: 3600)
    /// The `development` sessions that one application may open. 200 an hour by default.
    public var developmentSignIns: RateLimit = RateLimit(200, perSeconds: 3600)
    /// The `degraded` sessions that one application may open. 500 an hour by default.
    public var degradedSignIns: RateLimit = RateLimit(500, perSeconds: 3600)
    /// The `degraded` sessions that one address may open in one application. 30 an hour by default.
    public var degradedSignInsPerAddress: RateLimit = RateLimit(30, perSeconds: 3600)
    /// The attestations that one address may have checked. 1,000 a minute by default.
    ///
    /// Checking a chain costs many signatures, and anyone can ask for it.
    public var attestationsPerAddress: RateLimit = RateLimit(1000, perSeconds: 60)

    /// How long an App Attest key is kept after its last use. A year by default.
    ///
    /// An app whose key is gone registers another.
    public var keyRetentionSeconds: Int = 365 * 86_400
    /// How long an installation's attestation counts. 90 days by default.
    public var installationTrustSeconds: Int = 90 * 86_400

    /// The observer that hears how each check ended.
    public var observer: CheckObserver?
    /// The clock that gives the time for every check.
    public var clock: any WallClock = SystemWallClock()

    /// Makes the default settings, with no service of Apple's or Google's.
    public init() {}

    var limits: AdmissionLimits {
        AdmissionLimits(
            codes: .init("unattested_codes", unattestedEmailCodes, else: .tooManyUnattestedCodes),
            development: .init("development_sign_ins", developmentSignIns, else: .tooManyDevelopmentSignIns),
            degraded: .init("degraded_sign_ins", degradedSignIns, else: .tooManyDegradedSignIns),
            degradedPerAddress: .init(
                "degraded_sign_ins_per_address", degradedSignInsPerAddress, else: .tooManyDegradedSignInsOfAddress),
            attestations: .init("attestations", attestationsPerAddress, else: .tooManyAttestations),
            receipts: .init("receipt_refreshes", receiptRefreshes, else: .tooManyAttestations))
    }

    func validate() throws(ConfigurationError) {
        for rule in limits.all { try rule.validate() }
        try requireSetting("installationsPerAppAttestKey", installationsPerAppAttestKey, in: 1...1000)
        try requireSetting("receiptRefreshSeconds", receiptRefreshSeconds, in: 3600...VerifierSettings.longestSpan)
        try requireSetting("keyRetentionSeconds", keyRetentionSeconds, in: 600...VerifierSettings.longestSpan)
        try requireSetting("installationTrustSeconds", installationTrustSeconds, in: 600...VerifierSettings.longestSpan)
        try android.validate()
        try playIntegrity?.validate()
        try requireEvidenceForPolicy()
    }

    private func requireEvidenceForPolicy() throws(ConfigurationError) {
        if playIntegrity == nil, android.evidence == .playIntegrity || android.evidence == .both {
            throw ConfigurationError("android.evidence needs a Play Integrity token: set playIntegrity")
        }
        let tokenSuffices = playIntegrity != nil && [.playIntegrity, .either].contains(android.evidence)
        guard tokenSuffices, android.demandsOfKeys else { return }
        throw ConfigurationError(
            "a Play Integrity token shows no patch level, StrongBox or provisioning, and would get around them: "
                + "set android.evidence to .both or .keyAttestation")
    }
}

struct AdmissionLimits {
    let codes: RateLimiter.Rule
    let development: RateLimiter.Rule
    let degraded: RateLimiter.Rule
    let degradedPerAddress: RateLimiter.Rule
    let attestations: RateLimiter.Rule
    let receipts: RateLimiter.Rule

    var all: [RateLimiter.Rule] { [codes, development, degraded, degradedPerAddress, attestations, receipts] }
}

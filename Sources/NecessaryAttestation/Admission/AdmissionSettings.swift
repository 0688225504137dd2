/// What a host may change.
public struct AdmissionSettings: Sendable {
    /// The root keys that attestations must lead to.
    public var roots: AttestationRoots = .platforms
    /// What an Android phone must show for `hardware` trust.
    public var android: AndroidPolicy = AndroidPolicy()
    /// With this, Android apps may send Play Integrity tokens.
    public var playIntegrity: PlayIntegritySettings?

    /// With this, the upkeep asks Apple for the risk metric of each App Attest key.
    public var apple: AppleServices?
    /// How long after one refresh of a receipt the next is due, as far as Apple's window allows.
    public var receiptRefreshSeconds: Int = 7 * 86_400
    /// The refreshes of all your servers together.
    public var receiptRefreshes: RateLimit = RateLimit(100, perSeconds: 60)
    /// For how many installations one App Attest key may vouch at a time. An honest one has one.
    public var installationsPerAppAttestKey: Int = 3

    /// The e-mail codes that one application may send to callers with no attestation.
    public var unattestedEmailCodes: RateLimit = RateLimit(300, perSeconds: 3600)
    /// The `development` sessions that one application may open.
    public var developmentSignIns: RateLimit = RateLimit(200, perSeconds: 3600)
    /// The `degraded` sessions that one application may open.
    public var degradedSignIns: RateLimit = RateLimit(500, perSeconds: 3600)
    /// The same for one address.
    public var degradedSignInsPerAddress: RateLimit = RateLimit(30, perSeconds: 3600)
    /// Checking a chain costs many signatures, and needs no authorisation.
    public var attestationsPerAddress: RateLimit = RateLimit(1000, perSeconds: 60)

    /// How long an App Attest key is kept after its last use. An app whose key is gone registers another.
    public var keyRetentionSeconds: Int = 365 * 86_400
    /// How long an installation's attestation counts.
    public var installationTrustSeconds: Int = 90 * 86_400

    /// Hears how each check ended.
    public var observer: CheckObserver?
    /// Gives the time for every check.
    public var clock: any WallClock = SystemWallClock()

    /// The defaults, with no service of Apple's or Google's.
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

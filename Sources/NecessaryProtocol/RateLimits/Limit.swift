extension RefusalReason {
    /// `LIMIT-1`: the client's address has reached ``RateLimits/registrationsPerAddress``.
    public static let tooManyRegistrations: Self = Self(
        "LIMIT-1", .rateLimited, "too many registrations from one address")
    /// `LIMIT-2`: the client's address has reached ``RateLimits/newInstallationsPerAddress``.
    public static let tooManyNewInstallations: Self = Self(
        "LIMIT-2", .rateLimited, "too many new installations from one address")
    /// `LIMIT-3`: the client's address has reached ``RateLimits/keyChallengesPerAddress``.
    public static let tooManyKeyChallenges: Self = Self(
        "LIMIT-3", .rateLimited, "too many key challenges from one address")
    /// `LIMIT-4`: the client's address has reached ``RateLimits/keyAnswersPerAddress``.
    public static let tooManyKeyAnswers: Self = Self("LIMIT-4", .rateLimited, "too many key answers from one address")
    /// `LIMIT-5`: the installation has reached ``RateLimits/scansPerInstallation``.
    public static let tooManyScans: Self = Self("LIMIT-5", .rateLimited, "too many scans of one installation")
    /// `LIMIT-6`: the account has reached ``RateLimits/failedStepUpsPerAccount``.
    public static let tooManyFailedStepUpsOfAccount: Self = Self(
        "LIMIT-6", .rateLimited, "too many failed step-ups of one account")
    /// `LIMIT-7`: the installation has reached ``RateLimits/failedStepUpsPerInstallation``.
    public static let tooManyFailedStepUpsOnInstallation: Self = Self(
        "LIMIT-7", .rateLimited, "too many failed step-ups on one installation")
    /// `LIMIT-8`: the account has reached ``RateLimits/wrongCredentialsPerAccount``.
    public static let tooManyWrongCredentialsOfAccount: Self = Self(
        "LIMIT-8", .rateLimited, "too many wrong re-authentications of one account")
    /// `LIMIT-9`: the installation has reached ``RateLimits/wrongCredentialsPerInstallation``.
    public static let tooManyWrongCredentialsOnInstallation: Self = Self(
        "LIMIT-9", .rateLimited, "too many wrong re-authentications on one installation")
    /// `LIMIT-10`: the account has reached ``RateLimits/pinChangesPerAccount``.
    public static let tooManyPINChanges: Self = Self("LIMIT-10", .rateLimited, "too many new PINs of one account")
    /// `LIMIT-11`: the account has reached ``RateLimits/pinChecksPerAccount``.
    public static let tooManyPINChecks: Self = Self("LIMIT-11", .rateLimited, "too many PIN checks of one account")
    /// `LIMIT-12`: the client's address has reached ``RateLimits/installationRequestsPerAddress``.
    public static let tooManyInstallationRequests: Self = Self(
        "LIMIT-12", .rateLimited, "too many requests under installation sessions from one address")
}

/// Joins a limit's setting to its name in the store and its refusal.
struct Limit: Sendable {
    let name: String
    let setting: any WritableKeyPath<RateLimits, RateLimit> & Sendable
    let reason: RefusalReason

    static let registrations: Self = Self(
        name: "registrations", setting: \.registrationsPerAddress, reason: .tooManyRegistrations)
    static let newInstallations: Self = Self(
        name: "new_installations", setting: \.newInstallationsPerAddress, reason: .tooManyNewInstallations)
    static let keyChallenges: Self = Self(
        name: "key_challenges", setting: \.keyChallengesPerAddress, reason: .tooManyKeyChallenges)
    static let keyAnswers: Self = Self(name: "key_answers", setting: \.keyAnswersPerAddress, reason: .tooManyKeyAnswers)
    static let scans: Self = Self(name: "scans", setting: \.scansPerInstallation, reason: .tooManyScans)
    static let failedStepUpsPerAccount: Self = Self(
        name: "failed_step_ups_per_account", setting: \.failedStepUpsPerAccount, reason: .tooManyFailedStepUpsOfAccount)
    static let failedStepUpsPerInstallation: Self = Self(
        name: "failed_step_ups_per_installation", setting: \.failedStepUpsPerInstallation,
        reason: .tooManyFailedStepUpsOnInstallation)
    static let wrongCredentialsPerAccount: Self = Self(
        name: "wrong_credentials_per_account", setting: \.wrongCredentialsPerAccount,
        reason: .tooManyWrongCredentialsOfAccount)
    static let wrongCredentialsPerInstallation: Self = Self(
        name: "wrong_credentials_per_installation", setting: \.wrongCredentialsPerInstallation,
        reason: .tooManyWrongCredentialsOnInstallation)
    static let pinChanges: Self = Self(name: "pin_changes", setting: \.pinChangesPerAccount, reason: .tooManyPINChanges)
    static let pinChecks: Self = Self(name: "pin_checks", setting: \.pinChecksPerAccount, reason: .tooManyPINChecks)
    static let installationRequests: Self = Self(
        name: "installation_requests", setting: \.installationRequestsPerAddress, reason: .tooManyInstallationRequests)

    static let all: [Limit] = [
        registrations, newInstallations, keyChallenges, keyAnswers, scans, failedStepUpsPerAccount,
        failedStepUpsPerInstallation, wrongCredentialsPerAccount, wrongCredentialsPerInstallation, pinChanges,
        pinChecks, installationRequests,
    ]
}

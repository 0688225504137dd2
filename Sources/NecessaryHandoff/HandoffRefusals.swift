extension RefusalCode {
    /// Every exchange that is turned down has this one, so that nobody learns whether a code exists.
    public static let invalidGrant: Self = Self(
        "invalid_grant", status: 400, next: .signIn, message: "The sign-in could not be completed. Start again.")
    public static let handoffNotReady: Self = Self(
        "not_ready", status: 503, next: .stop, message: "Signing in to the app is not available.")
    public static let temporarilyUnavailable: Self = Self(
        "temporarily_unavailable", status: 429, next: .wait, message: "Too many attempts. Wait, then try again.")
    public static let invalidAuthorization: Self = Self(
        "invalid_request", status: 400, next: .signIn, message: "This sign-in is not valid. Start again in the app.")
    public static let appUpdateRequired: Self = Self(
        "app_update_required", status: 403, next: .updateApp, message: "Update the app, then sign in again.")
    public static let accountNotAllowed: Self = Self(
        "account_not_allowed", status: 403, next: .contactSupport,
        message: "This account cannot sign in to the app. It may be disabled, or not yet verified.")
    public static let confirmationNotAccepted: Self = Self(
        "confirmation_not_accepted", status: 403, next: .signIn,
        message: "The confirmation was not accepted. Start again in the app.")
    static let noAssociationFile: Self = Self("not_found", status: 404, next: .stop, message: "There is no such file.")
}

extension RefusalReason {
    public static let handoffNotReady: Self = Self("HANDOFF-1", .handoffNotReady, "a precondition does not hold")
    public static let associationFileWithheld: Self = Self(
        "HANDOFF-2", .noAssociationFile, "sign-in is not ready, or not offered on this platform")

    // In the browser.
    public static let authorizationUnreadable: Self = Self(
        "HANDOFF-3", .invalidAuthorization, "the method, the path or the query is not an authorisation request's")
    public static let authorizationClientMalformed: Self = Self(
        "HANDOFF-4", .invalidAuthorization, "the client or its version is missing or malformed")
    public static let challengeMethodNotS256: Self = Self("HANDOFF-5", .invalidAuthorization, "the method is not S256")
    public static let codeChallengeMalformed: Self = Self(
        "HANDOFF-6", .invalidAuthorization, "the challenge is not 32 bytes in base64url")
    public static let stateMalformed: Self = Self(
        "HANDOFF-7", .invalidAuthorization, "the state is missing or malformed")
    public static let platformNotOffered: Self = Self(
        "HANDOFF-8", .invalidAuthorization, next: .stop, "sign-in is not offered on this platform")
    public static let appTooOldToAuthorize: Self = Self(
        "HANDOFF-9", .appUpdateRequired, "the app is older than the minimum")
    public static let accountCannotAuthorize: Self = Self(
        "HANDOFF-10", .accountNotAllowed, "the account is disabled or not verified")
    public static let confirmationCrossSite: Self = Self(
        "HANDOFF-11", .confirmationNotAccepted, "the confirmation came from another origin")
    public static let confirmationNotIssued: Self = Self(
        "HANDOFF-12", .confirmationNotAccepted, "the form was not made for this request in this browser session")
    public static let confirmationExpired: Self = Self("HANDOFF-13", .confirmationNotAccepted, "the form has expired")
    public static let tooManyHandoffCodes: Self = Self(
        "HANDOFF-14", .temporarilyUnavailable, "too many codes for one account")

    // The exchange.
    public static let tooManyExchanges: Self = Self(
        "HANDOFF-15", .temporarilyUnavailable, "too many exchanges from one address")
    public static let exchangeTooLarge: Self = Self("HANDOFF-16", .tooLarge, "the body is over 4,096 bytes")
    public static let exchangeUnproved: Self = Self("HANDOFF-17", .invalidGrant, "the exchange has no request proof")
    public static let exchangeMalformed: Self = Self(
        "HANDOFF-18", .invalidGrant, "a header or a member is missing or malformed")
    public static let handoffCodeUnknown: Self = Self("HANDOFF-19", .invalidGrant, "there is no such code")
    public static let handoffCodeExpired: Self = Self("HANDOFF-20", .invalidGrant, "the code has expired")
    public static let handoffCodeSpent: Self = Self("HANDOFF-21", .invalidGrant, "the code was used or revoked")
    public static let exchangePlatformMismatch: Self = Self(
        "HANDOFF-22", .invalidGrant, "the code is for another platform")
    public static let exchangeVersionMismatch: Self = Self(
        "HANDOFF-23", .invalidGrant, "the code is for another version of the app")
    public static let codeVerifierMismatch: Self = Self(
        "HANDOFF-24", .invalidGrant, "the verifier is not the challenge's")
    public static let appCannotExchange: Self = Self(
        "HANDOFF-25", .invalidGrant, "the platform is no longer offered, or the app is now too old")
    public static let accountCannotExchange: Self = Self(
        "HANDOFF-26", .invalidGrant, "the account is disabled or not verified")

    // Each use of a session.
    public static let appSessionUnknown: Self = Self("HANDOFF-27", .notSignedIn, "there is no such session")
    public static let appSessionExpired: Self = Self("HANDOFF-28", .notSignedIn, "the session has expired")
    public static let appSessionRevoked: Self = Self("HANDOFF-29", .notSignedIn, "the session was revoked")
    public static let appSessionUnbound: Self = Self(
        "HANDOFF-30", .notSignedIn, "the session is not bound, and binding is required")
    public static let appTooOldForSession: Self = Self(
        "HANDOFF-31", .notSignedIn, next: .updateApp, "the session's app is older than the minimum")
    public static let accountCannotUseSession: Self = Self(
        "HANDOFF-32", .notSignedIn, "the account is disabled or not verified")
    /// The session has not been used for `idleSeconds`.
    public static let appSessionIdle: Self = Self("HANDOFF-33", .notSignedIn, "the session has been idle too long")
}

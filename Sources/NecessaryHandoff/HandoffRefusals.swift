extension RefusalCode {
    /// 400: the exchange was turned down. Every cause has this one code, so that nobody learns whether a code exists.
    public static let invalidGrant: Self = Self(
        "invalid_grant", status: 400, next: .signIn, message: "The sign-in could not be completed. Start again.")
    /// 503: sign-in is off, since the site is not ready.
    public static let handoffNotReady: Self = Self(
        "not_ready", status: 503, next: .stop, message: "Signing in to the app is not available.")
    /// 429: there have been too many codes or exchanges.
    public static let temporarilyUnavailable: Self = Self(
        "temporarily_unavailable", status: 429, next: .wait, message: "Too many attempts. Wait, then try again.")
    /// 400: the browser's request is no valid authorisation.
    public static let invalidAuthorization: Self = Self(
        "invalid_request", status: 400, next: .signIn, message: "This sign-in is not valid. Start again in the app.")
    /// 403: the app is too old to sign in.
    public static let appUpdateRequired: Self = Self(
        "app_update_required", status: 403, next: .updateApp, message: "Update the app, then sign in again.")
    /// 403: the account is disabled, frozen or not verified.
    public static let accountNotAllowed: Self = Self(
        "account_not_allowed", status: 403, next: .contactSupport,
        message: "This account cannot sign in to the app. It may be disabled, or not yet verified.")
    /// 403: the confirmation's form was not accepted.
    public static let confirmationNotAccepted: Self = Self(
        "confirmation_not_accepted", status: 403, next: .signIn,
        message: "The confirmation was not accepted. Start again in the app.")
    static let noAssociationFile: Self = Self("not_found", status: 404, next: .stop, message: "There is no such file.")
}

extension RefusalReason {
    /// `HANDOFF-1`: one of the site's preconditions does not hold.
    public static let handoffNotReady: Self = Self("HANDOFF-1", .handoffNotReady, "a precondition does not hold")
    /// `HANDOFF-2`: an association file was asked for while the site is not ready, or does not offer its platform.
    public static let associationFileWithheld: Self = Self(
        "HANDOFF-2", .noAssociationFile, "sign-in is not ready, or not offered on this platform")

    // These are given in the browser.

    /// `HANDOFF-3`: the request is no `GET` or `POST` of the authorisation path, or its query cannot be read.
    public static let authorizationUnreadable: Self = Self(
        "HANDOFF-3", .invalidAuthorization, "the method, the path or the query is not an authorisation request's")
    /// `HANDOFF-4`: `client` or `app_version` is missing or malformed.
    public static let authorizationClientMalformed: Self = Self(
        "HANDOFF-4", .invalidAuthorization, "the client or its version is missing or malformed")
    /// `HANDOFF-5`: `code_challenge_method` is not `S256`.
    public static let challengeMethodNotS256: Self = Self("HANDOFF-5", .invalidAuthorization, "the method is not S256")
    /// `HANDOFF-6`: `code_challenge` is not 32 bytes in base64url.
    public static let codeChallengeMalformed: Self = Self(
        "HANDOFF-6", .invalidAuthorization, "the challenge is not 32 bytes in base64url")
    /// `HANDOFF-7`: `state` is not 22 to 128 unreserved characters.
    public static let stateMalformed: Self = Self(
        "HANDOFF-7", .invalidAuthorization, "the state is missing or malformed")
    /// `HANDOFF-8`: the site does not offer the app's platform.
    public static let platformNotOffered: Self = Self(
        "HANDOFF-8", .invalidAuthorization, next: .stop, "sign-in is not offered on this platform")
    /// `HANDOFF-9`: the app that asks is older than its platform's minimum.
    public static let appTooOldToAuthorize: Self = Self(
        "HANDOFF-9", .appUpdateRequired, "the app is older than the minimum")
    /// `HANDOFF-10`: the browser's account is disabled, frozen or not verified.
    public static let accountCannotAuthorize: Self = Self(
        "HANDOFF-10", .accountNotAllowed, "the account is disabled or not verified")
    /// `HANDOFF-11`: the confirmation was posted from another origin.
    public static let confirmationCrossSite: Self = Self(
        "HANDOFF-11", .confirmationNotAccepted, "the confirmation came from another origin")
    /// `HANDOFF-12`: the form cannot be read, or was not made for this request in this browser session.
    public static let confirmationNotIssued: Self = Self(
        "HANDOFF-12", .confirmationNotAccepted, "the form was not made for this request in this browser session")
    /// `HANDOFF-13`: the form is ten minutes old or more.
    public static let confirmationExpired: Self = Self("HANDOFF-13", .confirmationNotAccepted, "the form has expired")
    /// `HANDOFF-14`: the account has reached ``HandoffSettings/codesPerAccount``.
    public static let tooManyHandoffCodes: Self = Self(
        "HANDOFF-14", .temporarilyUnavailable, "too many codes for one account")

    // These are given at the exchange.

    /// `HANDOFF-15`: the address has reached ``HandoffSettings/exchangesPerAddress``.
    public static let tooManyExchanges: Self = Self(
        "HANDOFF-15", .temporarilyUnavailable, "too many exchanges from one address")
    /// `HANDOFF-16`: the exchange's body is over 4,096 bytes.
    public static let exchangeTooLarge: Self = Self("HANDOFF-16", .tooLarge, "the body is over 4,096 bytes")
    /// `HANDOFF-17`: the exchange has no request proof, and binding is required.
    public static let exchangeUnproved: Self = Self("HANDOFF-17", .invalidGrant, "the exchange has no request proof")
    /// `HANDOFF-18`: a header or a member of the exchange is missing or malformed.
    public static let exchangeMalformed: Self = Self(
        "HANDOFF-18", .invalidGrant, "a header or a member is missing or malformed")
    /// `HANDOFF-19`: no sign-in has this code.
    public static let handoffCodeUnknown: Self = Self("HANDOFF-19", .invalidGrant, "there is no such code")
    /// `HANDOFF-20`: the code is two minutes old or more.
    public static let handoffCodeExpired: Self = Self("HANDOFF-20", .invalidGrant, "the code has expired")
    /// `HANDOFF-21`: the code has been used or revoked.
    public static let handoffCodeSpent: Self = Self("HANDOFF-21", .invalidGrant, "the code was used or revoked")
    /// `HANDOFF-22`: the code is for another platform than the header's or the installation's.
    public static let exchangePlatformMismatch: Self = Self(
        "HANDOFF-22", .invalidGrant, "the code is for another platform")
    /// `HANDOFF-23`: the code is for another version of the app.
    public static let exchangeVersionMismatch: Self = Self(
        "HANDOFF-23", .invalidGrant, "the code is for another version of the app")
    /// `HANDOFF-24`: the verifier's SHA-256 is not the challenge that the code was issued for.
    public static let codeVerifierMismatch: Self = Self(
        "HANDOFF-24", .invalidGrant, "the verifier is not the challenge's")
    /// `HANDOFF-25`: since the code was issued, its platform has been withdrawn or the minimum has passed its version.
    public static let appCannotExchange: Self = Self(
        "HANDOFF-25", .invalidGrant, "the platform is no longer offered, or the app is now too old")
    /// `HANDOFF-26`: at the exchange, the account is disabled, frozen or not verified.
    public static let accountCannotExchange: Self = Self(
        "HANDOFF-26", .invalidGrant, "the account is disabled or not verified")

    // These are given when a session is used.

    /// `HANDOFF-27`: no session has this token.
    public static let appSessionUnknown: Self = Self("HANDOFF-27", .notSignedIn, "there is no such session")
    /// `HANDOFF-28`: the session has expired.
    public static let appSessionExpired: Self = Self("HANDOFF-28", .notSignedIn, "the session has expired")
    /// `HANDOFF-29`: the session was revoked, or the app signed out.
    public static let appSessionRevoked: Self = Self("HANDOFF-29", .notSignedIn, "the session was revoked")
    /// `HANDOFF-30`: the session is not bound to an installation, and binding is required.
    public static let appSessionUnbound: Self = Self(
        "HANDOFF-30", .notSignedIn, "the session is not bound, and binding is required")
    /// `HANDOFF-31`: the version with which the app signed in is older than the minimum.
    public static let appTooOldForSession: Self = Self(
        "HANDOFF-31", .notSignedIn, next: .updateApp, "the session's app is older than the minimum")
    /// `HANDOFF-32`: the session's account is disabled, frozen or not verified.
    public static let accountCannotUseSession: Self = Self(
        "HANDOFF-32", .notSignedIn, "the account is disabled or not verified")
    /// `HANDOFF-33`: the session has not been used for ``HandoffSettings/idleSeconds``.
    public static let appSessionIdle: Self = Self("HANDOFF-33", .notSignedIn, "the session has been idle too long")
}

// The SDKs act on the codes of the first group, so their names and statuses are fixed by the protocol.
extension RefusalCode {
    public static let challengeExpired: Self = Self(
        "challenge_expired", status: 401, next: .retry, message: "The challenge has expired.")
    public static let challengeUsed: Self = Self(
        "challenge_used", status: 401, next: .retry, message: "The challenge has been answered.")
    public static let integrityChallengeExpired: Self = Self(
        "integrity_challenge_expired", status: 401, next: .scanAgain, message: "The scan has expired.")
    public static let integrityChallengeReplay: Self = Self(
        "integrity_challenge_replay", status: 401, next: .scanAgain, message: "The scan has been answered.")
    public static let expiredToken: Self = Self(
        "expired_token", status: 401, next: .proveKey, message: "The session has expired.")
    public static let installationNotFound: Self = Self(
        "installation_not_found", status: 404, next: .register, message: "This installation is not registered.")
    public static let installationInactive: Self = Self(
        "installation_inactive", status: 403, next: .contactSupport, message: "This installation is switched off.")
    public static let deviceInactive: Self = Self(
        "device_inactive", status: 403, next: .contactSupport, message: "This phone is switched off.")
    public static let invalidInstallationSignature: Self = Self(
        "invalid_installation_signature", status: 401, next: .stop, message: "The signature was not accepted.")
    public static let integrityReportStale: Self = Self(
        "integrity_report_stale", status: 400, next: .checkClock, message: "The phone's clock is too far off.")
    public static let integrityProbeMissing: Self = Self(
        "integrity_probe_missing", status: 400, next: .stop, message: "The report lacks a measurement.")
    public static let invalidOperation: Self = Self(
        "invalid_operation", status: 400, next: .stop, message: "A scan cannot be made for this operation.")
    public static let appPINNotSet: Self = Self(
        "app_pin_not_set", status: 403, next: .setPIN, message: "No PIN has been set.")
    public static let appPINInvalid: Self = Self(
        "app_pin_invalid", status: 403, next: .enterPIN, message: "The PIN is wrong.")
    public static let appPINLocked: Self = Self(
        "app_pin_locked", status: 403, next: .setPIN, message: "The PIN is locked. Set a new one.")
}

// The SDKs hand these to the app as they come.
extension RefusalCode {
    public static let installationIDTaken: Self = Self(
        "installation_id_taken", status: 409, next: .stop, message: "This installation ID is in use.")
    public static let notSignedIn: Self = Self("not_signed_in", status: 401, next: .signIn, message: "Sign in first.")
    /// The account is frozen. The message does not say so, since a bank may be forbidden to.
    public static let accountInactive: Self = Self(
        "account_inactive", status: 403, next: .contactSupport, message: "This account cannot be used now.")
    public static let proofNotAccepted: Self = Self(
        "proof_not_accepted", status: 401, next: .retry, message: "The proof was not accepted.")
    public static let proofReused: Self = Self(
        "proof_reused", status: 401, next: .stop, message: "This request has been received before.")
    public static let reportNotAccepted: Self = Self(
        "report_not_accepted", status: 400, next: .scanAgain, message: "The report was not accepted.")
    public static let reauthenticationFailed: Self = Self(
        "reauthentication_failed", status: 401, next: .reauthenticate, message: "The credentials were not accepted.")
    public static let needsScan: Self = Self(
        "needs_scan", status: 403, next: .scanAgain, message: "No scan approves this request.")
    public static let needsApproval: Self = Self(
        "needs_approval", status: 403, next: .secondFactor, message: "This request needs your approval.")
    public static let needsStepUp: Self = Self(
        "needs_step_up", status: 403, next: .stepUp, message: "Unlock the phone to approve this request.")
    public static let stepUpNotAccepted: Self = Self(
        "step_up_not_accepted", status: 403, next: .stepUp, message: "The approval was not accepted.")
    public static let needsAppPIN: Self = Self(
        "needs_app_pin", status: 403, next: .enterPIN, message: "This request needs your PIN.")
    public static let appPINNotAccepted: Self = Self(
        "app_pin_not_accepted", status: 403, next: .enterPIN, message: "Enter your PIN again.")
    public static let pinBusy: Self = Self(
        "pin_busy", status: 429, next: .wait, message: "The PIN is being checked. Try again in a moment.")
    public static let pinUnavailable: Self = Self(
        "pin_unavailable", status: 503, next: .wait, message: "The PIN could not be checked. Try again soon.")
}

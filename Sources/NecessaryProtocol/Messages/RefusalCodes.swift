// The SDKs act on the codes of the first group, so their names and statuses are fixed by the protocol.
extension RefusalCode {
    /// The code `challenge_expired`, with the status 401: the key challenge can no longer be answered.
    public static let challengeExpired: Self = Self(
        "challenge_expired", status: 401, next: .retry, message: "The challenge has expired.")
    /// The code `challenge_used`, with the status 401: the key challenge has been answered before.
    public static let challengeUsed: Self = Self(
        "challenge_used", status: 401, next: .retry, message: "The challenge has been answered.")
    /// The code `integrity_challenge_expired`, with the status 401: the scan challenge has expired.
    public static let integrityChallengeExpired: Self = Self(
        "integrity_challenge_expired", status: 401, next: .scanAgain, message: "The scan has expired.")
    /// The code `integrity_challenge_replay`, with the status 401: the scan challenge has been answered before.
    public static let integrityChallengeReplay: Self = Self(
        "integrity_challenge_replay", status: 401, next: .scanAgain, message: "The scan has been answered.")
    /// The code `expired_token`, with the status 401: the installation session has ended, and the key must be proved
    /// again.
    public static let expiredToken: Self = Self(
        "expired_token", status: 401, next: .proveKey, message: "The session has expired.")
    /// The code `installation_not_found`, with the status 404: the server does not hold this installation, which must
    /// register.
    public static let installationNotFound: Self = Self(
        "installation_not_found", status: 404, next: .register, message: "This installation is not registered.")
    /// The code `installation_inactive`, with the status 403: the installation is switched off.
    public static let installationInactive: Self = Self(
        "installation_inactive", status: 403, next: .contactSupport, message: "This installation is switched off.")
    /// The code `device_inactive`, with the status 403: the phone is switched off.
    public static let deviceInactive: Self = Self(
        "device_inactive", status: 403, next: .contactSupport, message: "This phone is switched off.")
    /// The code `invalid_installation_signature`, with the status 401: the installation key's signature is missing or
    /// does not hold.
    public static let invalidInstallationSignature: Self = Self(
        "invalid_installation_signature", status: 401, next: .stop, message: "The signature was not accepted.")
    /// The code `integrity_report_stale`, with the status 400: the report's time is too far from the server's clock.
    public static let integrityReportStale: Self = Self(
        "integrity_report_stale", status: 400, next: .checkClock, message: "The phone's clock is too far off.")
    /// The code `integrity_probe_missing`, with the status 400: the report lacks a required probe.
    public static let integrityProbeMissing: Self = Self(
        "integrity_probe_missing", status: 400, next: .stop, message: "The report lacks a measurement.")
    /// The code `invalid_operation`, with the status 400: a scan cannot be made for the operation that was named.
    public static let invalidOperation: Self = Self(
        "invalid_operation", status: 400, next: .stop, message: "A scan cannot be made for this operation.")
    /// The code `app_pin_not_set`, with the status 403: the account has no PIN.
    public static let appPINNotSet: Self = Self(
        "app_pin_not_set", status: 403, next: .setPIN, message: "No PIN has been set.")
    /// The code `app_pin_invalid`, with the status 403: the PIN that was entered is not the account's.
    public static let appPINInvalid: Self = Self(
        "app_pin_invalid", status: 403, next: .enterPIN, message: "The PIN is wrong.")
    /// The code `app_pin_locked`, with the status 403: the PIN is locked until a new one is set.
    public static let appPINLocked: Self = Self(
        "app_pin_locked", status: 403, next: .setPIN, message: "The PIN is locked. Set a new one.")
}

// The SDKs hand the codes of this group to the app as they come.
extension RefusalCode {
    /// The code `installation_id_taken`, with the status 409: the proposed installation ID belongs to another key.
    public static let installationIDTaken: Self = Self(
        "installation_id_taken", status: 409, next: .stop, message: "This installation ID is in use.")
    /// The code `not_signed_in`, with the status 401: the request has no session of the kind that it needs.
    public static let notSignedIn: Self = Self("not_signed_in", status: 401, next: .signIn, message: "Sign in first.")
    /// The code `account_inactive`, with the status 403: the account is frozen. The message does not say so, since a
    /// bank may be forbidden to.
    public static let accountInactive: Self = Self(
        "account_inactive", status: 403, next: .contactSupport, message: "This account cannot be used now.")
    /// The code `proof_not_accepted`, with the status 401: a request proof, or the answer to a key challenge, does not
    /// hold.
    public static let proofNotAccepted: Self = Self(
        "proof_not_accepted", status: 401, next: .retry, message: "The proof was not accepted.")
    /// The code `proof_reused`, with the status 401: the request has been received before.
    public static let proofReused: Self = Self(
        "proof_reused", status: 401, next: .stop, message: "This request has been received before.")
    /// The code `report_not_accepted`, with the status 400: the scan's report failed a check.
    public static let reportNotAccepted: Self = Self(
        "report_not_accepted", status: 400, next: .scanAgain, message: "The report was not accepted.")
    /// The code `reauthentication_failed`, with the status 401: the host did not accept the person's credentials.
    public static let reauthenticationFailed: Self = Self(
        "reauthentication_failed", status: 401, next: .reauthenticate, message: "The credentials were not accepted.")
    /// The code `needs_scan`, with the status 403: no scan approves the request.
    public static let needsScan: Self = Self(
        "needs_scan", status: 403, next: .scanAgain, message: "No scan approves this request.")
    /// The code `needs_approval`, with the status 403: the request needs a second factor, or one of several proofs.
    public static let needsApproval: Self = Self(
        "needs_approval", status: 403, next: .secondFactor, message: "This request needs your approval.")
    /// The code `needs_step_up`, with the status 403: the request needs a step-up proof.
    public static let needsStepUp: Self = Self(
        "needs_step_up", status: 403, next: .stepUp, message: "Unlock the phone to approve this request.")
    /// The code `step_up_not_accepted`, with the status 403: the proof of a step-up key does not hold, or the key is
    /// too weak for the route.
    public static let stepUpNotAccepted: Self = Self(
        "step_up_not_accepted", status: 403, next: .stepUp, message: "The approval was not accepted.")
    /// The code `needs_app_pin`, with the status 403: the request needs a PIN proof of this server.
    public static let needsAppPIN: Self = Self(
        "needs_app_pin", status: 403, next: .enterPIN, message: "This request needs your PIN.")
    /// The code `app_pin_not_accepted`, with the status 403: the PIN proof is out of date, or is for another request or
    /// session.
    public static let appPINNotAccepted: Self = Self(
        "app_pin_not_accepted", status: 403, next: .enterPIN, message: "Enter your PIN again.")
    /// The code `pin_busy`, with the status 429: the PIN is being checked for another request.
    public static let pinBusy: Self = Self(
        "pin_busy", status: 429, next: .wait, message: "The PIN is being checked. Try again in a moment.")
    /// The code `pin_unavailable`, with the status 503: the PIN could not be checked.
    public static let pinUnavailable: Self = Self(
        "pin_unavailable", status: 503, next: .wait, message: "The PIN could not be checked. Try again soon.")
}

extension RefusalReason {
    public static let stepUpMissing: Self = Self("STEPUP-1", .needsStepUp, "there is no step-up proof")
    public static let stepUpIncomplete: Self = Self(
        "STEPUP-2", .needsStepUp, "one of the two step-up headers is missing")
    public static let stepUpKeyNotHeld: Self = Self(
        "STEPUP-3", .needsStepUp, next: .reenrolStepUp, "no step-up key is held for this account and installation")
    public static let stepUpMalformed: Self = Self("STEPUP-4", .stepUpNotAccepted, "the step-up proof cannot be read")
    public static let stepUpSignatureInvalid: Self = Self(
        "STEPUP-5", .stepUpNotAccepted, next: .reenrolStepUp, "this account's step-up key did not sign the proof")
    public static let stepUpVersionUnknown: Self = Self(
        "STEPUP-6", .stepUpNotAccepted, "the step-up proof's version is not 2")
    public static let stepUpPurposeMismatch: Self = Self(
        "STEPUP-7", .stepUpNotAccepted, "the step-up proof has another purpose")
    public static let stepUpInstallationMismatch: Self = Self(
        "STEPUP-8", .stepUpNotAccepted, "the step-up proof names another installation")
    public static let stepUpMethodMismatch: Self = Self(
        "STEPUP-9", .stepUpNotAccepted, "the step-up proof is for another method")
    public static let stepUpPathMismatch: Self = Self(
        "STEPUP-10", .stepUpNotAccepted, "the step-up proof is for another path")
    public static let stepUpQueryMismatch: Self = Self(
        "STEPUP-11", .stepUpNotAccepted, "the step-up proof is for another query")
    public static let stepUpBodyMismatch: Self = Self(
        "STEPUP-12", .stepUpNotAccepted, "the step-up proof is for another body")
    public static let stepUpTokenMismatch: Self = Self(
        "STEPUP-13", .stepUpNotAccepted, "the step-up proof is for another token")
    public static let stepUpNonceMismatch: Self = Self(
        "STEPUP-14", .stepUpNotAccepted, "the step-up proof does not carry the request proof's nonce")
    public static let stepUpStale: Self = Self(
        "STEPUP-15", .stepUpNotAccepted, "the step-up proof's time is too far off")
    public static let stepUpFactorMismatch: Self = Self(
        "STEPUP-16", .stepUpNotAccepted, "the proof names another factor than the one recorded with the key")
    public static let stepUpFactorNotAccepted: Self = Self(
        "STEPUP-17", .stepUpNotAccepted, next: .reenrolStepUp, "the key's factor is not the one required")
    public static let stepUpKeyWindowed: Self = Self(
        "STEPUP-18", .stepUpNotAccepted, next: .reenrolStepUp, "the key is not unlocked for every signature")
    public static let stepUpKeyNotReenrolled: Self = Self(
        "STEPUP-19", .stepUpNotAccepted, next: .reenrolStepUp, "this account has not re-enrolled a key here")
}

/// That someone who can unlock the phone approved this one request. How the key is unlocked is the phone's own claim.
public struct StepUpApproval: Equatable, Sendable {
    public let unlock: StepUpUnlock
    /// Whether this account enrolled the key with its own credentials, rather than the app at registration.
    public let isReenrolled: Bool
}

/// The two step-up headers of a request.
struct UnverifiedStepUp {
    private static let mismatches: ReceivedRequest.Mismatches = ReceivedRequest.Mismatches(
        installation: .stepUpInstallationMismatch, method: .stepUpMethodMismatch, path: .stepUpPathMismatch,
        query: .stepUpQueryMismatch, body: .stepUpBodyMismatch, token: .stepUpTokenMismatch)

    private let payload: String
    private let signature: String
    private let key: StepUpKeyRecord
    private let isReenrolled: Bool

    /// `nil` if the request has neither header.
    init?(of request: DeviceRequest, on installation: HeldInstallation) throws(Refusal) {
        let headers = (try request.singleHeader("X-Step-Up-Proof"), try request.singleHeader("X-Step-Up-Signature"))
        guard headers != (nil, nil) else { return nil }
        guard case (let payload?, let signature?) = headers else { throw Refusal(.stepUpIncomplete) }
        // A re-enrolled key replaces the registration's, which may be the very one that the person gave up.
        guard let key = installation.link?.reenrolledKey ?? installation.record.stepUpKey else {
            throw Refusal(.stepUpKeyNotHeld)
        }
        self.payload = payload
        self.signature = signature
        self.key = key
        isReenrolled = installation.link?.reenrolledKey != nil
    }

    func verified(for received: ReceivedRequest, nonce: Bytes32, now: Timestamp) throws -> StepUpApproval {
        let proof = try SignedClaims(payload: payload, else: .stepUpMalformed)
        try key.key.requireSignature(signature, over: proof.sha256, else: .stepUpSignatureInvalid)
        try proof.requireVersion(2, else: .stepUpVersionUnknown)
        try proof.requirePurpose("stepup", else: .stepUpPurposeMismatch)
        try received.requireNamed(by: proof, else: Self.mismatches)
        guard try proof.claims.nonce("nonce") == nonce else { throw Refusal(.stepUpNonceMismatch) }
        try proof.claims.time("timestamp").requireWithin(Windows.proofSkew, of: now, else: .stepUpStale)
        let factor: StepUpFactor = try proof.claims.oneOf("factor")
        guard factor == key.unlock.factor else {
            throw Refusal(.stepUpFactorMismatch, "it names \(factor), and the key has \(key.unlock.factor)")
        }
        return StepUpApproval(unlock: key.unlock, isReenrolled: isReenrolled)
    }
}

extension RefusalReason {
    /// `STEPUP-1`: step-up is required, and the request has neither step-up header.
    public static let stepUpMissing: Self = Self("STEPUP-1", .needsStepUp, "there is no step-up proof")
    /// `STEPUP-2`: one of the two step-up headers is missing.
    public static let stepUpIncomplete: Self = Self(
        "STEPUP-2", .needsStepUp, "one of the two step-up headers is missing")
    /// `STEPUP-3`: no step-up key is held for this account and installation.
    public static let stepUpKeyNotHeld: Self = Self(
        "STEPUP-3", .needsStepUp, next: .reenrolStepUp, "no step-up key is held for this account and installation")
    /// `STEPUP-4`: the step-up proof cannot be read.
    public static let stepUpMalformed: Self = Self("STEPUP-4", .stepUpNotAccepted, "the step-up proof cannot be read")
    /// `STEPUP-5`: this account's step-up key did not sign the proof.
    public static let stepUpSignatureInvalid: Self = Self(
        "STEPUP-5", .stepUpNotAccepted, next: .reenrolStepUp, "this account's step-up key did not sign the proof")
    /// `STEPUP-6`: the step-up proof's version is not 2.
    public static let stepUpVersionUnknown: Self = Self(
        "STEPUP-6", .stepUpNotAccepted, "the step-up proof's version is not 2")
    /// `STEPUP-7`: the step-up proof has another purpose.
    public static let stepUpPurposeMismatch: Self = Self(
        "STEPUP-7", .stepUpNotAccepted, "the step-up proof has another purpose")
    /// `STEPUP-8`: the step-up proof names another installation.
    public static let stepUpInstallationMismatch: Self = Self(
        "STEPUP-8", .stepUpNotAccepted, "the step-up proof names another installation")
    /// `STEPUP-9`: the step-up proof is for another method.
    public static let stepUpMethodMismatch: Self = Self(
        "STEPUP-9", .stepUpNotAccepted, "the step-up proof is for another method")
    /// `STEPUP-10`: the step-up proof is for another path.
    public static let stepUpPathMismatch: Self = Self(
        "STEPUP-10", .stepUpNotAccepted, "the step-up proof is for another path")
    /// `STEPUP-11`: the step-up proof is for another query.
    public static let stepUpQueryMismatch: Self = Self(
        "STEPUP-11", .stepUpNotAccepted, "the step-up proof is for another query")
    /// `STEPUP-12`: the step-up proof is for another body.
    public static let stepUpBodyMismatch: Self = Self(
        "STEPUP-12", .stepUpNotAccepted, "the step-up proof is for another body")
    /// `STEPUP-13`: the step-up proof is for another token.
    public static let stepUpTokenMismatch: Self = Self(
        "STEPUP-13", .stepUpNotAccepted, "the step-up proof is for another token")
    /// `STEPUP-14`: the step-up proof does not carry the request proof's nonce.
    public static let stepUpNonceMismatch: Self = Self(
        "STEPUP-14", .stepUpNotAccepted, "the step-up proof does not carry the request proof's nonce")
    /// `STEPUP-15`: the step-up proof's time is more than 120 seconds from the server's clock.
    public static let stepUpStale: Self = Self(
        "STEPUP-15", .stepUpNotAccepted, "the step-up proof's time is too far off")
    /// `STEPUP-16`: the step-up proof names another factor than the one recorded with the key.
    public static let stepUpFactorMismatch: Self = Self(
        "STEPUP-16", .stepUpNotAccepted, "the proof names another factor than the one recorded with the key")
    /// `STEPUP-17`: the step-up proof holds, but the route does not accept its key's factor.
    public static let stepUpFactorNotAccepted: Self = Self(
        "STEPUP-17", .stepUpNotAccepted, next: .reenrolStepUp, "the key's factor is not the one required")
    /// `STEPUP-18`: the route asks for a key that is unlocked for every signature, and this one stays unlocked for a
    /// while.
    public static let stepUpKeyWindowed: Self = Self(
        "STEPUP-18", .stepUpNotAccepted, next: .reenrolStepUp, "the key is not unlocked for every signature")
    /// `STEPUP-19`: the route asks for a re-enrolled key, and this account has re-enrolled none on this installation.
    public static let stepUpKeyNotReenrolled: Self = Self(
        "STEPUP-19", .stepUpNotAccepted, next: .reenrolStepUp, "this account has not re-enrolled a key here")
}

/// The evidence that someone who can unlock the phone approved this one request. How the key is unlocked is the phone's
/// own claim.
public struct StepUpApproval: Equatable, Sendable {
    /// The factor that unlocks the key and how long one unlock lasts, as the phone said when it offered the key.
    public let unlock: StepUpUnlock
    /// Whether this account enrolled the key with its own credentials, rather than the app at registration.
    public let isReenrolled: Bool
}

/// A step-up proof that holds. It carries its request proof's nonce, and so serves once only if that is spent.
public struct CheckedStepUp: Sendable {
    private static let mismatches: ReceivedRequest.Mismatches = ReceivedRequest.Mismatches(
        installation: .stepUpInstallationMismatch, method: .stepUpMethodMismatch, path: .stepUpPathMismatch,
        query: .stepUpQueryMismatch, body: .stepUpBodyMismatch, token: .stepUpTokenMismatch)

    /// The nonce of the request proof. Spend it once for the request, and not again for the step-up.
    public let nonceToSpend: SpentNonce
    /// How the key is unlocked, for you to compare with what the route needs.
    public let approval: StepUpApproval

    /// Checks that the account's step-up key on this phone signed the same request.
    ///
    /// - Parameters:
    ///   - proof: The request's own proof.
    ///   - reenrolledKey: The key that this account re-enrolled on this installation. Pass `nil` only if it has none,
    ///     since the registration's key may be the very one that the person gave up.
    ///   - now: The time.
    /// - Throws: A `Refusal` that names the rule, also if the request has no step-up proof.
    public init(verifying proof: CheckedRequestProof, reenrolledKey: StepUpKeyRecord?, at now: Timestamp) throws {
        let sent = try SentStepUp(with: proof, reenrolledKey: reenrolledKey)
        guard let sent else { throw Refusal(.stepUpMissing) }

        let signed = try SignedClaims(payload: sent.payload, else: .stepUpMalformed)
        try sent.key.key.requireSignature(sent.signature, over: signed.sha256, else: .stepUpSignatureInvalid)
        try signed.requireVersion(2, else: .stepUpVersionUnknown)
        try signed.requirePurpose("stepup", else: .stepUpPurposeMismatch)
        try proof.received.requireNamed(by: signed, else: Self.mismatches)
        guard try signed.nonce("nonce") == proof.nonce else { throw Refusal(.stepUpNonceMismatch) }
        try signed.time("timestamp").requireWithin(Windows.proofSkew, of: now, else: .stepUpStale)
        let factor: StepUpFactor = try signed.oneOf("factor")
        guard factor == sent.key.unlock.factor else {
            throw Refusal(.stepUpFactorMismatch, "it names \(factor), and the key has \(sent.key.unlock.factor)")
        }
        nonceToSpend = proof.nonceToSpend
        approval = StepUpApproval(unlock: sent.key.unlock, isReenrolled: reenrolledKey != nil)
    }
}

/// The two step-up headers of a request, and the key that must have signed them.
struct SentStepUp {
    static let header: String = "X-Step-Up-Proof"

    let payload: String
    let signature: String
    let key: StepUpKeyRecord

    /// Gives `nil` if the request has neither header.
    init?(with proof: CheckedRequestProof, reenrolledKey: StepUpKeyRecord?) throws(Refusal) {
        let payload = try proof.request.singleHeader(Self.header)
        let signature = try proof.request.singleHeader("X-Step-Up-Signature")
        guard payload != nil || signature != nil else { return nil }
        guard let payload, let signature else { throw Refusal(.stepUpIncomplete) }
        guard let key = reenrolledKey ?? proof.installation.stepUpKey else { throw Refusal(.stepUpKeyNotHeld) }
        self.payload = payload
        self.signature = signature
        self.key = key
    }
}

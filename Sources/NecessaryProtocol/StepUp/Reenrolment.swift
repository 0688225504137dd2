extension RefusalReason {
    public static let reenrolmentMalformed: Self = Self(
        "REENROL-1", .stepUpNotAccepted, "the new key's proof cannot be read")
    public static let reenrolmentSignatureInvalid: Self = Self(
        "REENROL-2", .stepUpNotAccepted, "the new key did not sign its proof")
    public static let reenrolmentVersionUnknown: Self = Self(
        "REENROL-3", .stepUpNotAccepted, "the version of the new key's proof is not 1")
    public static let reenrolmentPurposeMismatch: Self = Self(
        "REENROL-4", .stepUpNotAccepted, "the new key's proof has another purpose")
    public static let reenrolmentInstallationMismatch: Self = Self(
        "REENROL-5", .stepUpNotAccepted, "the new key's proof names another installation")
    public static let reenrolmentKeyMismatch: Self = Self(
        "REENROL-6", .stepUpNotAccepted, "the new key's proof names another key")
    public static let reenrolmentNonceMismatch: Self = Self(
        "REENROL-7", .stepUpNotAccepted, "the new key's proof does not carry the request proof's nonce")
    public static let reenrolmentStale: Self = Self(
        "REENROL-8", .stepUpNotAccepted, "the time of the new key's proof is too far off")
}

/// A request to replace one account's step-up key on one installation.
public struct Reenrolment: Sendable {
    let newKey: OfferedStepUpKey
    let credentials: Reauthentication
    private let proof: String
    private let signature: String

    /// `proof` and `signature` are base64url, as the phone gave them.
    public init(newKey: OfferedStepUpKey, proof: String, signature: String, credentials: Reauthentication) {
        self.newKey = newKey
        self.proof = proof
        self.signature = signature
        self.credentials = credentials
    }

    /// Reads the body of the SDK's call.
    public init(json: JSONObject) throws {
        let proof = MessageReader(json, else: .reenrolmentMalformed)
        let own = ["stepup_public_key", "stepup_key_auth", "stepup_key_proof", "stepup_key_signature"]
        try self.init(
            newKey: OfferedStepUpKey(MessageReader(json)), proof: proof.string("stepup_key_proof"),
            signature: proof.string("stepup_key_signature"), credentials: Reauthentication(body: json, without: own))
    }

    /// Every check but the credentials.
    fileprivate func check(on installation: InstallationIdentity, nonce: Bytes32, now: Timestamp) throws {
        try newKey.check(beside: installation.thumbprint)
        let proof = try SignedClaims(payload: proof, else: .reenrolmentMalformed)
        try newKey.key.coordinates.requireSignature(signature, over: proof.sha256, else: .reenrolmentSignatureInvalid)
        try Self.checkClaims(
            of: proof, naming: newKey.key.thumbprint, installation: installation.id, nonce: nonce, now: now)
    }

    static func checkClaims(
        of proof: SignedClaims, naming key: KeyThumbprint, installation: InstallationID, nonce: Bytes32, now: Timestamp
    ) throws(Refusal) {
        try proof.requireVersion(1, else: .reenrolmentVersionUnknown)
        try proof.requirePurpose("stepup_reenrol", else: .reenrolmentPurposeMismatch)
        try proof.requireInstallation(installation, else: .reenrolmentInstallationMismatch)
        let named = try proof.digest("stepup_key_thumbprint")
        guard named == key.digest else {
            throw Refusal(.reenrolmentKeyMismatch, "it names \(named), and the key is \(key)")
        }
        guard try proof.nonce("nonce") == nonce else { throw Refusal(.reenrolmentNonceMismatch) }
        try proof.time("timestamp").requireWithin(Windows.proofSkew, of: now, else: .reenrolmentStale)
    }
}

/// A new step-up key that signed its own proof. **The person is yet to show who they are.**
public struct CheckedReenrolment: Sendable {
    /// The request proof's own, which the new key's proof carries. Spend it once for the request.
    public let nonceToSpend: SpentNonce
    /// Check these as you check a sign-in, with a limit on guesses.
    public let credentialsToCheck: Reauthentication
    /// If the credentials hold, store this as the account's only step-up key on this installation.
    public let keyToStore: StepUpKeyRecord

    /// Checks that the new key signed for this installation and this request.
    ///
    /// - Throws: A `Refusal` that names the rule.
    public init(verifying reenrolment: Reenrolment, sentWith proof: CheckedRequestProof, at now: Timestamp) throws {
        guard proof.session.account != nil else { throw Refusal(.accountSessionNeeded) }
        try reenrolment.check(on: proof.session.installation, nonce: proof.nonce, now: now)
        nonceToSpend = proof.nonceToSpend
        credentialsToCheck = reenrolment.credentials
        keyToStore = reenrolment.newKey.record(enrolledAt: now)
    }
}

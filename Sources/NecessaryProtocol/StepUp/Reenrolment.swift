extension RefusalReason {
    /// `REENROL-1`: the new key's proof cannot be read.
    public static let reenrolmentMalformed: Self = Self(
        "REENROL-1", .stepUpNotAccepted, "the new key's proof cannot be read")
    /// `REENROL-2`: the new key did not sign its proof.
    public static let reenrolmentSignatureInvalid: Self = Self(
        "REENROL-2", .stepUpNotAccepted, "the new key did not sign its proof")
    /// `REENROL-3`: the version of the new key's proof is not 1.
    public static let reenrolmentVersionUnknown: Self = Self(
        "REENROL-3", .stepUpNotAccepted, "the version of the new key's proof is not 1")
    /// `REENROL-4`: the new key's proof has another purpose.
    public static let reenrolmentPurposeMismatch: Self = Self(
        "REENROL-4", .stepUpNotAccepted, "the new key's proof has another purpose")
    /// `REENROL-5`: the new key's proof names another installation.
    public static let reenrolmentInstallationMismatch: Self = Self(
        "REENROL-5", .stepUpNotAccepted, "the new key's proof names another installation")
    /// `REENROL-6`: the new key's proof names another key.
    public static let reenrolmentKeyMismatch: Self = Self(
        "REENROL-6", .stepUpNotAccepted, "the new key's proof names another key")
    /// `REENROL-7`: the new key's proof does not carry the request proof's nonce.
    public static let reenrolmentNonceMismatch: Self = Self(
        "REENROL-7", .stepUpNotAccepted, "the new key's proof does not carry the request proof's nonce")
    /// `REENROL-8`: the time of the new key's proof is more than 120 seconds from the server's clock.
    public static let reenrolmentStale: Self = Self(
        "REENROL-8", .stepUpNotAccepted, "the time of the new key's proof is too far off")
}

/// A request to replace one account's step-up key on one installation.
public struct Reenrolment: Sendable {
    let newKey: OfferedStepUpKey
    let credentials: Reauthentication
    private let proof: String
    private let signature: String

    /// Creates a request from its parts. `proof` and `signature` are base64url, as the phone gave them.
    public init(newKey: OfferedStepUpKey, proof: String, signature: String, credentials: Reauthentication) {
        self.newKey = newKey
        self.proof = proof
        self.signature = signature
        self.credentials = credentials
    }

    /// Reads the body of the SDK's call. Every member but the protocol's four is taken for a credential.
    ///
    /// - Throws: A `Refusal` if one of those four is missing or malformed.
    public init(json: JSONObject) throws {
        let proof = MessageReader(json, else: .reenrolmentMalformed)
        let own = ["stepup_public_key", "stepup_key_auth", "stepup_key_proof", "stepup_key_signature"]
        try self.init(
            newKey: OfferedStepUpKey(MessageReader(json)), proof: proof.string("stepup_key_proof"),
            signature: proof.string("stepup_key_signature"), credentials: Reauthentication(body: json, without: own))
    }

    /// Makes every check but that of the credentials.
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
    /// The nonce of the request proof, which the new key's proof carries too. Spend it once for the request.
    public let nonceToSpend: SpentNonce
    /// What the app sent to show who the person is. Check it as you check a sign-in, with a limit on guesses.
    public let credentialsToCheck: Reauthentication
    /// The new key's record. If the credentials hold, store it as the account's only step-up key on this installation.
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

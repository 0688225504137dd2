extension RefusalReason {
    public static let keyChallengeNotIssued: Self = Self(
        "POSSESSION-1", .proofNotAccepted, "the payload is not a key challenge of this server")
    public static let keyChallengeKeyUnknown: Self = Self(
        "POSSESSION-2", .challengeExpired, "the challenge names a server key that the keyring does not hold")
    public static let keyChallengeIDMismatch: Self = Self(
        "POSSESSION-3", .proofNotAccepted, "the payload belongs to another challenge")
    public static let keyChallengeForAnotherInstallation: Self = Self(
        "POSSESSION-4", .proofNotAccepted, "the challenge was issued to another installation")
    public static let keyChallengeExpired: Self = Self("POSSESSION-5", .challengeExpired, "the challenge has expired")
    public static let keyAnswerSignatureInvalid: Self = Self(
        "POSSESSION-6", .invalidInstallationSignature, "the installation key did not sign the challenge")
    public static let keyChallengeUsed: Self = Self("POSSESSION-7", .challengeUsed, "the challenge was answered before")
}

extension KeyChallenge {
    init(for installation: InstallationIdentity, sealer: TokenSealer, random: some RandomSource, now: Timestamp) throws
    {
        id = try ChallengeID(random: random)
        expiresAt = now.adding(seconds: Windows.keyChallenge)
        let fields = FieldWriter().adding(id).adding(installation).adding(expiresAt).adding(try random.bytes32())
        payload = try sealer.seal(fields)
    }
}

extension KeyAnswer {
    /// Every check of a key proof but its single use. The sealer's key stands for the purpose.
    func check(against installation: InstallationRecord, sealer: TokenSealer, now: Timestamp) throws {
        // 1. It was issued here, for this challenge and this installation.
        var fields = try sealer.fields(of: payload, else: .keyChallengeNotIssued, unknownKey: .keyChallengeKeyUnknown)
        guard let sealedID: ChallengeID = fields.id(), let issuedTo = fields.identity(), let expiresAt = fields.time(),
            fields.bytes32() != nil, fields.isAtEnd, let signedBytes = Base64URL.decode(payload)
        else { throw Refusal(.keyChallengeNotIssued) }
        guard sealedID == challengeID else {
            throw Refusal(.keyChallengeIDMismatch, "the payload is of \(sealedID), the answer names \(challengeID)")
        }
        guard issuedTo == installation.identity else {
            throw Refusal(
                .keyChallengeForAnotherInstallation, "issued to \(issuedTo), sent by \(installation.identity)")
        }
        // 2. It is fresh.
        try expiresAt.requireSoonAfter(now, else: .keyChallengeExpired)
        // 3. The registered key signed it.
        try installation.key.requireSignature(
            signature.value, over: Bytes32(sha256Of: signedBytes), else: .keyAnswerSignatureInvalid)
    }
}

extension TokenSealer {
    func fields(of token: String, else notOurs: RefusalReason, unknownKey: RefusalReason) throws -> FieldReader {
        switch try open(token) {
        case .fields(let fields): fields
        case .unknownKey(let id): throw Refusal(unknownKey, "key \(id)")
        case .notOurs: throw Refusal(notOurs)
        }
    }
}

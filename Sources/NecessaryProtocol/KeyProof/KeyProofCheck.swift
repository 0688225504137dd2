extension RefusalReason {
    /// `POSSESSION-1`: the answer's payload is not a key challenge of this server.
    public static let keyChallengeNotIssued: Self = Self(
        "POSSESSION-1", .proofNotAccepted, "the payload is not a key challenge of this server")
    /// `POSSESSION-2`: the key challenge names a server key that the keyring does not hold.
    public static let keyChallengeKeyUnknown: Self = Self(
        "POSSESSION-2", .challengeExpired, "the challenge names a server key that the keyring does not hold")
    /// `POSSESSION-3`: the answer's payload belongs to another challenge than the one that it names.
    public static let keyChallengeIDMismatch: Self = Self(
        "POSSESSION-3", .proofNotAccepted, "the payload belongs to another challenge")
    /// `POSSESSION-4`: the key challenge was issued to another installation.
    public static let keyChallengeForAnotherInstallation: Self = Self(
        "POSSESSION-4", .proofNotAccepted, "the challenge was issued to another installation")
    /// `POSSESSION-5`: the key challenge has expired, or a clock that was ahead made it last too long.
    public static let keyChallengeExpired: Self = Self("POSSESSION-5", .challengeExpired, "the challenge has expired")
    /// `POSSESSION-6`: the installation key did not sign the key challenge.
    public static let keyAnswerSignatureInvalid: Self = Self(
        "POSSESSION-6", .invalidInstallationSignature, "the installation key did not sign the challenge")
    /// `POSSESSION-7`: the key challenge has been answered before.
    public static let keyChallengeUsed: Self = Self("POSSESSION-7", .challengeUsed, "the challenge was answered before")
}

extension KeyChallenge {
    /// A new challenge for a registered installation. It is sealed, so nothing need be stored.
    public init(
        for installation: InstallationIdentity, keys: ProtocolKeys, at now: Timestamp,
        random: some RandomSource = SecureRandomSource()
    ) throws {
        id = try ChallengeID(random: random)
        expiresAt = now.adding(seconds: Windows.keyChallenge)
        let fields = FieldWriter().adding(id).adding(installation).adding(expiresAt).adding(try random.bytes32())
        payload = try keys.keyChallenges.seal(fields)
    }
}

/// An answer to a key challenge whose signature holds. **Its challenge is yet to be spent.**
public struct CheckedKeyProof: Sendable {
    /// The challenge, as a nonce to spend. Store its digest, in one step with checking that it is new. If it is not,
    /// refuse with `keyChallengeUsed`.
    public let nonceToSpend: SpentNonce
    /// The session to answer the phone with, once the nonce is spent and the record's `lastProvedAt` is set.
    public let session: InstallationSession

    /// Checks that the installation's key signed a live challenge that was issued to it.
    ///
    /// - Throws: A `Refusal` that names the rule.
    public init(
        verifying answer: KeyAnswer, from installation: InstallationRecord, keys: ProtocolKeys, at now: Timestamp
    ) throws {
        try answer.check(against: installation, sealer: keys.keyChallenges, now: now)
        let challenge = FieldWriter().adding("key-challenge").adding(answer.challengeID)
        nonceToSpend = try SpentNonce(challenge, of: installation.identity.thumbprint, freshAt: now)
        session = try InstallationSession(
            for: installation.identity, id: answer.challengeID, sealer: keys.installationSessions, now: now)
    }
}

extension KeyAnswer {
    /// Checks the answer. The payload need not name its purpose, since `sealer` has a key for key challenges alone.
    fileprivate func check(against installation: InstallationRecord, sealer: TokenSealer, now: Timestamp) throws {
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

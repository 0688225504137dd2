extension RefusalReason {
    public static let pinProofMissing: Self = Self("PINPROOF-1", .needsAppPIN, "there is no X-App-PIN-Proof header")
    public static let pinProofNotIssued: Self = Self("PINPROOF-2", .needsAppPIN, "the PIN proof was not made here")
    public static let pinProofKeyUnknown: Self = Self(
        "PINPROOF-3", .needsAppPIN, "the PIN proof names a server key that the keyring does not hold")
    public static let pinProofExpired: Self = Self("PINPROOF-4", .appPINNotAccepted, "the PIN proof has expired")
    public static let pinProofForAnotherSession: Self = Self(
        "PINPROOF-5", .appPINNotAccepted, "the PIN proof is for another account, installation or session")
    public static let pinProofForAnotherRequest: Self = Self(
        "PINPROOF-6", .appPINNotAccepted, "the PIN proof is for another request or nonce")
    public static let pinProofOutdated: Self = Self(
        "PINPROOF-7", .appPINNotAccepted, "the PIN that was checked is no longer the account's")
}

/// The server's word that the right PIN was entered for one request, which carries it in `X-App-PIN-Proof`.
public struct PINProof: Sendable {
    public let expiresAt: Timestamp
    private let secret: Redacted<String>

    public var token: String { secret.value }

    /// The answer that the SDK expects.
    public var json: JSONObject { ["app_pin_proof": .string(token), "expires_at": .string(expiresAt.description)] }

    /// Vouches that the entry's PIN was right. **It compares nothing**: make one only after you have.
    ///
    /// - Parameters:
    ///   - entry: What the person entered, and for which request.
    ///   - pin: The ID of the account's present PIN, which must change whenever the PIN is set.
    ///   - proof: That of the request which carried the entry.
    ///   - keys: Seal the proof.
    ///   - now: The time.
    public init(
        for entry: PINEntry, matching pin: PINID, sentWith proof: CheckedRequestProof, keys: ProtocolKeys,
        at now: Timestamp
    ) throws {
        guard proof.session.account != nil else { throw Refusal(.accountSessionNeeded) }
        expiresAt = now.adding(seconds: Windows.pinProof)
        let fields = try FieldWriter().adding(pin).adding(expiresAt).adding(proof.session.digest())
            .adding(entry.request.digest(with: entry.nonce))
        secret = Redacted(try keys.pinProofs.seal(fields))
    }
}

/// A PIN proof that holds. It is bound to its request proof's nonce, and so serves once only if that is spent.
public struct CheckedPINProof: Sendable {
    static let header: String = "X-App-PIN-Proof"

    /// The request proof's own. Spend it once for the request, and not again for the PIN.
    public let nonceToSpend: SpentNonce

    /// Checks that the account's present PIN was entered for exactly this request, in the last two minutes.
    ///
    /// - Parameters:
    ///   - proof: The request's own.
    ///   - currentPIN: The ID of the account's PIN, or `nil` if it has none.
    ///   - keys: Those that sealed the ``PINProof``.
    ///   - now: The time.
    /// - Throws: A `Refusal` that names the rule, also if the request has no PIN proof.
    public init(verifying proof: CheckedRequestProof, currentPIN: PINID?, keys: ProtocolKeys, at now: Timestamp) throws
    {
        guard let token = try proof.request.singleHeader(Self.header) else { throw Refusal(.pinProofMissing) }
        var fields = try keys.pinProofs.fields(of: token, else: .pinProofNotIssued, unknownKey: .pinProofKeyUnknown)
        guard let pin: PINID = fields.id(), let expiresAt = fields.time(), let sealedSession = fields.bytes32(),
            let sealedRequest = fields.bytes32(), fields.isAtEnd
        else { throw Refusal(.pinProofNotIssued) }

        try expiresAt.requireSoonAfter(now, else: .pinProofExpired)
        guard try sealedSession == proof.session.digest() else { throw Refusal(.pinProofForAnotherSession) }
        guard try sealedRequest == proof.received.description.digest(with: proof.nonce) else {
            throw Refusal(.pinProofForAnotherRequest)
        }
        guard pin == currentPIN else { throw Refusal(.pinProofOutdated) }
        nonceToSpend = proof.nonceToSpend
    }
}

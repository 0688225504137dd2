extension RefusalReason {
    /// `PINPROOF-1`: the PIN is required, and the request has no `X-App-PIN-Proof` header.
    public static let pinProofMissing: Self = Self("PINPROOF-1", .needsAppPIN, "there is no X-App-PIN-Proof header")
    /// `PINPROOF-2`: the PIN proof was not sealed with this server's keys.
    public static let pinProofNotIssued: Self = Self("PINPROOF-2", .needsAppPIN, "the PIN proof was not made here")
    /// `PINPROOF-3`: the PIN proof names a server key that the keyring does not hold.
    public static let pinProofKeyUnknown: Self = Self(
        "PINPROOF-3", .needsAppPIN, "the PIN proof names a server key that the keyring does not hold")
    /// `PINPROOF-4`: the PIN proof has expired, or a clock that was ahead made it last too long.
    public static let pinProofExpired: Self = Self("PINPROOF-4", .appPINNotAccepted, "the PIN proof has expired")
    /// `PINPROOF-5`: the PIN proof is for another account, installation or session.
    public static let pinProofForAnotherSession: Self = Self(
        "PINPROOF-5", .appPINNotAccepted, "the PIN proof is for another account, installation or session")
    /// `PINPROOF-6`: the PIN proof is for another request or nonce.
    public static let pinProofForAnotherRequest: Self = Self(
        "PINPROOF-6", .appPINNotAccepted, "the PIN proof is for another request or nonce")
    /// `PINPROOF-7`: the account's PIN was replaced or erased after the PIN proof was issued.
    public static let pinProofOutdated: Self = Self(
        "PINPROOF-7", .appPINNotAccepted, "the PIN that was checked is no longer the account's")
}

/// The server's word that the right PIN was entered for one request, which carries it in `X-App-PIN-Proof`.
public struct PINProof: Sendable {
    /// When the proof stops being accepted, 120 seconds after it was made.
    public let expiresAt: Timestamp
    private let secret: Redacted<String>

    /// The sealed token that the phone sends in `X-App-PIN-Proof`. Never log it.
    public var token: String { secret.value }

    /// The answer that the SDK expects.
    public var json: JSONObject { ["app_pin_proof": .string(token), "expires_at": .string(expiresAt.description)] }

    /// Vouches that the entry's PIN was right. **It compares nothing**: make one only after you have.
    ///
    /// - Parameters:
    ///   - entry: What the person entered, and for which request.
    ///   - pin: The ID of the account's present PIN, which must change whenever the PIN is set.
    ///   - proof: The proof of the request that carried the entry.
    ///   - keys: The keys that seal the proof.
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

    /// The nonce of the request proof. Spend it once for the request, and not again for the PIN.
    public let nonceToSpend: SpentNonce

    /// Checks that the account's present PIN was entered for exactly this request, in the last two minutes.
    ///
    /// - Parameters:
    ///   - proof: The request's own proof.
    ///   - currentPIN: The ID of the account's PIN, or `nil` if it has none.
    ///   - keys: The keys that sealed the ``PINProof``.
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

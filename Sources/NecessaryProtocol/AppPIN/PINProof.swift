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

    init(for entry: PINEntry, checked pin: PINID, sessionDigest: Bytes32, sealer: TokenSealer, now: Timestamp) throws {
        expiresAt = now.adding(seconds: Windows.pinProof)
        let requestDigest = try entry.request.digest(with: entry.nonce)
        secret = Redacted(
            try sealer.seal(FieldWriter().adding(pin).adding(expiresAt).adding(sessionDigest).adding(requestDigest)))
    }

    /// Returns the PIN that was checked, which must still be the account's.
    static func check(
        _ token: String, for request: RequestDescription, nonce: Bytes32, sessionDigest: Bytes32, sealer: TokenSealer,
        now: Timestamp
    ) throws -> PINID {
        var fields = try sealer.fields(of: token, else: .pinProofNotIssued, unknownKey: .pinProofKeyUnknown)
        guard let pin: PINID = fields.id(), let expiresAt = fields.time(), let sealedSession = fields.bytes32(),
            let sealedRequest = fields.bytes32(), fields.isAtEnd
        else { throw Refusal(.pinProofNotIssued) }
        try expiresAt.requireSoonAfter(now, else: .pinProofExpired)
        guard sealedSession == sessionDigest else { throw Refusal(.pinProofForAnotherSession) }
        guard try sealedRequest == request.digest(with: nonce) else { throw Refusal(.pinProofForAnotherRequest) }
        return pin
    }
}

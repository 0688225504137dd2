/// What an installation signs to show that it holds its key. Nothing is stored until it is answered.
public struct KeyChallenge: Sendable {
    /// The challenge's ID, which the answer names.
    public let id: ChallengeID
    /// The sealed challenge, in base64url. The phone signs the bytes that it spells.
    public let payload: String
    /// When the challenge can no longer be answered, 120 seconds after it was made.
    public let expiresAt: Timestamp

    /// The installation that the body of the SDK's call for a challenge names.
    ///
    /// - Throws: A `Refusal` if `installation_id` is missing or malformed.
    public static func installationID(in json: JSONObject) throws -> InstallationID {
        try MessageReader(json).id("installation_id")
    }

    /// The answer that the SDK expects.
    public var json: JSONObject {
        [
            "challenge_id": .string(id.description), "payload": .string(payload),
            "expires_at": .string(expiresAt.description),
        ]
    }
}

/// The phone's answer to a ``KeyChallenge``. Printing one does not show the signature, which is worth a session.
public struct KeyAnswer: Sendable {
    /// The installation that claims to answer.
    public let installationID: InstallationID
    /// The challenge that it claims to answer.
    public let challengeID: ChallengeID
    let payload: String
    let signature: Redacted<String>

    /// Creates an answer from its parts. `payload` and `signature` are base64url, as the phone gave them.
    public init(installationID: InstallationID, challengeID: ChallengeID, payload: String, signature: String) {
        self.installationID = installationID
        self.challengeID = challengeID
        self.payload = payload
        self.signature = Redacted(signature)
    }

    /// Reads the body of the SDK's call.
    ///
    /// - Throws: A `Refusal` that names a member which is missing or malformed.
    public init(json: JSONObject) throws {
        let message = MessageReader(json)
        try self.init(
            installationID: message.id("installation_id"), challengeID: message.id("challenge_id"),
            payload: message.string("payload"), signature: message.string("signature"))
    }
}

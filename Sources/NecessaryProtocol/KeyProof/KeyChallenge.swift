/// What an installation signs to show that it holds its key. Nothing is stored until it is answered.
public struct KeyChallenge: Sendable {
    public let id: ChallengeID
    /// Base64url. The phone signs the bytes that it spells.
    public let payload: String
    public let expiresAt: Timestamp

    /// The installation that the body of the SDK's call for a challenge names.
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
    public let installationID: InstallationID
    public let challengeID: ChallengeID
    let payload: String
    let signature: Redacted<String>

    /// `payload` and `signature` are base64url, as the phone gave them.
    public init(installationID: InstallationID, challengeID: ChallengeID, payload: String, signature: String) {
        self.installationID = installationID
        self.challengeID = challengeID
        self.payload = payload
        self.signature = Redacted(signature)
    }

    /// Reads the body of the SDK's call.
    public init(json: JSONObject) throws {
        let message = MessageReader(json)
        try self.init(
            installationID: message.id("installation_id"), challengeID: message.id("challenge_id"),
            payload: message.string("payload"), signature: message.string("signature"))
    }
}

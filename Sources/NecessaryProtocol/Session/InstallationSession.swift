/// Ten minutes in which an installation that has proved its key may scan, and sign in to an account.
public struct InstallationSession: Sendable {
    /// Tells these tokens from the host's. No hexadecimal, base64 or JWT can begin with it.
    private static let tokenPrefix: String = "nis~"

    static func hasPrefix(_ token: String) -> Bool { token.utf8.starts(with: tokenPrefix.utf8) }

    /// The installation that proved its key.
    public let installation: InstallationIdentity
    /// When the session ends, 600 seconds after it was opened.
    public let expiresAt: Timestamp
    /// The ID of the challenge that opened the session.
    let id: ChallengeID
    private let secret: Redacted<String>

    /// The bearer token that the phone sends under this session. Never log it.
    public var token: String { secret.value }

    /// The answer that the SDK expects.
    public var json: JSONObject { ["device_token": .string(token), "expires_at": .string(expiresAt.description)] }

    init(for installation: InstallationIdentity, id: ChallengeID, sealer: TokenSealer, now: Timestamp) throws {
        self.installation = installation
        self.id = id
        expiresAt = now.adding(seconds: Windows.installationSession)
        let fields = FieldWriter().adding(id).adding(installation).adding(expiresAt)
        secret = Redacted(try Self.tokenPrefix + sealer.seal(fields))
    }

    init(token: String, sealer: TokenSealer, now: Timestamp) throws {
        var fields = try sealer.fields(
            of: String(decoding: token.utf8.dropFirst(Self.tokenPrefix.utf8.count), as: UTF8.self),
            else: .installationTokenNotIssued, unknownKey: .installationTokenKeyUnknown)
        guard let id: ChallengeID = fields.id(), let installation = fields.identity(), let expiresAt = fields.time(),
            fields.isAtEnd
        else { throw Refusal(.installationTokenNotIssued) }
        try expiresAt.requireAfter(now, else: .installationSessionExpired)
        self.id = id
        self.installation = installation
        self.expiresAt = expiresAt
        secret = Redacted(token)
    }
}

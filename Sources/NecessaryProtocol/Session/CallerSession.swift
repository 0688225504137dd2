extension RefusalReason {
    /// `SESSION-1`: the `Authorization` header is absent, too long, or not `Bearer` and one token.
    public static let bearerTokenMissing: Self = Self("SESSION-1", .notSignedIn, "there is no bearer token")
    /// `SESSION-2`: an installation session was sent where an account session is needed.
    public static let accountSessionNeeded: Self = Self(
        "SESSION-2", .notSignedIn, "an installation session was sent where an account session is needed")
    /// `SESSION-3`: an installation session is needed, and the token is not one.
    public static let installationSessionNeeded: Self = Self(
        "SESSION-3", .notSignedIn, next: .proveKey, "the token is not an installation session")
    /// `SESSION-4`: the installation token was not made by this server.
    public static let installationTokenNotIssued: Self = Self(
        "SESSION-4", .notSignedIn, next: .proveKey, "the installation token was not made by this server")
    /// `SESSION-5`: the installation token names a server key that the keyring does not hold.
    public static let installationTokenKeyUnknown: Self = Self(
        "SESSION-5", .expiredToken, "the installation token names a server key that the keyring does not hold")
    /// `SESSION-6`: the installation session has expired.
    public static let installationSessionExpired: Self = Self(
        "SESSION-6", .expiredToken, "the installation session has expired")
    /// `SESSION-7`: the host knows no session for the token, or at the second stage knows another one.
    public static let accountSessionUnknown: Self = Self(
        "SESSION-7", .notSignedIn, "the host knows no session for the token")
    /// `SESSION-8`: the account session names no installation.
    public static let accountSessionUnbound: Self = Self(
        "SESSION-8", .notSignedIn, "the account session names no installation")
    /// `SESSION-9`: the installation was registered anew, and has not proved its key since.
    public static let installationSessionUnproved: Self = Self(
        "SESSION-9", .expiredToken, "the installation was registered anew, and has not proved its key since")
    /// `SESSION-10`: the host's session names an installation that has not proved its key.
    public static let hostSessionUnproved: Self = Self(
        "SESSION-10", .notSignedIn, "the host's session names an installation that has not proved its key")
    /// `SESSION-12`: the account or the installation was erased, or the session was not opened by a sign-in that linked
    /// them.
    public static let accountNotLinked: Self = Self(
        "SESSION-12", .notSignedIn, "the account has not signed in on this installation, or one of them was erased")
    /// `SESSION-13`: an operator has frozen the account. That holds in every mode.
    public static let accountFrozen: Self = Self("SESSION-13", .accountInactive, "an operator has frozen the account")
}

/// Which session a request must come under.
public struct ExpectedSession: Sendable {
    enum Kind {
        case installation
        case account
        case either
        case named(InstallationIdentity, token: Redacted<String>)
    }

    let kind: Kind

    /// The ten-minute session of a proved key: for signing in.
    public static let installationSession: Self = Self(kind: .installation)
    /// An installation session or an account session, as for a scan.
    public static let anySession: Self = Self(kind: .either)

    /// A token that you have looked up yourself and know to belong to `installation`, such as a refresh token.
    public static func token(_ token: String, of installation: InstallationIdentity) -> Self {
        Self(kind: .named(installation, token: Redacted(token)))
    }
}

/// The session that a request came under, before its proof is checked.
public struct CallerSession: Sendable {
    enum Kind {
        case installation(ChallengeID)
        case account(AccountSession)
        case named
    }

    let kind: Kind
    /// The installation whose key must have signed the request.
    public let installation: InstallationIdentity
    let tokenSHA256: Bytes32

    /// The host's session, or `nil` under an installation session.
    public var account: AccountSession? {
        if case .account(let session) = kind { session } else { nil }
    }

    /// Names this session in what is bound to it. For an account it leaves the token out, and so survives a refresh.
    func digest() throws -> Bytes32 {
        let start = FieldWriter().adding(installation)
        let fields =
            switch kind {
            case .installation(let id): start.adding("installation").adding(id)
            case .account(let session): start.adding("account").adding(session.account.text).adding(session.id.text)
            case .named: start.adding("token").adding(tokenSHA256)
            }
        return try Bytes32(sha256Of: fields.bytes)
    }
}

extension CallerSession {
    /// Opens the token of an installation session. Gives `nil` for any other token, which is yours to look up.
    ///
    /// - Throws: A `Refusal` if the token has expired, or was not made with these keys.
    public init?(installationToken token: String, keys: ProtocolKeys, at now: Timestamp) throws {
        guard InstallationSession.hasPrefix(token) else { return nil }
        let session = try InstallationSession(token: token, sealer: keys.installationSessions, now: now)
        self.init(
            kind: .installation(session.id), installation: session.installation,
            tokenSHA256: try Bytes32(sha256Of: token))
    }

    /// An account session of yours, which you found under the request's bearer token.
    ///
    /// - Throws: A `Refusal` if the session names no installation.
    public init(_ session: AccountSession, token: String) throws {
        try session.account.requireStorable()
        try session.id.requireStorable()
        guard let installation = session.installation else { throw Refusal(.accountSessionUnbound) }
        self.init(kind: .account(session), installation: installation, tokenSHA256: try Bytes32(sha256Of: token))
    }
}

extension HostID {
    package func requireStorable() throws(CouldNotCheck) {
        guard isStorable else {
            throw CouldNotCheck(.misuse, "an account or session ID must be 1 to 255 bytes with no NUL")
        }
    }
}

/// Trades a Google service account's signature for access tokens (RFC 7523), once for all who are waiting.
actor ServiceAccount {
    private struct Access {
        let token: Redacted<String>
        /// When the token may be used.
        let span: Range<Timestamp>
    }

    /// Where the signature is sent. The key file's own `token_uri` is not read, so that no file can send it elsewhere.
    private static let url: String = "https://oauth2.googleapis.com/token"
    private static let longestLifeSeconds: Int = 3600
    private static let renewalMarginSeconds: Int = 225
    /// The pause after a try that fails, so that an outage is not met with one for every sign-in.
    private static let pauseSeconds: Int = 10

    private let email: String
    private let keyID: String
    private let key: RSASigningKey
    private let clock: any WallClock
    private let http: ServiceTransport
    private var held: Access?
    private var renewal: Task<Access, any Error>?
    private var failure: (error: any Error, span: Range<Timestamp>)?

    init(keyFile: [UInt8], clock: any WallClock, http: @escaping ServiceTransport) throws(ConfigurationError) {
        let json = try JSONValue(savedAs: keyFile) { ConfigurationError("the service account's key file is \($0)") }
        let file = MemberReader(json.object ?? [:]) {
            ConfigurationError("this is no service account's key file: \($0)")
        }
        email = try file.string("client_email")
        keyID = try file.string("private_key_id")
        key = try file.read("private_key", "an unencrypted RSA key in PEM") { $0.string.flatMap(RSASigningKey.init) }
        self.clock = clock
        self.http = http
    }

    @Sendable func accessToken(otherThan rejected: String?) async throws -> String {
        if let held, held.span.contains(clock.now), held.token.value != rejected { return held.token.value }
        if let failure, failure.span.contains(clock.now) { throw failure.error }
        let renewal = renewal ?? Task { try await renew() }
        self.renewal = renewal
        return try await renewal.value.token.value
    }

    private func renew() async throws -> Access {
        defer { renewal = nil }
        do {
            let access = try await fetch(at: clock.now)
            held = access
            return access
        } catch {
            let now = clock.now
            failure = (error, now..<now.adding(seconds: Self.pauseSeconds))
            throw error
        }
    }

    private func fetch(at now: Timestamp) async throws -> Access {
        let assertion = try WebToken.text(
            header: ["alg": "RS256", "typ": "JWT", "kid": .string(keyID)],
            claims: [
                "iss": .string(email), "scope": "https://www.googleapis.com/auth/playintegrity",
                "aud": .string(Self.url), "iat": .integer(now.unixSeconds),
                "exp": .integer(now.adding(seconds: Self.longestLifeSeconds).unixSeconds),
            ], signedBy: key.signature)
        let form = "grant_type=urn%3Aietf%3Aparams%3Aoauth%3Agrant-type%3Ajwt-bearer&assertion=\(assertion)"
        let answer = try await http(
            ServiceRequest(
                method: "POST", url: Self.url, headers: [("Content-Type", "application/x-www-form-urlencoded")],
                body: Array(form.utf8)))

        let json = try? JSONObject(parsing: answer.body)
        guard answer.status == 200, let token = json?["access_token"]?.string,
            let life = json?["expires_in"]?.wholeNumber
        else {
            let cause = json?["error"]?.string ?? "no access token"
            throw CouldNotCheck(.googleAccessUnavailable, "Google's sign-in answered \(answer.status): \(cause)")
        }
        let seconds = min(max(life, Self.renewalMarginSeconds), Self.longestLifeSeconds) - Self.renewalMarginSeconds
        return Access(token: Redacted(token), span: now..<now.adding(seconds: seconds))
    }
}

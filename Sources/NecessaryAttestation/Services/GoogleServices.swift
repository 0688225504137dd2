extension CouldNotCheck.Cause {
    /// No access token could be had. The service account's key is wrong or revoked, this server's clock is wrong, or
    /// Google did not answer.
    public static let googleAccessUnavailable: Self = Self("google_access_unavailable")
    /// Google answered 401 to a new access token too, or 403 since the API is not enabled or the token lacks its scope.
    public static let googleRejectedAccess: Self = Self("google_rejected_access")
    /// Google answered 429: the Cloud project's quota is used up.
    public static let googleQuotaSpent: Self = Self("google_quota_spent")
    /// Google answered 408 or any 5xx, or did not answer at all.
    public static let googleUnavailable: Self = Self("google_unavailable")
    /// Google answered with a status or a body that it does not document.
    public static let googleAnswerUnknown: Self = Self("google_answer_unknown")
}

/// A client for Google's API that opens Play Integrity tokens, through your HTTP client. Make one and share it.
public struct GoogleServices: Sendable {
    /// Gives an access token. It is told of one that Google has just rejected.
    private let accessToken: @Sendable (_ rejected: String?) async throws -> String
    private let http: ServiceTransport

    /// Calls Google as a service account of the Cloud project that is linked to your app.
    ///
    /// - Parameters:
    ///   - serviceAccountKey: The contents of the account's JSON key file.
    ///   - clock: The clock that times access tokens.
    ///   - http: Your HTTP client.
    /// - Throws: A `ConfigurationError` that says what the file lacks.
    public init(serviceAccountKey: [UInt8], clock: any WallClock = SystemWallClock(), http: @escaping ServiceTransport)
        throws(ConfigurationError)
    {
        accessToken = try ServiceAccount(keyFile: serviceAccountKey, clock: clock, http: http).accessToken
        self.http = http
    }

    /// Calls Google with access tokens of your own, such as a host on Google Cloud has.
    ///
    /// - Parameters:
    ///   - accessToken: Gives a current one with the scope `https://www.googleapis.com/auth/playintegrity`. It is
    ///     called for each token that is opened, and once more if Google rejects what it gave.
    ///   - http: Your HTTP client.
    public init(accessToken: @escaping @Sendable () async throws -> String, http: @escaping ServiceTransport) {
        self.accessToken = { _ in try await accessToken() }
        self.http = http
    }

    /// Has Google open a token of either kind, which uses one of the day's decodings. No limit or budget applies here.
    ///
    /// Do not try again with the same token: Google blanks the verdicts of one that it sees too often.
    ///
    /// - Parameters:
    ///   - token: What the app sent.
    ///   - package: Your app's package, from your own configuration.
    /// - Throws: A `Refusal` if Google says that the token is not your app's, and otherwise `CouldNotCheck`.
    public func open(_ token: String, package: String) async throws -> OpenedIntegrityToken {
        let body = try JSONValue.object(["integrityToken": .string(IntegrityToken(token).text)]).serialized()
        guard package.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || "._".contains($0)) }) else {
            throw CouldNotCheck(.misuse, "\(package.quoted) is no package")
        }
        let url = "https://playintegrity.googleapis.com/v1/\(package):decodeIntegrityToken"
        let first = try await access(after: nil)
        let answer = try await post(body, to: url, with: first)
        guard answer.status == 401 else { return try Self.token(in: answer) }
        // After a 401 the token has not been opened, so it may be sent again.
        return try await Self.token(in: post(body, to: url, with: access(after: first)))
    }

    private func access(after rejected: String?) async throws -> String {
        let token: String
        do {
            token = try await accessToken(rejected).filter { !$0.isWhitespace }
        } catch  where !(error is CancellationError) {
            let detail = (error as? CouldNotCheck)?.detail ?? "no access token was given"
            throw CouldNotCheck(.googleAccessUnavailable, detail, underlyingError: error)
        }
        guard !token.isEmpty, token.isVisibleASCII else {
            throw CouldNotCheck(.googleAccessUnavailable, "the access token is not one word of ASCII")
        }
        return token
    }

    private func post(_ body: [UInt8], to url: String, with access: String) async throws -> DeviceAnswer {
        let headers = [("Authorization", "Bearer \(access)"), ("Content-Type", "application/json")]
        do {
            return try await http(ServiceRequest(method: "POST", url: url, headers: headers, body: body))
        } catch  where !(error is CancellationError) {
            throw CouldNotCheck(.googleUnavailable, "Google did not answer", underlyingError: error)
        }
    }

    private static func token(in answer: DeviceAnswer) throws -> OpenedIntegrityToken {
        let json = try? JSONObject(parsing: answer.body)
        if answer.status == 200, let payload = json?["tokenPayloadExternal"]?.object {
            return OpenedIntegrityToken(payload: payload)
        }
        // Google's message is left out, since it could quote the token.
        let status = json?["error"]?["status"]?.string
        let causes = json?["error"]?["details"]?.array?.compactMap { $0["reason"]?.string } ?? []
        let detail = (["Google answered \(answer.status)", status].compactMap { $0 } + causes).joined(separator: ", ")
        let isAboutTheHost = causes.contains { $0.hasSuffix("_DISABLED") || $0.hasPrefix("ACCESS_TOKEN_") }
        switch answer.status {
        case 400 where status == "INVALID_ARGUMENT":
            throw AttestationFault.tokenInvalid(detail)
        case 403 where status == "PERMISSION_DENIED" && !isAboutTheHost:
            throw AttestationFault.tokenInvalid("\(detail): the token and the account are of different Cloud projects")
        case 401, 403: throw CouldNotCheck(.googleRejectedAccess, detail)
        case 429: throw CouldNotCheck(.googleQuotaSpent, detail)
        case 408, 500...599: throw CouldNotCheck(.googleUnavailable, detail)
        default: throw CouldNotCheck(.googleAnswerUnknown, detail)
        }
    }
}

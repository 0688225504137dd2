extension CouldNotCheck.Cause {
    /// Apple answered 400, for a cause other than the phone's token.
    public static let appleRejectedRequest: Self = Self("apple_rejected_request")
    /// Apple answered 401: the `.p8` key, its ID or the team is wrong, or this server's clock is.
    public static let appleRejectedKey: Self = Self("apple_rejected_key")
    /// Apple answered 403: the action is not allowed.
    public static let appleForbidden: Self = Self("apple_forbidden")
    /// Apple answered 405: the HTTP method is not allowed.
    public static let appleRejectedMethod: Self = Self("apple_rejected_method")
    /// Apple answered 429: it has had too many requests.
    public static let appleRateLimited: Self = Self("apple_rate_limited")
    /// Apple answered 500: its server failed.
    public static let appleFailed: Self = Self("apple_failed")
    /// Apple answered 503, or did not answer at all.
    public static let appleUnavailable: Self = Self("apple_unavailable")
    /// Apple answered with a status or a body that it does not document, or with a receipt that fails its check.
    public static let appleAnswerUnknown: Self = Self("apple_answer_unknown")
}

/// A client for DeviceCheck and the App Attest risk metric, through your HTTP client. Make one and share it.
///
/// ```swift
/// var settings = AdmissionSettings()
/// settings.apple = try AppleServices(teamID: "ABCDE12345", keyID: "KEY1234567", privateKeyPEM: p8, http: send)
/// ```
public final class AppleServices: Sendable {
    /// How long a token is used. Apple's push service, whose tokens these are modelled on, wants a new one after 20 to
    /// 60 minutes.
    private static let tokenSeconds: Int = 30 * 60

    let clock: any WallClock
    private let teamID: String
    private let keyID: String
    private let key: SigningKey
    private let http: ServiceTransport
    private let token: Locked<Redacted<(text: String, madeAt: Timestamp)>?> = Locked(nil)

    /// Makes a client that signs its calls with a key of your Apple team.
    ///
    /// - Parameters:
    ///   - teamID: Your Apple team.
    ///   - keyID: The ID of a key with DeviceCheck enabled.
    ///   - privateKeyPEM: The contents of that key's `.p8` file.
    ///   - clock: The clock that dates those calls, and judges whether a receipt is fresh.
    ///   - http: Your HTTP client.
    /// - Throws: A `ConfigurationError` if the key cannot be read.
    public init(
        teamID: String, keyID: String, privateKeyPEM: String, clock: any WallClock = SystemWallClock(),
        http: @escaping ServiceTransport
    ) throws(ConfigurationError) {
        guard let key = try? SigningKey(pem: privateKeyPEM) else {
            throw ConfigurationError("the .p8 key is not an unencrypted P-256 private key in PEM")
        }
        self.teamID = TeamID.parse(teamID) ?? teamID
        self.keyID = keyID
        self.key = key
        self.clock = clock
        self.http = http
    }

    /// How a request for a new receipt ended.
    @nonexhaustive public enum ReceiptRefresh: Sendable {
        /// Apple gave a new receipt, which has passed its check.
        case refreshed(AppAttestReceipt)
        /// Apple gives no new receipt yet. Keep the old one, and ask again after its `refreshableFrom`.
        case tooEarly
        /// Apple has nothing for this receipt.
        case notFound
    }

    /// Trades a key's latest receipt for one with a current risk metric, and stores nothing.
    ///
    /// - Throws: `CouldNotCheck` if Apple fails, or its new receipt does not hold.
    public func refreshReceipt(of key: AppAttestKeyRecord, roots: AttestationRoots = .platforms) async throws
        -> ReceiptRefresh
    {
        let host = key.environment == .production ? "data" : "data-development"
        let answer = try await post(
            "https://\(host).appattest.apple.com/v1/attestationData", scheme: "", type: "text/plain",
            body: Array(Base64.encode(key.receipt).utf8))
        if answer.status == 304 { return .tooEarly }
        if answer.status == 404 { return .notFound }
        try answer.requireSuccess()
        do {
            let bytes = String(strictUTF8: answer.body).flatMap(Base64.decode) ?? []
            return .refreshed(
                try AppAttestReceipt(verifying: bytes, app: key.app, key: key.key, roots: roots, at: clock.now))
        } catch let refusal as Refusal {
            throw CouldNotCheck(.appleAnswerUnknown, "the new receipt fails \(refusal.reason)")
        }
    }

    func post(_ url: String, scheme: String, type: String, body: [UInt8]) async throws -> DeviceAnswer {
        let headers = [("Authorization", scheme + (try currentToken())), ("Content-Type", type)]
        do {
            return try await http(ServiceRequest(method: "POST", url: url, headers: headers, body: body))
        } catch  where !(error is CancellationError) {
            throw CouldNotCheck(.appleUnavailable, "Apple did not answer", underlyingError: error)
        }
    }

    private func currentToken() throws -> String {
        let now = clock.now
        if let held = token.withLock({ $0?.value }),
            (0..<Int64(Self.tokenSeconds)).contains(now.seconds(since: held.madeAt))
        {
            return held.text
        }
        let text = try WebToken.text(
            header: ["alg": "ES256", "kid": .string(keyID)],
            claims: ["iss": .string(teamID), "iat": .integer(now.unixSeconds)], signedBy: key.es256Signature)
        token.withLock { $0 = Redacted((text, now)) }
        return text
    }
}

extension DeviceAnswer {
    var text: String { String(decoding: body.prefix(200), as: UTF8.self) }

    func requireSuccess() throws(CouldNotCheck) {
        guard status != 200 else { return }
        let causes: [Int: CouldNotCheck.Cause] = [
            400: .appleRejectedRequest, 401: .appleRejectedKey, 403: .appleForbidden, 405: .appleRejectedMethod,
            429: .appleRateLimited, 500: .appleFailed, 503: .appleUnavailable,
        ]
        throw CouldNotCheck(causes[status] ?? .appleAnswerUnknown, "Apple answered \(status): \(text)")
    }
}

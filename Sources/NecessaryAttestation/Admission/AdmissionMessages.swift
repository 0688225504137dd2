/// What a caller wants to do in an application's name.
public struct AdmissionAction: Hashable, Sendable {
    private let name: String

    public static let emailCode: Self = Self(name: "email_code")
    public static let textMessageCode: Self = Self(name: "text_message_code")
    /// Redeeming a code, or any other sign-in.
    public static let signIn: Self = Self(name: "sign_in")
    public static let guestSession: Self = Self(name: "guest_session")
    /// Any later request.
    public static let request: Self = Self(name: "request")

    var opensSession: Bool { self == .signIn || self == .guestSession }
}

/// The credentials that came with a request. Printing it shows no key and no attestation.
public struct AdmissionRequest: Sendable {
    public var application: ApplicationID
    public var clientAddress: String?
    public var origin: String?
    /// From the session of a caller who is signed in, as you stored it. Never take it from the request.
    public var session: SessionTrust?
    private var offered: Redacted<JSONValue?> = Redacted(nil)
    private var key: Redacted<String?> = Redacted(nil)

    public init(application: ApplicationID, clientAddress: String?) {
        self.application = application
        self.clientAddress = clientAddress
    }

    /// Reads `X-App-Id`, `Origin`, `X-Api-Key`, and the `attestation` of a JSON body.
    public init(_ request: DeviceRequest, session: SessionTrust? = nil) throws {
        self.init(
            application: ApplicationID(try request.singleHeader("X-App-Id") ?? ""), clientAddress: request.clientAddress
        )
        origin = try request.singleHeader("Origin")
        apiKey = try request.singleHeader("X-Api-Key")
        self.session = session
        // A larger body cannot be a sign-in, and is left unread.
        if request.body.count <= 2 * AttestationLimits.bytes { attestation = (try? request.jsonBody())?["attestation"] }
    }

    /// The body's `attestation`.
    public var attestation: JSONValue? {
        get { offered.value }
        set { offered.value = newValue }
    }

    public var apiKey: String? {
        get { key.value }
        set { key.value = newValue }
    }
}

/// What let a request in.
public struct Admitted: Equatable, Sendable {
    /// What a request was admitted on.
    public struct Credential: Hashable, Sendable {
        public let name: String

        public static let attestation: Self = Self(name: "attestation")
        public static let developmentMode: Self = Self(name: "development")
        public static let session: Self = Self(name: "session")
        public static let apiKey: Self = Self(name: "api_key")
        /// Only a browser is held to its `Origin`. A script can send any.
        public static let origin: Self = Self(name: "origin")
        /// An e-mail code for an app that is too old to attest.
        public static let olderSDK: Self = Self(name: "older_sdk")
    }

    public let credential: Credential
    /// Keep it in the session that you open. `nil` for a browser or a server.
    public let trust: SessionTrust?
}

/// The result of an attestation, for a session to carry. Its text form is not sealed: keep it in your own store, or in
/// a token that you sign.
public struct SessionTrust: Equatable, Sendable, LosslessStringConvertible {
    public let application: ApplicationID
    public let level: TrustLevel
    public let reasons: [DegradedReason]
    let developmentSpell: Int64

    init(_ level: TrustLevel, reasons: [DegradedReason] = [], in application: ApplicationRecord) {
        self.application = application.id
        self.level = level
        self.reasons = reasons
        developmentSpell = level == .development ? application.developmentSpell : 0
    }

    public init?(_ text: String) {
        let parts = text.split(separator: ":", omittingEmptySubsequences: false).map(String.init)
        guard parts.count == 5, parts[0] == "1", let level = TrustLevel(rawValue: parts[2]), let spell = Int64(parts[4])
        else {
            return nil
        }
        application = ApplicationID(parts[1])
        self.level = level
        reasons = parts[3].split(separator: ",").map { DegradedReason(rawValue: String($0)) }
        developmentSpell = spell
    }

    public var description: String {
        "1:\(application):\(level):\(reasons.map(\.rawValue).joined(separator: ",")):\(developmentSpell)"
    }

    /// For the app: `status`, `trust`, and the first `reason` if there is one.
    public var json: JSONObject {
        var json: JSONObject = [
            "status": .string(level == .hardware ? "verified" : level.rawValue), "trust": .string(level.rawValue),
        ]
        json["reason"] = reasons.first.map { .string($0.rawValue) }
        return json
    }

    /// For a token: `app_auth` and `app_trust`.
    public var claims: JSONObject {
        ["app_auth": level == .development ? "development" : "attestation", "app_trust": .string(level.rawValue)]
    }
}

extension SessionTrust: Codable {
    /// Decodes the text form.
    public init(from decoder: any Decoder) throws { try self.init(textFrom: decoder) }
    /// Encodes the text form.
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

/// Good for one attestation, for five minutes.
public struct AttestationChallenge: Sendable {
    public let text: String
    public let expiresAt: Timestamp

    public var json: JSONObject { ["challenge": .string(text), "expires_at": .string(expiresAt.description)] }
}

extension JSONValue {
    /// The members of a body or of an `attestation` object. Any other value has none.
    var attestationMembers: MemberReader<Refusal> {
        MemberReader(object ?? [:]) { AttestationFault.malformed($0.description) }
    }

    /// The bytes of base64 text that is no longer than an attestation may be.
    var attestationBytes: [UInt8]? {
        string.flatMap { $0.utf8.count <= 2 * AttestationLimits.bytes ? Base64.decode($0) : nil }
    }
}

extension MemberReader<Refusal> {
    func attestationBytes(_ name: String) throws(Refusal) -> [UInt8] {
        try read(name, "base64, or is too long", \.attestationBytes)
    }

    func appAttestKeyID() throws(Refusal) -> Bytes32 {
        try read("keyId", "32 bytes in base64") { $0.attestationBytes.flatMap(Bytes32.init) }
    }
}

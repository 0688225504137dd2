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
    /// What a Play Integrity token in this request said beyond its trust, for a `RiskContext`.
    public internal(set) var playSignals: PlaySignals?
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

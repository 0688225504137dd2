/// What a caller wants to do in an application's name.
public struct AdmissionAction: Hashable, Sendable {
    private let name: String

    /// Asking for a sign-in code by e-mail, which an app that is too old to attest may do too.
    public static let emailCode: Self = Self(name: "email_code")
    /// Asking for a sign-in code by text message. A caller that has a trust level needs `hardware`.
    public static let textMessageCode: Self = Self(name: "text_message_code")
    /// Opening a session by redeeming a code, or by any other sign-in.
    public static let signIn: Self = Self(name: "sign_in")
    /// Opening a session for a guest, which has the rules of a sign-in.
    public static let guestSession: Self = Self(name: "guest_session")
    /// Any later request, for which an attestation is not read.
    public static let request: Self = Self(name: "request")

    var opensSession: Bool { self == .signIn || self == .guestSession }
}

/// The credentials that came with a request. Printing it shows no key and no attestation.
public struct AdmissionRequest: Sendable {
    /// The application in whose name the request is made.
    public var application: ApplicationID
    /// The client's IP address, by which the limits for each address count.
    public var clientAddress: String?
    /// The `Origin` header, if there is one.
    public var origin: String?
    /// The trust in the session of a caller who is signed in, as you stored it. Never take it from the request.
    public var session: SessionTrust?
    private var offered: Redacted<JSONValue?> = Redacted(nil)
    private var key: Redacted<String?> = Redacted(nil)

    /// Makes a request with no credential, on which you set those that came.
    public init(application: ApplicationID, clientAddress: String?) {
        self.application = application
        self.clientAddress = clientAddress
    }

    /// Reads `X-App-Id`, `Origin`, `X-Api-Key`, and the `attestation` of a JSON body.
    ///
    /// - Throws: A `Refusal` if one of those headers is repeated.
    public init(_ request: DeviceRequest, session: SessionTrust? = nil) throws {
        self.init(
            application: ApplicationID(try request.singleHeader("X-App-Id") ?? ""), clientAddress: request.clientAddress
        )
        origin = try request.singleHeader("Origin")
        apiKey = try request.singleHeader("X-Api-Key")
        self.session = session
        // A body this large cannot be a sign-in, and is left unread.
        if request.body.count <= 2 * AttestationLimits.bytes { attestation = (try? request.jsonBody())?["attestation"] }
    }

    /// The `attestation` member of the request's body, if there is one.
    public var attestation: JSONValue? {
        get { offered.value }
        set { offered.value = newValue }
    }

    /// The `X-Api-Key` header, which your own servers send.
    public var apiKey: String? {
        get { key.value }
        set { key.value = newValue }
    }
}

/// The result of an admission: what let the request in, and how far its phone is trusted.
public struct Admitted: Equatable, Sendable {
    /// What a request was admitted on.
    public struct Credential: Hashable, Sendable {
        /// The credential's name, which is the `decision` of an event if there is no trust level.
        public let name: String

        /// An attestation that came with the request, or a real Android phone's word that it cannot make one.
        public static let attestation: Self = Self(name: "attestation")
        /// The application's development mode, which asks for no proof.
        public static let developmentMode: Self = Self(name: "development")
        /// The trust that the caller's session carries.
        public static let session: Self = Self(name: "session")
        /// One of the application's API keys.
        public static let apiKey: Self = Self(name: "api_key")
        /// An `Origin` on the application's list. Only a browser is held to it: a script can send any.
        public static let origin: Self = Self(name: "origin")
        /// No credential, which is enough for an e-mail code, since the app may be too old to attest.
        public static let olderSDK: Self = Self(name: "older_sdk")
    }

    /// What the request was admitted on.
    public let credential: Credential
    /// The phone's trust, to keep in the session that you open. `nil` for a browser, a server or an app too old to
    /// attest.
    public let trust: SessionTrust?
    /// What a Play Integrity token in this request said beyond its trust, for a `RiskContext`.
    public internal(set) var playSignals: PlaySignals?
}

/// A challenge that is good for one attestation, for five minutes.
public struct AttestationChallenge: Sendable {
    /// The text that the app binds its attestation to, and sends back as `challenge`.
    public let text: String
    /// When the challenge stops being accepted.
    public let expiresAt: Timestamp

    /// The answer for the app: `challenge` and `expires_at`.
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

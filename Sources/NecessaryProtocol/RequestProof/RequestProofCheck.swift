extension RefusalReason {
    /// `REQUEST-1`: the request's target does not begin with the path prefix and a slash.
    public static let pathOutsidePrefix: Self = Self(
        "REQUEST-1", .proofNotAccepted, next: .stop, "the request is not under the path prefix")
    /// `REQUEST-2`: the request has no `X-Access-Proof` header.
    public static let proofMissing: Self = Self(
        "REQUEST-2", .proofNotAccepted, next: .stop, "there is no X-Access-Proof header")
    /// `REQUEST-3`: the request proof cannot be read, or one of its members is missing or malformed.
    public static let proofMalformed: Self = Self("REQUEST-3", .proofNotAccepted, "the proof cannot be read")
    /// `REQUEST-4`: the request proof's version is not 2.
    public static let proofVersionUnknown: Self = Self("REQUEST-4", .proofNotAccepted, "the proof's version is not 2")
    /// `REQUEST-5`: the request proof is from another installation than the session's.
    public static let proofInstallationMismatch: Self = Self(
        "REQUEST-5", .proofNotAccepted, "the proof is from another installation than the session's")
    /// `REQUEST-6`: the request proof is for another method.
    public static let proofMethodMismatch: Self = Self(
        "REQUEST-6", .proofNotAccepted, "the proof is for another method")
    /// `REQUEST-7`: the request proof is for another path.
    public static let proofPathMismatch: Self = Self("REQUEST-7", .proofNotAccepted, "the proof is for another path")
    /// `REQUEST-8`: the request proof is for another query.
    public static let proofQueryMismatch: Self = Self("REQUEST-8", .proofNotAccepted, "the proof is for another query")
    /// `REQUEST-9`: the request proof is for another body.
    public static let proofBodyMismatch: Self = Self("REQUEST-9", .proofNotAccepted, "the proof is for another body")
    /// `REQUEST-10`: the request proof is for another token.
    public static let proofTokenMismatch: Self = Self("REQUEST-10", .proofNotAccepted, "the proof is for another token")
    /// `REQUEST-11`: the request proof's time is more than 120 seconds from the server's clock.
    public static let proofStale: Self = Self(
        "REQUEST-11", .proofNotAccepted, next: .checkClock, "the proof's time is too far off")
    /// `REQUEST-12`: the request has no `X-Access-Signature` header.
    public static let proofSignatureMissing: Self = Self(
        "REQUEST-12", .invalidInstallationSignature, "there is no X-Access-Signature header")
    /// `REQUEST-13`: the installation key did not sign the request proof.
    public static let proofSignatureInvalid: Self = Self(
        "REQUEST-13", .invalidInstallationSignature, "the installation key did not sign the proof")
    /// `REQUEST-14`: the request proof's nonce has been used before, so the request is a replay.
    public static let proofReplayed: Self = Self("REQUEST-14", .proofReused, "the proof's nonce was used before")
}

/// A request that its installation's key signed. **Its nonce is yet to be spent**, so it may be a replay.
public struct CheckedRequestProof: Sendable {
    private struct Content {
        let request: DeviceRequest
        let received: ReceivedRequest
        let nonce: Bytes32
    }

    private static let mismatches: ReceivedRequest.Mismatches = ReceivedRequest.Mismatches(
        installation: .proofInstallationMismatch, method: .proofMethodMismatch, path: .proofPathMismatch,
        query: .proofQueryMismatch, body: .proofBodyMismatch, token: .proofTokenMismatch)

    /// The proof's nonce. Store its digest, in one step with checking that it is new. If it is not, refuse with
    /// `proofReplayed`.
    public let nonceToSpend: SpentNonce
    /// The session that the request came under.
    public let session: CallerSession
    /// The installation whose key signed.
    let installation: InstallationRecord
    private let content: Redacted<Content>

    /// Checks that the session's installation signed exactly this request, within two minutes of `now`.
    ///
    /// - Parameters:
    ///   - request: The request as it arrived.
    ///   - session: The session behind its bearer token.
    ///   - installation: Your record of the installation that the session names.
    ///   - pathPrefix: The part of the app's base URL that still reaches this server.
    ///   - now: The time.
    /// - Throws: A `Refusal` that names the rule.
    public init(
        verifying request: DeviceRequest, under session: CallerSession, from installation: InstallationRecord,
        pathPrefix: String = "", at now: Timestamp
    ) throws {
        try session.requireServed(by: installation)
        let received = ReceivedRequest(
            installation: installation.identity.id,
            description: try RequestDescription(request, pathPrefix: pathPrefix), tokenSHA256: session.tokenSHA256)

        guard let payload = try request.singleHeader("X-Access-Proof") else { throw Refusal(.proofMissing) }
        let proof = try SignedClaims(payload: payload, else: .proofMalformed)
        try proof.requireVersion(2, else: .proofVersionUnknown)
        try received.requireNamed(by: proof, else: Self.mismatches)
        let nonce = try proof.nonce("nonce")
        try proof.time("timestamp").requireWithin(Windows.proofSkew, of: now, else: .proofStale)

        guard let signature = try request.singleHeader("X-Access-Signature") else {
            throw Refusal(.proofSignatureMissing)
        }
        try installation.key.requireSignature(signature, over: proof.sha256, else: .proofSignatureInvalid)

        self.session = session
        self.installation = installation
        content = Redacted(Content(request: request, received: received, nonce: nonce))
        nonceToSpend = try SpentNonce(
            FieldWriter().adding("request").adding(nonce), of: installation.identity.thumbprint, freshAt: now)
    }

    var request: DeviceRequest { content.value.request }
    var received: ReceivedRequest { content.value.received }
    var nonce: Bytes32 { content.value.nonce }
    var checkedAt: Timestamp { nonceToSpend.spentAt }
}

extension CallerSession {
    /// Refuses a record that is not of this session's installation, or that has not proved its key.
    func requireServed(by record: InstallationRecord) throws(Refusal) {
        guard record.identity == installation else {
            throw Refusal(.installationReplaced, "the session names \(installation), and this is \(record.identity)")
        }
        guard record.lastProvedAt != nil else {
            if case .installation = kind { throw Refusal(.installationSessionUnproved) }
            throw Refusal(.hostSessionUnproved)
        }
    }
}

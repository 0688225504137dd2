extension RefusalReason {
    public static let pathOutsidePrefix: Self = Self(
        "REQUEST-1", .proofNotAccepted, next: .stop, "the request is not under the path prefix")
    public static let proofMissing: Self = Self(
        "REQUEST-2", .proofNotAccepted, next: .stop, "there is no X-Access-Proof header")
    public static let proofMalformed: Self = Self("REQUEST-3", .proofNotAccepted, "the proof cannot be read")
    public static let proofVersionUnknown: Self = Self("REQUEST-4", .proofNotAccepted, "the proof's version is not 2")
    public static let proofInstallationMismatch: Self = Self(
        "REQUEST-5", .proofNotAccepted, "the proof is from another installation than the session's")
    public static let proofMethodMismatch: Self = Self(
        "REQUEST-6", .proofNotAccepted, "the proof is for another method")
    public static let proofPathMismatch: Self = Self("REQUEST-7", .proofNotAccepted, "the proof is for another path")
    public static let proofQueryMismatch: Self = Self("REQUEST-8", .proofNotAccepted, "the proof is for another query")
    public static let proofBodyMismatch: Self = Self("REQUEST-9", .proofNotAccepted, "the proof is for another body")
    public static let proofTokenMismatch: Self = Self("REQUEST-10", .proofNotAccepted, "the proof is for another token")
    public static let proofStale: Self = Self(
        "REQUEST-11", .proofNotAccepted, next: .checkClock, "the proof's time is too far off")
    public static let proofSignatureMissing: Self = Self(
        "REQUEST-12", .invalidInstallationSignature, "there is no X-Access-Signature header")
    public static let proofSignatureInvalid: Self = Self(
        "REQUEST-13", .invalidInstallationSignature, "the installation key did not sign the proof")
    public static let proofReplayed: Self = Self("REQUEST-14", .proofReused, "the proof's nonce was used before")
}

/// A request proof whose signature holds. Its nonce is yet to be spent.
struct CheckedRequestProof {
    private static let mismatches: ReceivedRequest.Mismatches = ReceivedRequest.Mismatches(
        installation: .proofInstallationMismatch, method: .proofMethodMismatch, path: .proofPathMismatch,
        query: .proofQueryMismatch, body: .proofBodyMismatch, token: .proofTokenMismatch)

    let nonce: Bytes32

    init(of request: DeviceRequest, received: ReceivedRequest, key: KeyCoordinates, now: Timestamp) throws {
        guard let payload = try request.singleHeader("X-Access-Proof") else { throw Refusal(.proofMissing) }
        let proof = try SignedClaims(payload: payload, else: .proofMalformed)
        try proof.requireVersion(2, else: .proofVersionUnknown)
        try received.requireNamed(by: proof, else: Self.mismatches)
        nonce = try proof.claims.nonce("nonce")
        try proof.claims.time("timestamp").requireWithin(Windows.proofSkew, of: now, else: .proofStale)
        guard let signature = try request.singleHeader("X-Access-Signature") else {
            throw Refusal(.proofSignatureMissing)
        }
        try key.requireSignature(signature, over: proof.sha256, else: .proofSignatureInvalid)
    }
}

/// Why a receipt does not hold. It is safe to print.
public struct ReceiptError: Error, Equatable, CustomStringConvertible {
    /// The rule that it breaks, such as `RECEIPT-2`.
    public let rule: String
    /// What is wrong with the receipt, in words.
    public let description: String

    fileprivate init(_ refusal: Refusal) {
        rule = refusal.reason.id
        description = [refusal.reason.summary, refusal.detail].compactMap { $0 }.joined(separator: ": ")
    }
}

/// What a receipt's signatures show. **It does not show whose keys they are**: compare the thumbprints with your
/// records.
///
/// ```swift
/// let receipt = try CheckedReceipt(verifying: json)
/// print(receipt.installation.thumbprint, receipt.request.path, receipt.signedAt)
/// ```
public struct CheckedReceipt: Sendable {
    /// The signature of a key that the person had to unlock.
    public struct StepUp: Equatable, Sendable {
        /// The key that signed.
        public let key: KeyThumbprint
        /// What the phone says unlocked it.
        public let factor: StepUpFactor
    }

    /// The ID that the phone gave itself, and the key that signed.
    public let installation: InstallationIdentity
    /// The request that was signed.
    public let request: RequestDescription
    /// When the request was signed, by the phone's clock.
    public let signedAt: Timestamp
    /// What the step-up proof shows, or `nil` if the receipt has none.
    public let stepUp: StepUp?
    private let content: Redacted<[UInt8]?>

    /// The body that was signed for, or `nil` if the receipt has only its hash.
    public var body: [UInt8]? { content.value }

    /// Checks every signed part of a ``RequestReceipt/json``. It reads nothing under `unsigned`.
    ///
    /// - Throws: A ``ReceiptError`` that names the rule.
    public init(verifying json: JSONObject) throws {
        do {
            try self.init(MessageReader(json, else: .receiptMalformed))
        } catch let refusal as Refusal {
            throw ReceiptError(refusal)
        }
    }

    private init(_ receipt: MessageReader) throws {
        _ = try receipt.read("receipt_format", "\(RequestReceipt.format)") {
            $0.integer == RequestReceipt.format ? () : nil
        }
        let (key, proof) = try Self.signed(receipt.object("request"), else: .receiptSignatureInvalid)
        // A step-up proof has every member of a request proof, and must not pass for one.
        let purpose = proof.json["purpose"]
        guard purpose == nil || purpose?.kind == .null else {
            throw Refusal(.receiptMalformed, "request.proof is no request proof")
        }
        let received = try ReceivedRequest(
            installation: proof.id("installation_id"), description: RequestDescription(claims: proof),
            tokenSHA256: proof.digest("access_token_sha256"))
        let nonce = try proof.nonce("nonce")
        installation = InstallationIdentity(id: received.installation, thumbprint: key)
        request = received.description
        signedAt = try proof.time("timestamp")

        let body = try receipt.readIfPresent("body", "base64url") { $0.string.flatMap(Base64URL.decode) }
        if let body, try Bytes32(sha256Of: body) != request.bodySHA256 { throw Refusal(.receiptBodyMismatch) }
        content = Redacted(body)
        stepUp = try receipt.objectIfPresent("step_up").map { try Self.stepUp($0, of: received, nonce: nonce) }
    }

    private static func stepUp(_ part: MessageReader, of request: ReceivedRequest, nonce: Bytes32) throws -> StepUp {
        let (key, proof) = try signed(part, else: .receiptStepUpInvalid)
        let other = RefusalReason.receiptStepUpMismatch
        try proof.requirePurpose("stepup", else: other)
        try request.requireNamed(
            by: proof,
            else: .init(installation: other, method: other, path: other, query: other, body: other, token: other))
        guard try proof.nonce("nonce") == nonce else { throw Refusal(other, "it has another nonce") }
        return StepUp(key: key, factor: try proof.oneOf("factor"))
    }

    private static func signed(_ part: MessageReader, else reason: RefusalReason) throws -> (
        KeyThumbprint, SignedClaims
    ) {
        let jwk = try part.object("key").json
        guard let key = try? DevicePublicKey(jwk: jwk) else {
            throw Refusal(.receiptMalformed, "\(part.place)key is not of its form")
        }
        let proof = try SignedClaims(payload: part.string("proof"), else: .receiptMalformed)
        try key.coordinates.requireSignature(part.string("signature"), over: proof.sha256, else: reason)
        try proof.requireVersion(2, else: .receiptMalformed)
        return (key.thumbprint, proof)
    }
}

// No phone is ever told these reasons, so their code means nothing.
extension RefusalReason {
    fileprivate static let receiptMalformed: Self = Self("RECEIPT-1", .badRequest, "it cannot be read")
    fileprivate static let receiptSignatureInvalid: Self = Self(
        "RECEIPT-2", .badRequest, "its key did not sign the request proof")
    fileprivate static let receiptBodyMismatch: Self = Self(
        "RECEIPT-3", .badRequest, "its body is not the one that was signed")
    fileprivate static let receiptStepUpInvalid: Self = Self(
        "RECEIPT-4", .badRequest, "its step-up key did not sign the step-up proof")
    fileprivate static let receiptStepUpMismatch: Self = Self(
        "RECEIPT-5", .badRequest, "its step-up proof is not for this request")
}

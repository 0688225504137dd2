/// Apple's receipt for an attested key, which can be traded for one with a risk metric. Only a check makes one.
public struct AppAttestReceipt: Sendable {
    /// Apple's root certifies many signers, and this marks the one of receipts.
    package static let signerExtension: String = "1.2.840.113635.100.12.15"
    private static let freshSeconds: Int = 300

    public let bytes: [UInt8]
    /// `ATTEST` for the one inside an attestation, and `RECEIPT` for one from Apple's service.
    public let type: String
    /// About how many keys the device attested for this app in 30 days.
    public let riskMetric: Int?
    /// Apple gives no new receipt before this.
    public let refreshableFrom: Timestamp?
    public let expiresAt: Timestamp?

    /// Checks a receipt that has just arrived: it must be from the last five minutes.
    public init(
        verifying bytes: [UInt8], app: AppleApp, key: KeyCoordinates, roots: AttestationRoots = .platforms,
        at time: Timestamp
    ) throws {
        try AttestationLimits.require(bytes: bytes.count)
        guard let signed = SignedContent(ber: bytes) else {
            throw AttestationFault.signatureInvalid("the receipt is not CMS whose signature holds")
        }
        try signed.signer.requireIssued(by: signed.certificates, under: roots.appleReceipts, at: time)
        guard signed.signer[extension: Self.signerExtension] != nil else {
            throw AttestationFault.notFromApple("its signer is not that of receipts")
        }

        var fields: [Int: [UInt8]] = [:]
        for field in DER(whole: signed.content)?.elements ?? [] {
            if let parts = field.elements, parts.count == 3, let number = parts[0].count {
                fields[number] = parts[2].octets
            }
        }
        func text(_ number: Int) -> String? { fields[number].flatMap(String.init(strictUTF8:)) }
        guard let type = text(6), let createdAt = text(12).flatMap(Timestamp.init(rfc3339:)) else {
            throw AttestationFault.malformed("the receipt has no type or no time")
        }
        guard text(2)?.hasSameBytes(as: app.description) == true else { throw AttestationFault.appNotRegistered() }
        guard time.seconds(since: createdAt).magnitude <= Self.freshSeconds else {
            throw AttestationFault.receiptStale("it was made at \(createdAt), and it is \(time)")
        }
        guard fields[3].flatMap(Certificate.init)?.publicKey == key.keyInfo else {
            throw AttestationFault.keyMismatch()
        }

        self.bytes = bytes
        self.type = type
        riskMetric = text(17).flatMap { Int($0) }
        refreshableFrom = text(19).flatMap(Timestamp.init(rfc3339:))
        expiresAt = text(21).flatMap(Timestamp.init(rfc3339:))
    }
}

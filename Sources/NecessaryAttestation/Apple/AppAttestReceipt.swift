/// Apple's receipt for an attested key, which can be traded for one with a risk metric. Only a check makes one.
public struct AppAttestReceipt: Sendable {
    /// The extension that marks the signer of receipts, among the many that Apple's root certifies.
    package static let signerExtension: String = "1.2.840.113635.100.12.15"
    private static let freshSeconds: Int = 300

    /// The receipt as it came, to store and later trade with Apple.
    public let bytes: [UInt8]
    /// The receipt's type: `ATTEST` for the one inside an attestation, and `RECEIPT` for one from Apple's service.
    public let type: String
    /// About how many keys the device attested for this app in 30 days. Only a receipt from Apple's service has it.
    public let riskMetric: Int?
    /// The time before which Apple gives no new receipt for this one, if it names one.
    public let refreshableFrom: Timestamp?
    /// The time after which Apple no longer trades this receipt, if it names one.
    public let expiresAt: Timestamp?

    let fields: ReceiptFields

    /// Checks a receipt that has just arrived: it must be from the last five minutes.
    ///
    /// - Throws: A `Refusal` whose `details.reason` says why.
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

        let fields = ReceiptFields(of: signed)
        guard let type = fields.text(6), let createdAt = fields.createdAt else {
            throw AttestationFault.malformed("the receipt has no type or no time")
        }
        guard fields.text(2)?.hasSameBytes(as: app.description) == true else {
            throw AttestationFault.appNotRegistered()
        }
        guard time.seconds(since: createdAt).magnitude <= Self.freshSeconds else {
            throw AttestationFault.receiptStale("it was made at \(createdAt), and it is \(time)")
        }
        guard fields.values[3].flatMap(Certificate.init)?.publicKey == key.keyInfo else {
            throw AttestationFault.keyMismatch()
        }

        self.bytes = bytes
        self.type = type
        self.fields = fields
        riskMetric = fields.text(17).flatMap { Int($0) }
        refreshableFrom = fields.refreshableFrom
        expiresAt = fields.expiresAt
    }
}

/// What a receipt says, by the number of each field.
struct ReceiptFields: Sendable {
    private(set) var values: [Int: [UInt8]] = [:]

    init(of signed: SignedContent?) {
        for field in DER(whole: signed?.content ?? [])?.elements ?? [] {
            if let parts = field.elements, parts.count == 3, let number = parts[0].count {
                values[number] = parts[2].octets
            }
        }
    }

    var createdAt: Timestamp? { time(12) }
    var refreshableFrom: Timestamp? { time(19) }
    var expiresAt: Timestamp? { time(21) }

    func text(_ number: Int) -> String? { values[number].flatMap(String.init(strictUTF8:)) }

    private func time(_ number: Int) -> Timestamp? { text(number).flatMap(Timestamp.init(rfc3339:)) }
}

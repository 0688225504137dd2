internal import CNecessaryCrypto
import NecessaryCore

/// An X.509 certificate as OpenSSL reads it. Nothing about it is trusted.
package struct Certificate: Sendable {
    package let der: [UInt8]
    /// The SubjectPublicKeyInfo.
    package let publicKey: [UInt8]
    /// The serial number, in lower-case hex with no leading zero.
    package let serial: String
    package let isAuthority: Bool
    /// The first and last Unix second at which it is valid, or `nil` if its dates cannot be read.
    private let validity: (start: Int64, end: Int64)?
    private let extensions: [String: [UInt8]]

    /// Reads a certificate, or gives `nil` unless `der` is exactly one, with no extension twice.
    package init?(der: [UInt8]) {
        var facts = NecessaryCertificateFacts()
        guard let parts = Parts(collecting: { necessary_certificate_read(der, der.count, &facts, $0, $1) }),
            let publicKey = parts[.publicKey].first, let serial = parts[.serial].first
        else { return nil }
        let names = parts[.extensionName].map { String(decoding: $0, as: UTF8.self) }
        extensions = Dictionary(zip(names, parts[.extensionValue])) { first, _ in first }
        guard extensions.count == names.count else { return nil }

        self.der = der
        self.publicKey = publicKey
        self.serial = String(Hex.encode(serial).drop { $0 == "0" })
        isAuthority = facts.is_authority
        validity = facts.has_dates ? (facts.not_before, facts.not_after) : nil
    }

    package subscript(extension oid: String) -> [UInt8]? { extensions[oid] }

    package func isValid(at time: Timestamp) -> Bool {
        validity.map { $0.start <= time.unixSeconds && time.unixSeconds <= $0.end } ?? false
    }

    package func hasBegun(at time: Timestamp) -> Bool {
        validity.map { $0.start <= time.unixSeconds } ?? false
    }

    package func isSigned(by publicKey: [UInt8]) -> Bool {
        necessary_certificate_is_signed_by(der, der.count, publicKey, publicKey.count)
    }
}

/// CMS SignedData whose one signature holds. Whether its signer is anyone is for the caller to find out.
package struct SignedContent {
    package let content: [UInt8]
    package let signer: Certificate
    package let certificates: [Certificate]

    package init?(ber: [UInt8]) {
        guard let parts = Parts(collecting: { necessary_cms_open(ber, ber.count, $0, $1) }),
            let content = parts[.content].first, let signer = parts[.signer].first.flatMap(Certificate.init)
        else { return nil }
        self.content = content
        self.signer = signer
        certificates = parts[.certificate].compactMap(Certificate.init)
    }
}

/// What a C function sent to its sink.
private struct Parts {
    private var parts: [NecessaryPart: [[UInt8]]] = [:]

    init?(collecting call: (NecessarySink, UnsafeMutableRawPointer) -> Bool) {
        let sink: NecessarySink = { context, part, bytes, count in
            context?.assumingMemoryBound(to: Parts.self).pointee.parts[part, default: []]
                .append(Array(UnsafeBufferPointer(start: bytes, count: bytes == nil ? 0 : count)))
        }
        guard withUnsafeMutablePointer(to: &self, { call(sink, $0) }) else { return nil }
    }

    subscript(part: NecessaryPart) -> [[UInt8]] { parts[part] ?? [] }
}

extension KeyCoordinates {
    /// The DER that comes before the point in a P-256 SubjectPublicKeyInfo.
    private static let keyInfoHeader: [UInt8] = [
        0x30, 0x59, 0x30, 0x13, 0x06, 0x07, 0x2A, 0x86, 0x48, 0xCE, 0x3D, 0x02, 0x01, 0x06, 0x08, 0x2A, 0x86, 0x48,
        0xCE, 0x3D, 0x03, 0x01, 0x07, 0x03, 0x42, 0x00,
    ]

    package var uncompressedPoint: [UInt8] { [0x04] + x.bytes + y.bytes }
    package var keyInfo: [UInt8] { Self.keyInfoHeader + uncompressedPoint }

    /// Reads a SubjectPublicKeyInfo, or gives `nil` unless it holds an uncompressed point of P-256. Whether that is on
    /// the curve is not checked.
    package init?(keyInfo: [UInt8]) {
        guard keyInfo.dropLast(64).elementsEqual(Self.keyInfoHeader + [0x04]),
            let x = Bytes32(keyInfo.suffix(64).prefix(32)),
            let y = Bytes32(keyInfo.suffix(32))
        else { return nil }
        self.init(x: x, y: y)
    }
}

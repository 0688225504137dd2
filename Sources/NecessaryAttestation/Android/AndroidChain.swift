/// Certificates of which each is signed by the next, and only the first has a key description.
struct AndroidChain {
    let leaf: Certificate
    let above: ArraySlice<Certificate>
    /// Whether one of the roots signed the last certificate.
    let isTrusted: Bool
    /// The certificates between the leaf and the root. Only their dates are judged, since the phone sets the leaf's and
    /// the root is known by its key.
    let between: [Certificate]

    init(_ chain: [[UInt8]], roots: [[UInt8]]) throws(Refusal) {
        let certificates = try Self.certificates(in: chain)
        // The chain is checked link by link, since real phones break path validation's rules on names and CA flags.
        for (index, (child, parent)) in zip(certificates, certificates.dropFirst()).enumerated() {
            guard child.isSigned(by: parent.publicKey) else {
                throw AttestationFault.signatureInvalid("certificate \(index + 1) is not signed by the next")
            }
        }
        let last = certificates[certificates.count - 1]
        isTrusted = roots.contains(where: last.isSigned)
        guard isTrusted || !roots.contains(last.publicKey) else {
            throw AttestationFault.signatureInvalid("the root is not signed by itself")
        }

        leaf = certificates[0]
        above = certificates.dropFirst()
        // Any attested key can sign a certificate that says whatever its app likes.
        guard above.allSatisfy({ $0[extension: AndroidKeyDescription.oid] == nil }),
            above.dropFirst().allSatisfy({ $0[extension: AndroidProvisioning.oid] == nil })
        else { throw AttestationFault.leafNotAttested() }
        between = isTrusted ? above.filter { !roots.contains($0.publicKey) } : above.dropLast()
    }

    /// Where the attesting key came from. Google names that in the certificate that a root signed, which no phone can
    /// choose.
    var keySource: AndroidAttestation.KeySource? {
        guard isTrusted, let name = between.last?.subject else { return nil }
        if name[.serialNumber] != nil { return .factory }
        return name[.commonName] == "Droid CA2" && name[.organization] == "Google LLC" ? .remote : nil
    }

    var isTooShort: Bool {
        let least: Int =
            switch keySource {
            case .remote: 3
            case .factory: 2
            case nil: 1
            }
        return isTrusted && between.count < least
    }

    /// The serials by which Google could later revoke the chain. No authority issues one of over 20 bytes.
    var revocableSerials: [String] {
        isTrusted ? Set(above.map(\.serial)).filter { (1...40).contains($0.count) }.sorted() : []
    }

    private static func certificates(in chain: [[UInt8]]) throws(Refusal) -> [Certificate] {
        guard (1...AttestationLimits.certificates).contains(chain.count) else {
            throw AttestationFault.malformed(
                "it has \(chain.count) certificates; the limit is \(AttestationLimits.certificates)")
        }
        try AttestationLimits.require(bytes: chain.reduce(0) { $0 + $1.count })
        let certificates = chain.compactMap(Certificate.init)
        guard certificates.count == chain.count else {
            throw AttestationFault.malformed("a certificate cannot be read")
        }
        return certificates
    }
}

/// The parts of an X.500 name that tell Google's authorities apart, by the last arc of their OID.
private enum NamePart: UInt8 {
    case commonName = 3
    case serialNumber = 5
    case organization = 10
}

extension Certificate {
    fileprivate var subject: [NamePart: String] {
        // The subject is the sixth field of a certificate that has extensions.
        let name = DER(whole: der)?.elements?.first?.elements?.dropFirst(5).first
        var parts: [NamePart: String] = [:]
        for attribute in (name?.elements ?? []).flatMap({ $0.elements ?? [] }) {
            guard let pair = attribute.elements, pair.count == 2, pair[0].content.dropLast() == [0x55, 0x04],
                let part = pair[0].content.last.flatMap(NamePart.init)
            else { continue }
            parts[part] = String(decoding: pair[1].content, as: UTF8.self)
        }
        return parts
    }
}

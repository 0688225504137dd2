/// A JSON Web Signature in its compact form (RFC 7515).
package enum WebToken {
    package static func text(header: JSONValue, claims: JSONValue, signedBy sign: ([UInt8]) throws -> [UInt8]) rethrows
        -> String
    {
        let signed = [header, claims].map { Base64URL.encode($0.serialized()) }.joined(separator: ".")
        return "\(signed).\(Base64URL.encode(try sign(Array(signed.utf8))))"
    }

    /// Decodes what lies between the dots, or returns `nil` unless there are `count` parts in base64url.
    static func parts(of token: [UInt8], count: Int) -> [[UInt8]]? {
        let texts = token.split(separator: UInt8(ascii: "."), omittingEmptySubsequences: false)
        let parts = texts.compactMap { Base64URL.decode(String(decoding: $0, as: UTF8.self)) }
        return texts.count == count && parts.count == count ? parts : nil
    }
}

// ES256 has r and s side by side, each in 32 bytes, where OpenSSL has DER.

extension SigningKey {
    package func es256Signature(for message: [UInt8]) throws -> [UInt8] {
        let numbers = try DER(whole: signature(for: message))?.elements ?? []
        return numbers.flatMap { (Bytes32.zero.bytes + $0.content).suffix(32) }
    }
}

extension KeyCoordinates {
    func isValidES256Signature(_ signature: [UInt8], for message: [UInt8]) throws -> Bool {
        guard signature.count == 64 else { return false }
        let numbers = [signature.prefix(32), signature.suffix(32)].flatMap { number -> [UInt8] in
            let digits = number.drop { $0 == 0 }
            let needsLeadingZero = digits.first.map { $0 >= 0x80 } ?? true
            let content = needsLeadingZero ? [0] + digits : Array(digits)
            return [0x02, UInt8(content.count)] + content
        }
        return try isValidSignature([0x30, UInt8(numbers.count)] + numbers, forDigest: Bytes32(sha256Of: message))
    }
}

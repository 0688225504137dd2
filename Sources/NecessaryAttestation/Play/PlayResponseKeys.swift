/// The two keys from Play Console with which a server opens an app's classic tokens itself. Printing it shows neither.
public struct PlayResponseKeys: Sendable {
    private let decryptionKey: SecretKey
    private let verificationKey: KeyCoordinates

    /// Reads the keys in base64, as Play Console gives them.
    ///
    /// - Throws: A `ConfigurationError` that names the key which cannot be read.
    public init(decryptionKey: String, verificationKey: String) throws(ConfigurationError) {
        guard let secret = Base64.decode(decryptionKey.filter { !$0.isWhitespace }).flatMap({ Bytes32($0) }) else {
            throw ConfigurationError("the decryption key is not 32 bytes in base64, which are 44 characters")
        }
        let keyInfo = Base64.decode(verificationKey.filter { !$0.isWhitespace })
        guard let point = keyInfo.flatMap(KeyCoordinates.init(keyInfo:)), (try? DevicePublicKey(point)) != nil else {
            throw ConfigurationError("the verification key is not a P-256 key in base64, which is 124 characters")
        }
        self.decryptionKey = SecretKey(secret)
        self.verificationKey = point
    }

    /// Decrypts a classic token, and checks Google's signature inside it.
    ///
    /// - Throws: A `Refusal` whose `details.reason` says why.
    public func open(_ token: String) throws -> OpenedIntegrityToken {
        try [self].open(IntegrityToken(token))
    }

    /// Decrypts and checks a token, or returns `nil` if it is not for these keys.
    fileprivate func open(_ envelope: Envelope, header: [UInt8]) throws -> OpenedIntegrityToken? {
        guard let signed = try envelope.opened(context: header, with: decryptionKey) else { return nil }
        guard let parts = WebToken.parts(of: signed, count: 3), parts[0].isHeader(naming: ["alg": "ES256"]) else {
            throw AttestationFault.malformed("what the token holds is not signed with ES256")
        }
        // Whoever has the decryption key can encrypt, so only the signature shows that the verdict is Google's.
        let message = Array(signed.dropLast(Base64URL.encodedLength(ofByteCount: parts[2].count) + 1))
        guard try verificationKey.isValidES256Signature(parts[2], for: message) else {
            throw AttestationFault.signatureInvalid("Google did not sign the verdict")
        }
        guard let payload = try? JSONObject(parsing: parts[1]) else {
            throw AttestationFault.malformed("the verdict is not a JSON object")
        }
        return OpenedIntegrityToken(payload: payload)
    }
}

extension [PlayResponseKeys] {
    /// Opens a token with whichever keys it is for.
    func open(_ token: IntegrityToken) throws -> OpenedIntegrityToken {
        let text = [UInt8](token.text.utf8)
        guard let parts = WebToken.parts(of: text, count: 5), let envelope = Envelope(parts: .init(parts.dropFirst())),
            parts[0].isHeader(naming: ["alg": "A256KW", "enc": "A256GCM"])
        else { throw AttestationFault.malformed("it is not a classic token") }
        let header = [UInt8](text.prefix { $0 != UInt8(ascii: ".") })
        for keys in self {
            if let opened = try keys.open(envelope, header: header) { return opened }
        }
        throw AttestationFault.tokenInvalid("it was changed, or is not for the decryption key")
    }
}

extension [UInt8] {
    /// Whether this is a JOSE header with these algorithms, and nothing that would change how the rest is read.
    fileprivate func isHeader(naming algorithms: KeyValuePairs<String, JSONValue>) -> Bool {
        guard let header = try? JSONObject(parsing: self) else { return false }
        return algorithms.allSatisfy { header[$0.key] == $0.value } && header["zip"] == nil && header["crit"] == nil
    }
}

/// JSON that a phone signed. The claims are read from the very bytes that the signature is checked over.
struct SignedClaims {
    let claims: MessageReader
    let bytes: [UInt8]
    let sha256: Bytes32

    init(payload: String, limit: Int = SizeLimits.header, else reason: RefusalReason) throws {
        guard payload.utf8.count <= limit else {
            throw Refusal(reason, "it is \(payload.utf8.count) characters long; the limit is \(limit)")
        }
        guard let bytes = Base64URL.decode(payload) else { throw Refusal(reason, "it is not unpadded base64url") }
        do throws(JSONError) {
            claims = MessageReader(try JSONObject(parsing: bytes), else: reason)
        } catch {
            throw Refusal(reason, error.description)
        }
        self.bytes = bytes
        sha256 = try Bytes32(sha256Of: bytes)
    }

    func requireVersion(_ expected: Int64, else reason: RefusalReason) throws(Refusal) {
        let version = try claims.integer("version")
        guard version == expected else { throw Refusal(reason, "it is \(version), not \(expected)") }
    }

    func requirePurpose(_ expected: String, else reason: RefusalReason) throws(Refusal) {
        let purpose = try claims.string("purpose")
        guard purpose.hasSameBytes(as: expected) else {
            throw Refusal(reason, "it is \(purpose.quoted), not \(expected.quoted)")
        }
    }

    func requireInstallation(_ expected: InstallationID, else reason: RefusalReason) throws(Refusal) {
        let named: InstallationID = try claims.id("installation_id")
        guard named == expected else { throw Refusal(reason, "it names \(named), and the session \(expected)") }
    }
}

extension KeyCoordinates {
    func requireSignature(_ signature: String, over sha256: Bytes32, else reason: RefusalReason) throws {
        guard signature.utf8.count <= SizeLimits.signature, let der = Base64URL.decode(signature) else {
            throw Refusal(reason, "it is not unpadded base64url of at most 72 bytes")
        }
        guard try isValidSignature(der, forDigest: sha256) else { throw Refusal(reason) }
    }
}

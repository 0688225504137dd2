import NecessaryCore

/// Makes tokens that only the keyring's holders can make: `version ‖ key ID ‖ fields ‖ HMAC of all that`, in
/// base64url. The fields are not hidden.
///
/// A phone signs a key challenge unread. The first byte is never the start of JSON, so no challenge can pass for a
/// request proof.
package struct TokenSealer: Sendable {
    package enum Opened {
        case fields(FieldReader)
        /// The token names a key that was retired, or has not been added here. It may or may not be genuine.
        case unknownKey(ServerKeyID)
        case notOurs
    }

    private static let version: UInt8 = 1
    private static let headerLength: Int = 5
    private static let tagLength: Int = 32
    /// The limit on a token's text, which is checked before anything is decoded. It is several times the longest token.
    private static let longestText: Int = 1024

    private let keys: PurposeKeys

    package init(_ keyring: Keyring, purpose: String) throws {
        keys = try PurposeKeys(keyring, purpose: purpose)
    }

    /// Makes a token of the fields. A `context` is not in the token, which opens only with the same one.
    package func seal(_ fields: FieldWriter, context: Bytes32? = nil) throws -> String {
        let message = [Self.version] + keys.currentID.number.bigEndianBytes + fields.bytes
        let tag = try keys.current.authenticate(message + (context?.bytes ?? []))
        return Base64URL.encode(message + tag.bytes)
    }

    package func open(_ token: String, context: Bytes32? = nil) throws -> Opened {
        guard token.utf8.count <= Self.longestText, let bytes = Base64URL.decode(token),
            bytes.count >= Self.headerLength + Self.tagLength, bytes[0] == Self.version,
            let tag = Bytes32(bytes.suffix(Self.tagLength))
        else { return .notOurs }
        let id = ServerKeyID(number: UInt32(bigEndianBytes: bytes[1..<Self.headerLength]))
        guard let key = keys[id] else { return .unknownKey(id) }
        let message = Array(bytes.dropLast(Self.tagLength))
        let expected = try key.authenticate(message + (context?.bytes ?? []))
        guard expected.equalsInConstantTime(tag) else { return .notOurs }
        return .fields(FieldReader(message.dropFirst(Self.headerLength)))
    }
}

internal import CNecessaryCrypto
import NecessaryCore

/// A message under AES-256-GCM, whose key is wrapped with AES-256 by RFC 3394.
package struct Envelope: Sendable {
    private let wrappedKey: [UInt8]
    private let iv: [UInt8]
    private let ciphertext: [UInt8]
    private let tag: [UInt8]

    /// The wrapped key, the IV, the ciphertext and the tag.
    package var parts: [[UInt8]] { [wrappedKey, iv, ciphertext, tag] }

    /// Joins an envelope's parts, or gives `nil` unless each has its size. A shorter tag would be easier to forge.
    package init?(parts: [[UInt8]]) {
        guard parts.count == 4, parts[0].count == 40, parts[1].count == 12, !parts[2].isEmpty, parts[3].count == 16
        else { return nil }
        wrappedKey = parts[0]
        iv = parts[1]
        ciphertext = parts[2]
        tag = parts[3]
    }

    /// Seals a message under a new key. `context` is authenticated, and not encrypted.
    package init(sealing message: [UInt8], context: [UInt8], for recipient: SecretKey) throws {
        let key = try SecureRandomSource().bytes32()
        let iv = Array(try SecureRandomSource().bytes32().bytes.prefix(12))
        var wrappedKey = [UInt8](repeating: 0, count: 40)
        var ciphertext = message
        var tag = [UInt8](repeating: 0, count: 16)
        let isSealed = key.withPointer { key in
            recipient.revealed.withPointer { necessary_aes256_wrap($0, key, &wrappedKey) }
                && necessary_aes256_gcm_seal(key, iv, context, context.count, message, message.count, &ciphertext, &tag)
        }
        guard isSealed else { throw CouldNotCheck(openSSL: "encrypting") }
        self.wrappedKey = wrappedKey
        self.iv = iv
        self.ciphertext = ciphertext
        self.tag = tag
    }

    /// The message, or `nil` if it is for another key or any part was changed.
    package func opened(context: [UInt8], with recipient: SecretKey) throws -> [UInt8]? {
        var key = Bytes32.zero
        let unwrapping = recipient.revealed.withPointer { necessary_aes256_unwrap($0, wrappedKey, &key.words) }
        guard try unwrapping.answer(to: "unwrapping a key") else { return nil }
        var message = ciphertext
        let opening = key.withPointer {
            necessary_aes256_gcm_open($0, iv, context, context.count, ciphertext, ciphertext.count, tag, &message)
        }
        return try opening.answer(to: "decrypting") ? message : nil
    }
}

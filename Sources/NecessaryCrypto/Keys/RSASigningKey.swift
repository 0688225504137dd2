internal import CNecessaryCrypto
import NecessaryCore

/// An RSA private key. It is read anew for each signature, since those are an hour apart.
package struct RSASigningKey: Sendable {
    private let pem: Redacted<String>

    /// Reads a key, or gives `nil` unless `pem` is an unencrypted RSA key that can sign.
    package init?(pem: String) {
        self.pem = Redacted(pem)
        guard (try? signature(for: [0])) != nil else { return nil }
    }

    /// Signs the SHA-256 of `message` with RSASSA-PKCS1-v1_5.
    package func signature(for message: [UInt8]) throws -> [UInt8] {
        var signature = [UInt8](repeating: 0, count: Int(NECESSARY_RSA_LONGEST_SIGNATURE))
        let length = necessary_rsa_sign(pem.value, pem.value.utf8.count, message, message.count, &signature)
        guard length > 0 else { throw CouldNotCheck(openSSL: "signing with RSA") }
        return Array(signature.prefix(length))
    }
}

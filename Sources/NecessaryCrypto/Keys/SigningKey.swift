internal import CNecessaryCrypto
import NecessaryCore

/// A P-256 private key.
package struct SigningKey: Sendable {
    private let scalar: Redacted<Bytes32>
    package let publicKey: DevicePublicKey

    package init() throws {
        try self.init(from: "making a key", necessary_p256_generate)
    }

    package init(pem: String) throws {
        try self.init(from: "reading a P-256 private key") { necessary_p256_read_pem(pem, pem.utf8.count, $0, $1, $2) }
    }

    private init(
        from operation: String,
        _ write: (UnsafeMutableRawPointer?, UnsafeMutableRawPointer?, UnsafeMutableRawPointer?) -> Bool
    ) throws {
        var x = Bytes32.zero
        var y = Bytes32.zero
        scalar = Redacted(try Bytes32(from: operation) { write($0, &x.words, &y.words) })
        publicKey = try DevicePublicKey(KeyCoordinates(x: x, y: y))
    }

    /// Signs the SHA-256 of `message` with ECDSA, and returns the signature in DER.
    package func signature(for message: [UInt8]) throws -> [UInt8] {
        let digest = try Bytes32(sha256Of: message)
        var signature = [UInt8](repeating: 0, count: Int(NECESSARY_P256_LONGEST_SIGNATURE))
        let length = scalar.value.withPointer { scalar in
            digest.withPointer { necessary_p256_sign(scalar, $0, &signature) }
        }
        guard length > 0 else { throw CouldNotCheck(openSSL: "signing") }
        return Array(signature.prefix(length))
    }
}

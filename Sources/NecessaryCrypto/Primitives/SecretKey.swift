internal import CNecessaryCrypto
import NecessaryCore

/// 32 secret bytes that never show in a description.
package struct SecretKey: Sendable {
    private let material: Redacted<Bytes32>

    package init(_ material: Bytes32) {
        self.material = Redacted(material)
    }

    var revealed: Bytes32 { material.value }

    /// The HMAC-SHA256 of `message` under this key.
    package func authenticate(_ message: [UInt8]) throws -> Bytes32 {
        try Bytes32(from: "HMAC") { tag in
            revealed.withPointer { necessary_hmac_sha256($0, message, message.count, tag) }
        }
    }

    /// The key that HKDF-SHA256 derives from this one, with no salt.
    func derived(info: String) throws -> SecretKey {
        let material = try Bytes32(from: "HKDF") { output in
            revealed.withPointer { necessary_hkdf_sha256($0, info, info.utf8.count, output) }
        }
        return SecretKey(material)
    }
}

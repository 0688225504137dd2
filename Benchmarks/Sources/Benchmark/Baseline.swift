import Foundation
import NecessaryTesting

/// The few lines that a team would write to check a request proof, with `JSONDecoder` and the same OpenSSL.
///
/// It keeps its sessions and nonces in a dictionary and a set. It has no switch-off, lock, expiry or observer, and takes
/// JSON and base64 that the library refuses.
final class Baseline {
    private struct Proof: Decodable {
        enum CodingKeys: String, CodingKey {
            case version, method, path, query, nonce, timestamp
            case installation = "installation_id"
            case bodySHA256 = "body_sha256"
            case tokenSHA256 = "access_token_sha256"
        }

        let version: Int
        let installation: String
        let method: String
        let path: String
        let query: String
        let bodySHA256: String
        let tokenSHA256: String
        let nonce: String
        let timestamp: Int64
    }

    private let decoder: JSONDecoder = JSONDecoder()
    private var sessions: [String: (installation: String, key: DevicePublicKey)] = [:]
    private var nonces: Set<String> = []

    init(_ members: [Fleet.Member]) {
        for member in members {
            sessions[member.token] = (member.phone.identity.id.description, member.phone.key.publicKey)
        }
    }

    func accepts(_ request: DeviceRequest, at now: Timestamp) throws -> Bool {
        func header(_ name: String) -> String { request.headers.first { $0.name == name }?.value ?? "" }
        let token = String(header("Authorization").dropFirst("Bearer ".count))
        guard let session = sessions[token], let payload = Data(base64URL: header("X-Access-Proof")),
            let signature = Data(base64URL: header("X-Access-Signature"))
        else { return false }

        let proof = try decoder.decode(Proof.self, from: payload)
        return try proof.version == 2 && proof.installation == session.installation
            && proof.method == request.method && proof.path == request.target && proof.query.isEmpty
            && proof.bodySHA256 == Bytes32(sha256Of: request.body).hex
            && proof.tokenSHA256 == Bytes32(sha256Of: token).hex
            && abs(proof.timestamp - now.unixSeconds) <= 120
            && session.key.isValidSignature(Array(signature), for: Array(payload))
            && nonces.insert(proof.nonce).inserted
    }
}

extension Data {
    fileprivate init?(base64URL text: String) {
        var digits = text.utf8.map { digit in
            switch digit {
            case UInt8(ascii: "-"): UInt8(ascii: "+")
            case UInt8(ascii: "_"): UInt8(ascii: "/")
            default: digit
            }
        }
        while !digits.count.isMultiple(of: 4) { digits.append(UInt8(ascii: "=")) }
        self.init(base64Encoded: Data(digits))
    }
}

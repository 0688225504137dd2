internal import CNecessaryCrypto
import NecessaryCore

/// The default PIN hasher: scrypt at one of OWASP's settings.
///
/// That is N = 2^15, r = 8, p = 3, which takes 32 MiB. It stores `$scrypt$ln=15,r=8,p=3$<salt>$<hash>`, and checks a
/// hash at the cost that the hash names.
public struct ScryptPINHasher: PINHasher {
    package struct Cost: Sendable {
        let logN: UInt32
        let r: UInt32
        let p: UInt32

        package init(logN: UInt32, r: UInt32, p: UInt32) {
            self.logN = logN
            self.r = r
            self.p = p
        }
    }

    /// The bytes that one hash may use. OpenSSL's default is too low for N = 2^15, and a limit stops a damaged hash
    /// from using up the memory.
    private static let mostMemory: UInt64 = 160 << 20

    private let cost: Cost

    /// Creates a hasher at the standard cost.
    public init() {
        self.init(cost: Cost(logN: 15, r: 8, p: 3))
    }

    package init(cost: Cost) {
        self.cost = cost
    }

    public func hash(_ secret: Bytes32) throws -> String {
        let salt = try SecureRandomSource().bytes32()
        let hash = try Self.scrypt(secret.bytes, salt: salt.bytes, cost: cost)
        return "$scrypt$ln=\(cost.logN),r=\(cost.r),p=\(cost.p)$\(salt.base64URL)$\(hash.base64URL)"
    }

    public func matches(_ secret: Bytes32, hash: String) throws -> Bool {
        let parts = hash.split(omittingEmptySubsequences: false) { "$,=".contains($0) }.map(String.init)
        guard parts.count == 10, [parts[0], parts[1], parts[2], parts[4], parts[6]] == ["", "scrypt", "ln", "r", "p"],
            let logN = UInt32(parts[3]), let r = UInt32(parts[5]), let p = UInt32(parts[7]),
            (1...20).contains(logN), (1...32).contains(r), (1...16).contains(p),
            let salt = Bytes32(base64URL: parts[8]), let expected = Bytes32(base64URL: parts[9])
        else { throw CouldNotCheck(.cryptographyFailed, "the stored PIN hash is not a scrypt hash") }
        return try Self.scrypt(secret.bytes, salt: salt.bytes, cost: Cost(logN: logN, r: r, p: p))
            .equalsInConstantTime(expected)
    }

    static func scrypt(_ secret: [UInt8], salt: [UInt8], cost: Cost) throws -> Bytes32 {
        try Bytes32(from: "scrypt") {
            necessary_scrypt(secret, secret.count, salt, salt.count, 1 << cost.logN, cost.r, cost.p, mostMemory, $0)
        }
    }
}

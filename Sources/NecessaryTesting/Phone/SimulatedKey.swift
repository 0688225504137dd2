/// A fresh P-256 key pair, such as a phone makes.
public struct SimulatedKey: Sendable {
    private let key: SigningKey

    public init() throws {
        key = try SigningKey()
    }

    public var publicKey: DevicePublicKey { key.publicKey }

    /// Base64url of the DER signature over `bytes`.
    public func signature(for bytes: [UInt8]) throws -> String {
        Base64URL.encode(try key.signature(for: bytes))
    }
}

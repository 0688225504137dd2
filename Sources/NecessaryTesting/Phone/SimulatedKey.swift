/// A fresh P-256 key pair, such as a phone makes.
public struct SimulatedKey: Sendable {
    private let key: SigningKey

    /// Makes a new key pair.
    public init() throws {
        key = try SigningKey()
    }

    /// The public half, which a phone registers.
    public var publicKey: DevicePublicKey { key.publicKey }

    /// Signs `bytes`, and returns the DER signature as base64url.
    public func signature(for bytes: [UInt8]) throws -> String {
        Base64URL.encode(try key.signature(for: bytes))
    }
}

import NecessaryCore

/// A P-256 public key whose point is known to be on the curve.
///
/// ```swift
/// import NecessaryCore
/// import NecessaryCrypto
///
/// func isSigned(_ message: [UInt8], with signature: [UInt8], by jwk: JSONObject) throws -> Bool {
///     try DevicePublicKey(jwk: jwk).isValidSignature(signature, for: message)
/// }
/// ```
public struct DevicePublicKey: Hashable, Sendable {
    /// Why something is not a P-256 public key.
    public struct Fault: Error, Equatable, CustomStringConvertible {
        package enum Kind: Sendable {
            case notP256
            case coordinateForm
            case offCurve
        }

        package let kind: Kind
        public let description: String
    }

    /// The key's point, in the form that a store keeps.
    public let coordinates: KeyCoordinates
    /// The key's thumbprint by RFC 7638, which is the SHA-256 of its canonical JWK.
    public let thumbprint: KeyThumbprint

    /// Creates the key that has these coordinates.
    ///
    /// - Throws: ``Fault`` if the point is not on the curve.
    public init(_ coordinates: KeyCoordinates) throws {
        guard try coordinates.isOnCurve() else {
            throw Fault(kind: .offCurve, description: "the point is not on the curve")
        }
        self.coordinates = coordinates
        // RFC 7638 hashes the required members in order, with no white space.
        let canonical =
            #"{"crv":"P-256","kty":"EC","x":"\#(coordinates.x.base64URL)","y":"\#(coordinates.y.base64URL)"}"#
        thumbprint = KeyThumbprint(digest: try Bytes32(sha256Of: canonical))
    }

    /// Reads a JSON Web Key. `alg` may be left out, and unknown members are ignored.
    ///
    /// - Throws: ``Fault`` unless it is an ES256 key with two 32-byte coordinates on the curve.
    public init(jwk: JSONObject) throws {
        let algorithm = jwk["alg"] ?? "ES256"
        guard jwk["kty"] == "EC", jwk["crv"] == "P-256", algorithm == "ES256" else {
            throw Fault(kind: .notP256, description: "kty, crv and alg must be EC, P-256 and ES256")
        }
        try self.init(KeyCoordinates(x: Self.coordinate("x", of: jwk), y: Self.coordinate("y", of: jwk)))
    }

    /// The key as a JSON Web Key, with `kty`, `crv`, `alg`, `x` and `y`.
    public var jwk: JSONObject {
        [
            "kty": "EC", "crv": "P-256", "alg": "ES256",
            "x": .string(coordinates.x.base64URL), "y": .string(coordinates.y.base64URL),
        ]
    }

    /// Whether `signature` is this key's ECDSA signature, in strict DER, over the SHA-256 of `message`.
    ///
    /// A high and a low `s` are both good, so never identify a message by its signature.
    public func isValidSignature(_ signature: [UInt8], for message: [UInt8]) throws -> Bool {
        try coordinates.isValidSignature(signature, forDigest: Bytes32(sha256Of: message))
    }

    private static func coordinate(_ name: String, of jwk: JSONObject) throws -> Bytes32 {
        guard let bytes = jwk[name]?.string.flatMap(Base64URL.decode) else {
            throw Fault(kind: .coordinateForm, description: "\(name) is missing or not base64url")
        }
        guard let coordinate = Bytes32(bytes) else {
            throw Fault(kind: .coordinateForm, description: "\(name) is \(bytes.count) bytes, not 32")
        }
        return coordinate
    }
}

/// What a key says of the app that uses it. Systems before version 27 say nothing.
public struct AppAttestExtensions: Equatable, Sendable {
    /// How the app was signed: 2 is TestFlight, 3 development, 4 the App Store, and 5 enterprise or ad hoc.
    public internal(set) var validationCategory: UInt32?
    /// The version of the app's bundle, or `nil` if the system does not say.
    public internal(set) var bundleVersion: String?

    /// Whether the build is signed for development, or `nil` if the system does not say. Such a build can attest in the
    /// production environment.
    var isSignedForDevelopment: Bool? { validationCategory.map { $0 == 3 } }

    /// Refuses a category that no app has. Apple calls 0 invalid, keeps 7 to 9 for what the system itself makes, and
    /// defines none above 10.
    func requireValidCategory() throws(Refusal) {
        guard let validationCategory, !(1...6).contains(validationCategory), validationCategory != 10 else { return }
        throw AttestationFault.categoryInvalid("it is \(validationCategory)")
    }
}

package struct AuthenticatorData {
    let bytes: [UInt8]
    let counter: UInt32
    /// What follows the counter.
    private var rest: ArraySlice<UInt8>

    package init(_ bytes: [UInt8]) throws(Refusal) {
        guard bytes.count >= 37 else { throw AttestationFault.malformed("the authenticator data is too short") }
        self.bytes = bytes
        counter = UInt32(bigEndianBytes: bytes[33..<37])
        rest = bytes[37...]
    }

    func nonce(with clientDataHash: [UInt8]) throws -> Bytes32 {
        try Bytes32(sha256Of: bytes + clientDataHash)
    }

    func app(among apps: [AppleApp]) throws -> AppleApp {
        guard let app = try apps.first(where: { try Bytes32(sha256Of: $0.description) == Bytes32(bytes[..<32]) }) else {
            throw AttestationFault.appNotRegistered()
        }
        return app
    }

    /// Takes the credential from the front of what is left. Only an attestation has one, though an assertion sets the
    /// same flag.
    package mutating func takeCredential() throws(Refusal) -> (environment: AppleEnvironment, id: Bytes32) {
        let environments: [[UInt8]: AppleEnvironment] = [
            Array("appattestdevelop".utf8): .development, Array("appattest\0\0\0\0\0\0\0".utf8): .production,
        ]
        let head = Array(rest.prefix(50))
        rest = rest.dropFirst(50)
        guard head.count == 50, let environment = environments[Array(head[..<16])], head[16..<18] == [0, 32],
            let id = Bytes32(head[18...]), CBOR(reading: &rest)?.map != nil
        else { throw AttestationFault.malformed("the credential cannot be read") }
        return (environment, id)
    }

    /// Reads any bytes that are left as extensions, since the flag that should announce them is not always set.
    package func extensions() throws(Refusal) -> AppAttestExtensions {
        guard !rest.isEmpty else { return AppAttestExtensions() }
        guard let map = CBOR(whole: rest), map.map != nil else {
            throw AttestationFault.malformed("the extensions cannot be read")
        }
        let category = map["apple_validation_category_01"]
        let littleEndian = category?.bytes.flatMap { $0.count == 4 ? UInt32(bigEndianBytes: $0[...]).byteSwapped : nil }
        let number = littleEndian ?? category?.integer.flatMap { UInt32(exactly: $0) }
        guard category == nil || number != nil else {
            throw AttestationFault.malformed("the validation category cannot be read")
        }
        return AppAttestExtensions(validationCategory: number, bundleVersion: map["apple_bundle_version_01"]?.text)
    }
}

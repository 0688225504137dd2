internal import CNecessaryCrypto
import NecessaryCore

/// OpenSSL's cryptographic generator.
public struct SecureRandomSource: RandomSource {
    /// Creates a source that draws from OpenSSL at each call.
    public init() {}

    public func bytes32() throws -> Bytes32 {
        try Bytes32(from: "making random bytes") { necessary_random($0) }
    }
}

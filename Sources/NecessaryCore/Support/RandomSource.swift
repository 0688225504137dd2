/// Where nonces, IDs and keys come from. Outside tests, it must be a cryptographic generator.
public protocol RandomSource: Sendable {
    /// Makes 32 new random bytes, or throws if the generator cannot run.
    func bytes32() throws -> Bytes32
}

extension RandomSource {
    /// A code of up to 12 digits for a person to type, which may begin with zeros.
    package func digits(_ count: Int) throws -> String {
        let bound = (0..<count).reduce(UInt64(1)) { power, _ in power * 10 }
        return String(String(bound + UInt64(bigEndianBytes: try bytes32().bytes[..<8]) % bound).dropFirst())
    }
}

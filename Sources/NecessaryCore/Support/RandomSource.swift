/// Where nonces, IDs and keys come from. Outside tests, it must be a cryptographic generator.
public protocol RandomSource: Sendable {
    func bytes32() throws -> Bytes32
}

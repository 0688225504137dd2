/// A PIN hasher for tests alone. It is scrypt at its lowest cost, which protects nothing.
public struct InsecureFastPINHasher: PINHasher {
    private let scrypt: ScryptPINHasher = ScryptPINHasher(cost: ScryptPINHasher.Cost(logN: 1, r: 1, p: 1))

    /// Makes the hasher.
    public init() {}

    public func hash(_ secret: Bytes32) throws -> String {
        try scrypt.hash(secret)
    }

    public func matches(_ secret: Bytes32, hash: String) throws -> Bool {
        try scrypt.matches(secret, hash: hash)
    }
}

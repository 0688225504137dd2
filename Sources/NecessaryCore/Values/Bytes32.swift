/// Exactly 32 bytes: a SHA-256 digest, a nonce or a P-256 coordinate. `==` is not constant-time.
public struct Bytes32: Hashable, Sendable {
    /// The bytes as four words. It is not a `SIMD4`, because Swift 6.3 writes past the frame of an async function that
    /// holds so wide a vector.
    package struct Words: BitwiseCopyable, Hashable, Sendable {
        private var first: UInt64 = 0
        private var second: UInt64 = 0
        private var third: UInt64 = 0
        private var fourth: UInt64 = 0
    }

    package static let zero: Bytes32 = Bytes32()

    /// The bytes in memory order, held inline.
    package var words: Words = Words()

    private init() {}

    /// Copies the bytes, or gives `nil` unless there are 32.
    public init?(_ bytes: some Collection<UInt8>) {
        guard bytes.count == 32 else { return nil }
        withUnsafeMutableBytes(of: &words) { $0.copyBytes(from: bytes) }
    }

    /// Reads 64 lower-case hexadecimal digits, or gives `nil` for any other text.
    public init?(hex: String) {
        var hex = hex
        guard let value = hex.withUTF8(Self.init(hexDigits:)) else { return nil }
        self = value
    }

    /// Reads the 43 characters of base64url that spell 32 bytes, or gives `nil` for any other text.
    public init?(base64URL: String) {
        self.init(base64URLDigits: ArraySlice(base64URL.utf8))
    }

    package init?(hexDigits digits: ArraySlice<UInt8>) {
        guard let value = digits.withUnsafeBufferPointer(Self.init(hexDigits:)) else { return nil }
        self = value
    }

    package init?(base64URLDigits digits: ArraySlice<UInt8>) {
        guard digits.count == 43, let bytes = digits.withUnsafeBufferPointer(Base64URL.decode) else { return nil }
        self.init(bytes)
    }

    private init?(hexDigits digits: UnsafeBufferPointer<UInt8>) {
        guard withUnsafeMutableBytes(of: &words, { Hex.decode(digits, into: $0) }) else { return nil }
    }

    /// The 32 bytes as an array.
    public var bytes: [UInt8] { withUnsafeBytes(of: words) { Array($0) } }
    /// The bytes as 64 lower-case hexadecimal digits.
    public var hex: String { Hex.encode(bytes) }
    /// The bytes as 43 characters of base64url, without padding.
    public var base64URL: String { Base64URL.encode(bytes) }
}

extension Bytes32: CustomStringConvertible {
    public var description: String { hex }
}

/// Names one key of a keyring. It is no secret, and is written as eight lower-case hexadecimal digits.
public struct ServerKeyID: Hashable, Sendable, LosslessStringConvertible {
    package let number: UInt32

    package init(number: UInt32) {
        self.number = number
    }

    public init?(_ text: String) {
        guard text.utf8.count == 8, let bytes = Hex.decode(text.utf8) else { return nil }
        number = UInt32(bigEndianBytes: bytes[...])
    }

    public var description: String { Hex.encode(number.bigEndianBytes) }
}

/// A P-256 public key as a store keeps it: two big-endian coordinates, leading zeros included.
public struct KeyCoordinates: Hashable, Sendable {
    public let x: Bytes32
    public let y: Bytes32

    public init(x: Bytes32, y: Bytes32) {
        self.x = x
        self.y = y
    }
}

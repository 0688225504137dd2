/// A P-256 public key as a store keeps it: two big-endian coordinates, leading zeros included.
public struct KeyCoordinates: Hashable, Sendable {
    /// The point's x coordinate.
    public let x: Bytes32
    /// The point's y coordinate.
    public let y: Bytes32

    /// Creates a pair of coordinates, without checking that the point is on the curve.
    public init(x: Bytes32, y: Bytes32) {
        self.x = x
        self.y = y
    }
}

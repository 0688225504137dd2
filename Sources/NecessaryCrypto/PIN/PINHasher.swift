import NecessaryCore

/// The slow hash that protects stored PINs. It is given a keyed digest of the account and the PIN, never the PIN, and
/// is called on threads of its own, so it may block.
public protocol PINHasher: Sendable {
    /// Text to store, with a fresh salt and whatever else ``matches(_:hash:)`` needs.
    func hash(_ secret: Bytes32) throws -> String

    /// Throw, rather than return false, for a hash that you cannot read: false counts against the person.
    func matches(_ secret: Bytes32, hash: String) throws -> Bool
}

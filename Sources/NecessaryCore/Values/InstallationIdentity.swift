/// The SHA-256 of a public key's canonical JWK, written in lower-case hex.
public struct KeyThumbprint: Hashable, Sendable, LosslessStringConvertible {
    /// The SHA-256 itself.
    public let digest: Bytes32

    /// Creates a thumbprint from a digest that has been computed already.
    public init(digest: Bytes32) {
        self.digest = digest
    }

    public init?(_ hex: String) {
        guard let digest = Bytes32(hex: hex) else { return nil }
        self.digest = digest
    }

    public var description: String { digest.hex }
}

/// An installation's ID together with its key's thumbprint. An ID can be registered again once it is erased, so only
/// the pair is safe to keep in a session. Its text form is `<id>:<thumbprint>`.
public struct InstallationIdentity: Hashable, Sendable, LosslessStringConvertible {
    /// The ID under which the installation is registered.
    public let id: InstallationID
    /// The thumbprint of the installation's key.
    public let thumbprint: KeyThumbprint

    /// Creates an identity from its two parts.
    public init(id: InstallationID, thumbprint: KeyThumbprint) {
        self.id = id
        self.thumbprint = thumbprint
    }

    /// Reads `<id>:<thumbprint>`, or gives `nil` for any other text.
    public init?(_ text: String) {
        let parts = text.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
        guard parts.count == 2, let id = InstallationID(parts[0]), let thumbprint = KeyThumbprint(parts[1]) else {
            return nil
        }
        self.init(id: id, thumbprint: thumbprint)
    }

    public var description: String { "\(id):\(thumbprint)" }
}

/// The limits, modes and release records that operators have set, which every server reads.
public struct PolicyRecord: Equatable, Sendable {
    /// The record's version: 1 when it is first stored, and one more with every change.
    public var version: Int64
    /// The settings as JSON, which the store does not read.
    public var content: String

    /// Creates one version of the record.
    public init(version: Int64, content: String) {
        self.version = version
        self.content = content
    }
}

/// Keeps the one ``PolicyRecord``.
public protocol PolicyStore: Sendable {
    /// The record, or `nil` if no operator has set anything.
    func policy() async throws -> PolicyRecord?

    /// Stores the record if the held one is at `version`, or if that is 0 and there is none. Returns whether it did.
    func replacePolicy(_ policy: PolicyRecord, ifAtVersion version: Int64) async throws -> Bool
}

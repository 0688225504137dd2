import NecessaryCore

/// The server's secrets: keys that rotate, one of them current, and one key for reinstall hints that never does.
///
/// Rotate in three steps, each deployed everywhere before the next: ``addingKey(random:)``, ``makingCurrent(_:)``,
/// ``retiring(_:)``. Servers one step apart then understand each other.
///
/// ```swift
/// let keyring = try Keyring(secretLine: secret)  // The line that `necessary keygen` printed.
///
/// let nextLine = try keyring.addingKey().secretLine  // The first step of a rotation.
/// ```
public struct Keyring: Sendable, CustomStringConvertible {
    typealias Entry = (id: ServerKeyID, key: SecretKey)

    /// The key that seals new tokens and PINs.
    public let currentKeyID: ServerKeyID
    let entries: [Entry]
    let hintKey: SecretKey

    init(current: ServerKeyID, entries: [Entry], hintKey: SecretKey) throws(ConfigurationError) {
        guard Set(entries.map(\.id)).count == entries.count else {
            throw ConfigurationError("the keyring holds two keys with one ID")
        }
        guard entries.contains(where: { $0.id == current }) else {
            throw ConfigurationError("the keyring holds no key \(current)")
        }
        currentKeyID = current
        self.entries = entries
        self.hintKey = hintKey
    }

    package init(current: ServerKeyID, keys: [(ServerKeyID, Bytes32)], hint: Bytes32) throws(ConfigurationError) {
        try self.init(current: current, entries: keys.map { ($0, SecretKey($1)) }, hintKey: SecretKey(hint))
    }

    /// Makes a new keyring with one key. Keep its ``secretLine``: without it no stored PIN can be checked.
    public static func generate(random: some RandomSource = SecureRandomSource()) throws -> Keyring {
        let entry = try newEntry(random: random)
        return try Keyring(current: entry.id, entries: [entry], hintKey: SecretKey(random.bytes32()))
    }

    /// The IDs of the keys that rotate, the oldest first.
    public var keyIDs: [ServerKeyID] { entries.map(\.id) }

    /// This keyring with one more key, the last of ``keyIDs``, which is understood but not yet used.
    public func addingKey(random: some RandomSource = SecureRandomSource()) throws -> Keyring {
        try Keyring(current: currentKeyID, entries: entries + [Self.newEntry(random: random)], hintKey: hintKey)
    }

    /// This keyring with the key `id` as the one that seals new tokens and PINs.
    ///
    /// - Throws: `ConfigurationError` if it holds no such key.
    public func makingCurrent(_ id: ServerKeyID) throws(ConfigurationError) -> Keyring {
        try Keyring(current: id, entries: entries, hintKey: hintKey)
    }

    /// This keyring without a key. PINs that are still stored under it must then be set again.
    ///
    /// - Throws: `ConfigurationError` if it holds no such key, or if that is the current one.
    public func retiring(_ id: ServerKeyID) throws(ConfigurationError) -> Keyring {
        guard keyIDs.contains(id) else { throw ConfigurationError("the keyring holds no key \(id)") }
        guard id != currentKeyID else {
            throw ConfigurationError("key \(id) is current: make another key current before retiring it")
        }
        return try Keyring(current: currentKeyID, entries: entries.filter { $0.id != id }, hintKey: hintKey)
    }

    /// The keys' IDs, with the current one marked. It shows no secret.
    public var description: String {
        "keyring of " + keyIDs.map { $0 == currentKeyID ? "\($0) (current)" : "\($0)" }.joined(separator: ", ")
    }

    private static func newEntry(random: some RandomSource) throws -> Entry {
        let id = ServerKeyID(number: UInt32(bigEndianBytes: try random.bytes32().bytes[..<4]))
        return (id, SecretKey(try random.bytes32()))
    }
}

import NecessaryCore

/// What each key of a keyring derives for one purpose, so that nothing made for one purpose serves another.
package struct PurposeKeys: Sendable {
    package let currentID: ServerKeyID
    package let current: SecretKey
    private let byID: [ServerKeyID: SecretKey]

    package init(_ keyring: Keyring, purpose: String) throws {
        let derived = try keyring.entries.map { ($0.id, try $0.key.derived(purpose: purpose)) }
        byID = Dictionary(derived) { first, _ in first }
        currentID = keyring.currentKeyID
        guard let current = byID[currentID] else { throw ConfigurationError("the keyring lacks its current key") }
        self.current = current
    }

    package subscript(id: ServerKeyID) -> SecretKey? { byID[id] }
}

extension Keyring {
    /// A key for values that must stay comparable through every rotation.
    package func lastingKey(purpose: String) throws -> SecretKey {
        try hintKey.derived(purpose: purpose)
    }
}

extension SecretKey {
    fileprivate func derived(purpose: String) throws -> SecretKey {
        try derived(info: "necessary/v1/\(purpose)")
    }
}

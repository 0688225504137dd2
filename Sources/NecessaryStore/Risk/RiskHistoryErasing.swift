import NecessaryCore

/// A store of risk history and decisions from which an installation can be erased. Without this, erasing one ends all
/// trust in its key, and its history stays until it expires.
public protocol RiskHistoryErasing: Sendable {
    /// Removes all that names an installation. What its accounts did stays theirs. It may go in steps, if calling it
    /// again finishes what was cut short.
    ///
    /// - Its events that have no account go. The others lose their installation, phone and address.
    /// - Its subject goes, and those of its phone and addresses that nothing else names, unless they are marked.
    /// - Its links lose their phone and name `placeholder` in its place. Each keeps its place among its account's.
    /// - Its decisions lose their installation. Those that are waiting or released lose their request digest too.
    ///
    /// - Parameters:
    ///   - installation: The key that is erased. Its links have been ended.
    ///   - phone: Its reinstall hint, if that is still known.
    ///   - placeholder: A thumbprint that no key has.
    func eraseRiskHistory(of installation: KeyThumbprint, onPhone phone: Bytes32?, leaving placeholder: KeyThumbprint)
        async throws
}

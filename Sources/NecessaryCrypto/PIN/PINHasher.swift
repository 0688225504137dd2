import NecessaryCore

/// The slow hash that protects stored PINs. It is given a keyed digest of the account and the PIN, never the PIN, and
/// is called on threads of its own, so it may block. A verifier also has it hash zeros as it starts.
public protocol PINHasher: Sendable {
    /// Hashes a secret into text to store, with a fresh salt and whatever else ``matches(_:hash:)`` needs.
    func hash(_ secret: Bytes32) throws -> String

    /// Whether `hash` was made from this secret.
    ///
    /// Throw, rather than return false, for a hash that you cannot read: false counts against the person.
    func matches(_ secret: Bytes32, hash: String) throws -> Bool
}

extension PINHasher {
    /// Tries the hasher once, so that one which cannot work stops the start, and not the first customer who sets a PIN.
    package func requireWorking() throws(ConfigurationError) {
        do {
            // If scrypt works at one cost it works at any, and its full cost would slow every start.
            let cheap = ScryptPINHasher(cost: ScryptPINHasher.Cost(logN: 1, r: 1, p: 1))
            _ = try self is ScryptPINHasher ? cheap.hash(.zero) : hash(.zero)
        } catch {
            let cause = (error as? CouldNotCheck)?.detail ?? "it threw \(type(of: error))"
            throw ConfigurationError(
                "no PIN can be hashed: \(cause). In FIPS mode OpenSSL has no scrypt, so set pin.hasher to one that works there"
            )
        }
    }
}

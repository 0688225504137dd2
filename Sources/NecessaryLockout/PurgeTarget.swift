/// Something to destroy when the app locks.
public struct PurgeTarget: Sendable {
    /// A kind of secret. The kinds are purged in the order of their cases.
    ///
    /// Encrypted data is not among them: it is useless without its keys, and it may be the owner's only copy.
    @nonexhaustive public enum Kind: String, Sendable, CaseIterable {
        /// Keys that the running app holds in memory.
        case keysInMemory = "keys_in_memory"
        /// Tokens of the app's sessions.
        case tokens
        /// Secrets that outlast the process, such as keys in the Keychain.
        case storedSecrets = "stored_secrets"
        /// Caches that hold sensitive data.
        case caches
        /// Decrypted copies of files.
        case decryptedFiles = "decrypted_files"
    }

    let kind: Kind
    let purge: @Sendable () async throws -> Void

    /// Creates a target that `purge` destroys.
    ///
    /// If `purge` throws, it is tried twice more. It also runs at every start of a locked app, so it must succeed when
    /// there is nothing left.
    public init(_ kind: Kind, purge: @escaping @Sendable () async throws -> Void) {
        self.kind = kind
        self.purge = purge
    }
}

extension [PurgeTarget] {
    /// Tries each up to three times, a second apart. One that fails holds back no other. Returns those that are left.
    func purge(waitingWith wait: @Sendable (Int) async throws -> Void) async -> [PurgeTarget] {
        var left = PurgeTarget.Kind.allCases.flatMap { kind in filter { $0.kind == kind } }
        for attempt in 1...3 where !left.isEmpty {
            if attempt > 1 { try? await wait(1) }
            var failed: [PurgeTarget] = []
            for target in left {
                do { try await target.purge() } catch { failed.append(target) }
            }
            left = failed
        }
        return left
    }
}

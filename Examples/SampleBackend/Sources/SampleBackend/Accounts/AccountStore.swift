import Foundation
import NecessaryProtocol

struct StoredSession: Sendable {
    let account: AccountID
    /// The phone that the session is bound to, or `nil` for a browser's session.
    let installation: InstallationIdentity?
    let expiresAt: Timestamp
}

/// Where the demo's accounts and sessions are kept. A session is found by the SHA-256 of its token.
protocol AccountStore: Sendable {
    func passwordHash(of account: AccountID) async throws -> String?
    /// Opens an account. Returns false, and changes nothing, if it exists.
    func create(_ account: AccountID, passwordHash: String) async throws -> Bool
    func session(_ tokenSHA256: Bytes32) async throws -> StoredSession?
    func insert(_ session: StoredSession, tokenSHA256: Bytes32) async throws
    /// Ends an account's sessions on one phone, or with `nil` all of them.
    func endSessions(of account: AccountID, on phone: InstallationIdentity?) async throws
    func sweepSessions(before time: Timestamp) async throws
}

final class MemoryAccountStore: AccountStore, @unchecked Sendable {
    private let lock: NSLock = NSLock()
    private var passwordHashes: [AccountID: String] = [:]
    private var sessions: [Bytes32: StoredSession] = [:]

    func passwordHash(of account: AccountID) -> String? {
        lock.withLock { passwordHashes[account] }
    }

    func create(_ account: AccountID, passwordHash: String) -> Bool {
        lock.withLock {
            guard passwordHashes[account] == nil else { return false }
            passwordHashes[account] = passwordHash
            return true
        }
    }

    func session(_ tokenSHA256: Bytes32) -> StoredSession? {
        lock.withLock { sessions[tokenSHA256] }
    }

    func insert(_ session: StoredSession, tokenSHA256: Bytes32) {
        lock.withLock { sessions[tokenSHA256] = session }
    }

    func endSessions(of account: AccountID, on phone: InstallationIdentity?) {
        lock.withLock {
            sessions = sessions.filter { _, session in
                let isEnded = session.account == account && (phone == nil || session.installation == phone)
                return !isEnded
            }
        }
    }

    func sweepSessions(before time: Timestamp) {
        lock.withLock { sessions = sessions.filter { $0.value.expiresAt >= time } }
    }
}

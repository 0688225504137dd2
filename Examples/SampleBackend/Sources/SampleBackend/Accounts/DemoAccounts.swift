import Foundation
import NecessaryServer

/// Accounts that anyone can open by signing in. A real backend has its own.
final class DemoAccounts: AccountDirectory {
    private static let sessionSeconds: Int = 600

    private let store: any AccountStore
    private let clock: any WallClock = SystemWallClock()
    private let hashing: OperationQueue = OperationQueue()

    init(store: any AccountStore) {
        self.store = store
        hashing.maxConcurrentOperationCount = 2
    }

    /// The ID of a handle's account. It is a digest, so that a log does not give the handle away.
    static func id(of handle: String) throws -> AccountID {
        AccountID(String(try Bytes32(sha256Of: handle).hex.prefix(32)))
    }

    /// The account of `handle`, which is opened if it is new. `nil` if the password is wrong.
    func account(for handle: String, password: String) async throws -> AccountID? {
        let account = try Self.id(of: handle)
        if try await store.passwordHash(of: account) == nil {
            let hash = try await slowly { try $0.hash(Bytes32(sha256Of: password)) }
            if try await store.create(account, passwordHash: hash) { return account }
        }
        return try await holds(password, for: account) ? account : nil
    }

    /// Opens a session, and returns its token. A browser's session has no installation.
    func openSession(for account: AccountID, on installation: InstallationIdentity?) async throws -> String {
        let token = try SecureRandomSource().bytes32().base64URL
        let session = StoredSession(
            account: account, installation: installation, expiresAt: clock.now.adding(seconds: Self.sessionSeconds))
        try await store.insert(session, tokenSHA256: Bytes32(sha256Of: token))
        return token
    }

    func session(forBearerToken token: String) async throws -> AccountSession? {
        let digest = try Bytes32(sha256Of: token)
        guard let stored = try await store.session(digest) else { return nil }
        guard clock.now < stored.expiresAt else { throw Refusal(.sessionExpired) }
        // The demo never refreshes a token, so its hash can serve as the session's ID.
        return AccountSession(
            account: stored.account, id: AccountSessionID(digest.hex), installation: stored.installation)
    }

    func reauthenticates(_ session: AccountSession, with credentials: Reauthentication) async throws -> Bool {
        guard let password = credentials.password else { return false }
        return try await holds(password, for: session.account)
    }

    /// An account's state for browser-to-app sign-in. The demo verifies nobody, disables nobody, and has one role.
    func state(of account: AccountID) async throws -> HandoffAccountState {
        guard try await store.passwordHash(of: account) != nil else { return .disabled }
        return .active(summary: ["id": .string(account.text), "roles": ["customer"]])
    }

    /// Ends the sessions that an operator's call should end. A real backend would also reset a stolen account's
    /// password, and tell the customer of each call.
    @Sendable func endSessions(after call: TrailEntry) async throws {
        guard let account = call.account else { return }
        switch call.action {
        case .stolenAccount, .eraseAccount:
            try await store.endSessions(of: account, on: nil)
        case .restorePhone, .erasePhone:
            // A lost phone keeps its session while it is off, so that it can be told so. The session ends here, since
            // it must not work again once the phone is back on.
            for phone in call.installations { try await store.endSessions(of: account, on: phone) }
        default:
            break
        }
    }

    /// Removes old sessions until it is cancelled. They stay for an hour, so that an app hears that one has expired.
    func run() async {
        while (try? await Task.sleep(for: .seconds(60))) != nil {
            try? await store.sweepSessions(before: clock.now.adding(seconds: -3600))
        }
    }

    private func holds(_ password: String, for account: AccountID) async throws -> Bool {
        guard let hash = try await store.passwordHash(of: account) else { return false }
        return try await slowly { try $0.matches(Bytes32(sha256Of: password), hash: hash) }
    }

    /// Runs a hash on a queue of its own. scrypt takes a quarter of a second, which must not be spent on a thread that
    /// serves requests.
    private func slowly<Value: Sendable>(
        _ work: @escaping @Sendable (ScryptPINHasher) throws -> Value
    ) async throws -> Value {
        try await withCheckedThrowingContinuation { continuation in
            hashing.addOperation { continuation.resume(with: Result { try work(ScryptPINHasher()) }) }
        }
    }
}

import NecessaryTesting

struct InjectedFault: Error {}

/// Drops every nonce that a store may drop as it inserts one, which is the worst case.
struct ForgetfulNonces: NonceStore {
    let store: InMemoryStore

    func spend(_ nonce: SpentNonce) throws -> Bool {
        _ = sweepNonces(before: nonce.spentAt, limit: .max)
        return try store.spend(nonce)
    }

    func sweepNonces(before time: Timestamp, limit: Int) -> Int { store.sweepNonces(before: time, limit: limit) }
}

/// Hashes nothing, and tells of each comparison first.
struct WatchedHasher: PINHasher {
    let willCompare: @Sendable () throws -> Void

    func hash(_ secret: Bytes32) -> String { secret.hex }

    func matches(_ secret: Bytes32, hash: String) throws -> Bool {
        try willCompare()
        return secret.hex == hash
    }
}

/// What all histories share, since making keys is slow and decides nothing.
struct Cast: Sendable {
    static let account: AccountID = "alice"

    let keys: Keyring
    let accounts: TestAccounts
    let installation: InstallationRecord?
    let token: String
    private(set) var phone: SimulatedPhone

    init() async throws {
        keys = try .generate()
        let server = try TestServer(keys: keys)
        accounts = server.accounts
        phone = try await server.startedPhone()
        // No measurements make the shortest report that keeps to the contract.
        phone.measurements = [:]
        token = try accounts.signIn(Self.account, on: phone.identity)
        installation = try await server.verifier.installation(phone.installationID)?.record
    }
}

import NecessaryPostgres
import NecessarySQLite
import NecessaryServer

/// The library's records and the demo's, in the place that `--store` names.
struct Storage {
    let records: any GateStore
    let accounts: any AccountStore
    let payouts: any PayoutLedger

    init(_ options: Options, hasKeys: Bool) async throws {
        guard let driver = try Self.driver(for: options) else {
            records = InMemoryStore()
            accounts = MemoryAccountStore()
            payouts = MemoryPayoutLedger()
            return
        }
        guard hasKeys else {
            throw StartError(
                "a durable store needs NECESSARY_KEYS, or a restart would lose every PIN: see 'necessary keygen'")
        }
        records = try await SQLStore(driver)
        accounts = try await SQLAccountStore(driver)
        payouts = SQLPayoutLedger(driver: driver)
    }

    private static func driver(for options: Options) throws -> (any StoreDriver)? {
        let store = options.store
        if store == "memory" { return nil }
        if store.hasPrefix("sqlite:") { return try SQLiteStoreDriver(path: String(store.dropFirst("sqlite:".count))) }
        guard store.hasPrefix("postgres://") || store.hasPrefix("postgresql://") else {
            throw StartError("--store must be memory, sqlite:PATH or postgres://…")
        }
        var settings = PostgresStoreDriver.Settings()
        settings.keepsSessionState = !options.isBehindPooler
        return try PostgresStoreDriver(url: store, settings: settings)
    }
}

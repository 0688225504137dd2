import NecessaryProtocol

/// The library's records and the demo's, in the place that `--store` names.
struct Storage {
    let devices: DeviceStores
    let accounts: any AccountStore

    init(_ store: String) async throws {
        guard store == "memory" else { throw StartError("--store must be memory") }
        devices = DeviceStores(InMemoryStore())
        accounts = MemoryAccountStore()
    }
}

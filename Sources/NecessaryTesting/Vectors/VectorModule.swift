/// What an optional module adds to a sequence.
protocol VectorModule: Sendable {
    func accounts(on server: VectorServer) throws -> any AccountDirectory
    /// Carries out a step's action. Returns false for an action that is not the module's.
    func act(_ step: JSONValue, on server: VectorServer) async throws -> Bool
    /// Answers a step's request. Returns `nil` for a request that is not the module's.
    func answer(_ request: DeviceRequest, in step: JSONValue, on server: VectorServer, verifier: DeviceVerifier)
        async throws -> DeviceAnswer?
}

extension VectorModule {
    func accounts(on server: VectorServer) -> any AccountDirectory { server.host }
    func act(_ step: JSONValue, on server: VectorServer) -> Bool { false }
}

/// The parts of a sequence's server, as they stand at one step.
struct VectorServer {
    let keys: Keyring
    let settings: JSONValue
    let host: VectorHost
    let clock: ManualClock
    let observer: CheckObserver
    let installations: any InstallationStore
    /// The stores in which a module may keep its records: the host's own, and then one in memory.
    let stores: [any AccountErasing]

    func store<Store>() throws -> Store {
        guard let store = stores.lazy.compactMap({ $0 as? Store }).first else { throw VectorError("no store fits") }
        return store
    }

    func limit(_ name: String) throws -> RateLimit {
        try settings["limits"]?.optional(name, RateLimit.init(vector:)) ?? RateLimit(1, perSeconds: 1, mode: .off)
    }
}

extension StorePromise {
    /// None for a store that keeps no such records.
    static func handoff(_ store: any Sendable) -> [StorePromise] { [] }
}

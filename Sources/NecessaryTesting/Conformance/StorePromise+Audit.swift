extension StorePromise {
    /// None for a store that keeps no such records.
    static func audit(_ store: any Sendable) -> [StorePromise] { [] }
}

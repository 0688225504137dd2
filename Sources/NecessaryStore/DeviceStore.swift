/// Everything that a verifier keeps.
///
/// Each method of these protocols is one atomic step, among all the processes that share the store, and decides
/// nothing else. None compares an expiry with a clock of its own. One that cannot tell whether its write happened
/// must throw, and must not write again.
public typealias DeviceStore = CounterStore & InstallationStore & NonceStore & PINStore & ScanStore & StandingStore

/// A store for each kind of record, for hosts that keep them in different places.
///
/// ```swift
/// func stores(in database: some DeviceStore, countingIn cache: some CounterStore) -> DeviceStores {
///     var stores = DeviceStores(database)
///     stores.counters = cache
///     return stores
/// }
/// ```
public struct DeviceStores: Sendable {
    /// Where installations, their links and their switch-offs are kept.
    public var installations: any InstallationStore
    /// Where spent nonces are kept. It must be as durable as ``installations``: a forgotten nonce is a request that can
    /// be replayed.
    public var nonces: any NonceStore
    /// Where scan challenges and reports are kept.
    public var scans: any ScanStore
    /// Where each installation's standing with the scan policy is kept.
    public var standings: any StandingStore
    /// Where accounts' PINs are kept.
    public var pins: any PINStore
    /// Where the counts behind rate limits are kept.
    public var counters: any CounterStore
    /// The stores of other modules, which the erasure of an account reaches too.
    public var others: [any AccountErasing]

    /// Keeps everything in `store`, until you replace a part.
    public init(_ store: some DeviceStore) {
        installations = store
        nonces = store
        scans = store
        standings = store
        pins = store
        counters = store
        others = [store as? any AccountErasing].compactMap { $0 }
    }
}

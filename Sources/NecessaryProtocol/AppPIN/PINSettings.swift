#if canImport(Darwin)
    import Darwin
#elseif canImport(Musl)
    import Musl
#else
    import Glibc
#endif

/// The app PIN's rules, and the threads that hash it.
public struct PINSettings: Sendable {
    /// The length of a new PIN, from 4 to 12, and 6 by default. PINs that were set at another length keep working.
    public var digits: Int = 6
    /// How many wrong PINs in a row lock the PIN until a new one is set: from 1 to 100, and 5 by default.
    public var triesBeforeLock: Int = 5
    /// How many checks of one PIN may run at once, 1 by default. Each holds a try while it runs.
    public var concurrentChecks: Int = 1

    /// The slow hash under which PINs are stored, scrypt by default. A verifier tries it once when it is made.
    public var hasher: any PINHasher = ScryptPINHasher()
    /// How many hashes run at once. The default is half the cores, from one to four, so that other requests need not
    /// wait for a core. The default hasher takes 32 MiB on each.
    public var hashThreads: Int = min(max(sysconf(Int32(_SC_NPROCESSORS_ONLN)) / 2, 1), 4)
    /// How many hashes may be running or waiting, 48 by default. Any more are answered with 503 at once.
    public var hashQueueLength: Int = 48
    /// How long a check may take from claiming its try to settling, 60 seconds by default.
    ///
    /// After that the try is free again, which is how a crash is survived. It must allow a second for each hash that
    /// can be ahead on a thread.
    public var leaseSeconds: Int = 60

    /// Creates the default settings.
    public init() {}

    func validate() throws(ConfigurationError) {
        try requireSetting("pin.digits", digits, in: 4...12)
        try requireSetting("pin.triesBeforeLock", triesBeforeLock, in: 1...100)
        try requireSetting("pin.concurrentChecks", concurrentChecks, in: 1...triesBeforeLock)
        try requireSetting("pin.hashThreads", hashThreads, in: 1...32)
        try requireSetting("pin.hashQueueLength", hashQueueLength, in: hashThreads...3000)
        try requireSetting("pin.leaseSeconds", leaseSeconds, in: (hashQueueLength / hashThreads + 1)...3600)
    }
}

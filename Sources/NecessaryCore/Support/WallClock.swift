#if canImport(Darwin)
    import Darwin
#elseif canImport(Musl)
    import Musl
#else
    import Glibc
#endif

/// Where every check gets the time.
public protocol WallClock: Sendable {
    /// The current time.
    var now: Timestamp { get }
}

/// The operating system's clock.
public struct SystemWallClock: WallClock {
    /// Creates a clock that reads the system's time at each call.
    public init() {}

    public var now: Timestamp { Timestamp(unixSeconds: Int64(time(nil))) }
}

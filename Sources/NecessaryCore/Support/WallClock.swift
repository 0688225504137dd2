#if canImport(Darwin)
    import Darwin
#elseif canImport(Musl)
    import Musl
#else
    import Glibc
#endif

/// Where every check gets the time.
public protocol WallClock: Sendable {
    var now: Timestamp { get }
}

/// The operating system's clock.
public struct SystemWallClock: WallClock {
    public init() {}

    public var now: Timestamp { Timestamp(unixSeconds: Int64(time(nil))) }
}

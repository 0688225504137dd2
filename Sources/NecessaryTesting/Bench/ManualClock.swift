/// A clock that moves only when it is told to.
public final class ManualClock: WallClock {
    private let time: Locked<Timestamp>

    /// The default is the start of a day, and so of every default rate limit's window.
    public init(_ start: Timestamp = Timestamp(unixSeconds: 1_798_761_600)) {
        time = Locked(start)
    }

    public var now: Timestamp {
        get { time.withLock { $0 } }
        set { time.withLock { $0 = newValue } }
    }

    /// Backwards, if `seconds` is negative.
    public func advance(seconds: Int) {
        time.withLock { $0 = $0.adding(seconds: seconds) }
    }
}

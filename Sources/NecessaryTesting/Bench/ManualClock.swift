/// A clock that moves only when it is told to.
public final class ManualClock: WallClock {
    private let time: Locked<Timestamp>

    /// Makes a clock that stands at `start`. The default is the start of a day, and so of every default rate limit's
    /// window.
    public init(_ start: Timestamp = Timestamp(unixSeconds: 1_798_761_600)) {
        time = Locked(start)
    }

    /// The time at which the clock stands. Set it to move the clock there.
    public var now: Timestamp {
        get { time.withLock { $0 } }
        set { time.withLock { $0 = newValue } }
    }

    /// Moves the clock on by so many seconds, or back if `seconds` is negative.
    public func advance(seconds: Int) {
        time.withLock { $0 = $0.adding(seconds: seconds) }
    }
}

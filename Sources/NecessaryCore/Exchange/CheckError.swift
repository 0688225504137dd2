/// Why a check did not pass: a ``Refusal`` or ``CouldNotCheck``. Send ``answer`` to the phone and log the error
/// itself; both carry the same ``reference``.
public protocol CheckError: Error, CustomStringConvertible {
    var answer: DeviceAnswer { get }
    /// Random text that joins what a customer saw to a line of your log.
    var reference: String { get }
}

/// It starts at a random number, so that servers differ, and spares each refusal a call to the kernel.
private let referenceCounter: Locked<UInt64> = Locked(.random(in: .min ... .max))

/// References are no secret and decide nothing, so they need no injected randomness. The hash hides their order.
func makeReference() -> String {
    let count = referenceCounter.withLock { count in
        count &+= 1
        return count
    }
    return Hex.encode(UInt64(truncatingIfNeeded: count.hashValue).bigEndianBytes)
}

/// Why a check did not pass: a ``Refusal`` or ``CouldNotCheck``.
///
/// Send ``answer`` to the phone and log the error itself. Both carry the same ``reference``.
///
/// ```swift
/// func answer(for error: any CheckError) -> DeviceAnswer {
///     print("Not accepted: \(error)")
///     return error.answer
/// }
/// ```
public protocol CheckError: Error, CustomStringConvertible {
    /// The HTTP answer for the phone. It gives a code and the next step, and never the rule that was broken.
    var answer: DeviceAnswer { get }
    /// Random text that joins what a customer saw to a line of your log.
    var reference: String { get }
}

/// The number from which the last reference was made. Counting spares each refusal a call to the kernel, and the random
/// start makes servers differ.
private let referenceCounter: Locked<UInt64> = Locked(.random(in: .min ... .max))

/// Makes a reference of 16 hexadecimal digits. References are no secret and decide nothing, so they need no injected
/// randomness. The hash hides their order.
func makeReference() -> String {
    let count = referenceCounter.withLock { count in
        count &+= 1
        return count
    }
    return Hex.encode(UInt64(truncatingIfNeeded: count.hashValue).bigEndianBytes)
}

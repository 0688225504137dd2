/// Why a check did not pass: a ``Refusal`` or ``CouldNotCheck``. Send ``answer`` to the phone and log the error
/// itself; both carry the same ``reference``.
public protocol CheckError: Error, CustomStringConvertible {
    var answer: DeviceAnswer { get }
    /// Random text that joins what a customer saw to a line of your log.
    var reference: String { get }
}

/// References are no secret and decide nothing, so they need no injected randomness.
func makeReference() -> String {
    Hex.encode(UInt64.random(in: .min ... .max).bigEndianBytes)
}

/// One field of a probe, which keeps "not measured" apart from "no", "none" and 0.
///
/// Look for what is wrong in ``evidence``, and take only ``value`` as proof that nothing is. Printing a `Measured`
/// shows which case it is, and never the value.
///
/// ```swift
/// let paths = android.rootFiles.foundPaths
/// if paths.evidence?.isEmpty == false { print("Root files were found.") }
/// if paths.value?.isEmpty == true { print("Every path was tried, and none was found.") }
/// ```
public enum Measured<Value: Sendable>: Sendable {
    /// A value from a probe that measured all that it should.
    case whole(Value)
    /// A value from a probe with a gap or a contradiction. What it shows was seen, but an empty list or a 0 clears
    /// nothing.
    case partial(Value)
    /// There is no value, for this reason.
    case notMeasured(MeasurementGap)

    /// The value if it is whole, and otherwise `nil`.
    public var value: Value? {
        if case .whole(let value) = self { value } else { nil }
    }

    /// What the phone saw, whole or partial, or `nil` if it was not measured.
    public var evidence: Value? {
        switch self {
        case .whole(let value), .partial(let value): value
        case .notMeasured: nil
        }
    }

    /// Why there is no evidence at all, or `nil` if there is some.
    public var gap: MeasurementGap? {
        if case .notMeasured(let gap) = self { gap } else { nil }
    }

    /// The same measurement as another type, or `malformed` if it cannot be one.
    func decoded<Other>(by decode: (Value) -> Other?) -> Measured<Other> {
        switch self {
        case .whole(let value): decode(value).map(Measured<Other>.whole) ?? .notMeasured(.malformed)
        case .partial(let value): decode(value).map(Measured<Other>.partial) ?? .notMeasured(.malformed)
        case .notMeasured(let gap): .notMeasured(gap)
        }
    }
}

extension Measured: Equatable where Value: Equatable {
    /// Reads `placeholder` as not measured, for a field in which phones write it when they have nothing to say.
    func reading(_ placeholder: Value, as gap: MeasurementGap) -> Measured {
        evidence == placeholder ? .notMeasured(gap) : self
    }
}

extension Measured: CustomStringConvertible, CustomReflectable {
    public var description: String {
        switch self {
        case .whole: "whole(<redacted>)"
        case .partial: "partial(<redacted>)"
        case .notMeasured(let gap): "notMeasured(\(gap))"
        }
    }

    public var customMirror: Mirror { Mirror(self, children: []) }
}

/// Why a field was not measured.
public struct MeasurementGap: Hashable, Sendable, CustomStringConvertible {
    /// The gap's name, such as `not_enabled`.
    public let description: String

    /// The report has no such probe, or the probe no such field.
    public static let absent: Self = Self(description: "absent")
    /// The probe's status is `error`.
    public static let failed: Self = Self(description: "failed")
    /// This phone or collector cannot measure it.
    public static let unsupported: Self = Self(description: "unsupported")
    /// The app has not switched this personal probe on.
    public static let notEnabled: Self = Self(description: "not_enabled")
    /// The phone tried to read it, and could not.
    public static let unread: Self = Self(description: "unread")
    /// The contract allows any value here, and this one is not of the kind that phones send.
    public static let malformed: Self = Self(description: "malformed")
}

/// One step of the lockout, for a log on the phone. It holds no measurement, and names an error only by its type.
public struct LockoutTrace: Sendable, CustomStringConvertible {
    /// What began the check.
    @nonexhaustive public enum Trigger: String, Sendable {
        case coldStart = "cold_start"
        case foreground
        case periodic
    }

    /// What happened.
    public struct Step: Hashable, Sendable {
        public let rawValue: String

        public static let statusChanged: Self = Self(rawValue: "status_changed")
        public static let foundLocked: Self = Self(rawValue: "found_locked")
        public static let storageUnavailable: Self = Self(rawValue: "storage_unavailable")
        public static let checkPassed: Self = Self(rawValue: "check_passed")
        public static let checkCancelled: Self = Self(rawValue: "check_cancelled")
        public static let detected: Self = Self(rawValue: "detected")
        public static let purged: Self = Self(rawValue: "purged")
        public static let purgeIncomplete: Self = Self(rawValue: "purge_incomplete")
        public static let eventInvalid: Self = Self(rawValue: "event_invalid")
        public static let eventSent: Self = Self(rawValue: "event_sent")
        public static let eventNotSent: Self = Self(rawValue: "event_not_sent")
    }

    public let time: Timestamp
    public let trigger: Trigger
    public let step: Step
    /// For ``Step/detected``: the reason that is reported, and then the secondary ones, which stay on the phone.
    public let reasons: [TamperReason]
    public let detail: String?

    public var description: String {
        var line = "\(time) \(trigger.rawValue) \(step.rawValue)"
        if !reasons.isEmpty { line += " reasons=\(reasons.map(\.rawValue).joined(separator: ","))" }
        return detail.map { "\(line) (\($0))" } ?? line
    }
}

/// Writes the traces of one check.
struct Tracer: Sendable {
    let trigger: LockoutTrace.Trigger
    let settings: LockoutSettings

    func callAsFunction(_ step: LockoutTrace.Step, _ detail: String? = nil, reasons: [TamperReason] = []) {
        settings.observer?(
            LockoutTrace(time: settings.clock.now, trigger: trigger, step: step, reasons: reasons, detail: detail))
    }

    /// An error's own text may quote a token.
    func callAsFunction(_ step: LockoutTrace.Step, error: any Error, reasons: [TamperReason] = []) {
        self(step, "\(type(of: error))", reasons: reasons)
    }
}

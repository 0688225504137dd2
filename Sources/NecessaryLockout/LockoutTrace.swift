/// One step of the lockout, for a log on the phone. It holds no measurement, and names an error only by its type.
public struct LockoutTrace: Sendable, CustomStringConvertible {
    /// What began the check.
    @nonexhaustive public enum Trigger: String, Sendable {
        /// The first check of ``TamperLockout/run()``.
        case coldStart = "cold_start"
        /// A call of ``TamperLockout/checkOnForeground()``.
        case foreground
        /// A later check of ``TamperLockout/run()``, once the interval has passed.
        case periodic
    }

    /// A kind of step that the lockout traces.
    public struct Step: Hashable, Sendable {
        /// The step's name in a log, such as `check_passed`.
        public let rawValue: String

        /// The status changed. The detail is the new status.
        public static let statusChanged: Self = Self(rawValue: "status_changed")
        /// A start found an earlier lockout in storage. The detail says what showed it.
        public static let foundLocked: Self = Self(rawValue: "found_locked")
        /// Storage could not be read or written, or the phone's ID was needed to read it and was unavailable. The
        /// detail is the error's type.
        public static let storageUnavailable: Self = Self(rawValue: "storage_unavailable")
        /// The detector found nothing.
        public static let checkPassed: Self = Self(rawValue: "check_passed")
        /// The detector was cancelled, which blocks the app until the next check.
        public static let checkCancelled: Self = Self(rawValue: "check_cancelled")
        /// The detector found tampering or failed, so the app locks. After a failure, the detail is the error's type.
        public static let detected: Self = Self(rawValue: "detected")
        /// Every target was purged.
        public static let purged: Self = Self(rawValue: "purged")
        /// Some targets failed all three attempts. The detail lists their kinds.
        public static let purgeIncomplete: Self = Self(rawValue: "purge_incomplete")
        /// The audit event was not sent, because one of its members has the wrong form. The detail names the rule.
        public static let eventInvalid: Self = Self(rawValue: "event_invalid")
        /// The sender delivered the audit event.
        public static let eventSent: Self = Self(rawValue: "event_sent")
        /// The sender threw while it prepared or delivered the audit event. The detail is the error's type.
        public static let eventNotSent: Self = Self(rawValue: "event_not_sent")
    }

    /// When the step happened, by the clock of the settings.
    public let time: Timestamp
    /// What began the check that the step belongs to.
    public let trigger: Trigger
    /// What happened.
    public let step: Step
    /// The reasons of a ``Step/detected`` step, and empty for any other. The first is the one that is reported, and the
    /// rest stay on the phone.
    public let reasons: [TamperReason]
    /// More about the step, if there is any. Each ``Step`` says what its detail holds.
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

    /// Traces an error by its type alone, since its own text may quote a token.
    func callAsFunction(_ step: LockoutTrace.Step, error: any Error, reasons: [TamperReason] = []) {
        self(step, "\(type(of: error))", reasons: reasons)
    }
}

extension RefusalReason {
    /// `PIN-1`: a new PIN is not exactly as many digits as the settings ask for.
    public static let newPINMalformed: Self = Self("PIN-1", .badRequest, "the new PIN is not the set number of digits")
    /// `PIN-2`: a PIN was entered for an account that has none.
    public static let pinNotSet: Self = Self("PIN-2", .appPINNotSet, "the account has no PIN")
    /// `PIN-3`: the PIN is locked after too many wrong tries, until a new one is set.
    public static let pinLocked: Self = Self("PIN-3", .appPINLocked, "the PIN is locked")
    /// `PIN-4`: as many checks of this PIN are running as may run at once.
    public static let pinBusy: Self = Self("PIN-4", .pinBusy, "the PIN is being checked for another request")
    /// `PIN-5`: the PIN is wrong, and tries are left.
    public static let pinWrong: Self = Self("PIN-5", .appPINInvalid, "the PIN is wrong")
    /// `PIN-6`: the PIN is wrong, and that was the last try, so it is locked.
    public static let pinWrongAndLocked: Self = Self("PIN-6", .appPINLocked, "the PIN is wrong, and that locked it")
    /// `PIN-7`: the PIN was replaced while it was being checked.
    public static let pinReplacedDuringCheck: Self = Self(
        "PIN-7", .appPINInvalid, "the PIN was replaced while it was being checked")
}

/// The state machine of a PIN's attempts, as pure steps from one record to the next.
///
/// Wrong tries and running checks together never exceed the limit, so no more PINs than that are ever compared.
struct PINAttempts {
    enum Comparison {
        case right
        case wrong
        case didNotRun
    }

    let settings: PINSettings
    let now: Timestamp

    /// Whether the PIN is locked. The counter decides as well as the flag, so that lowering the limit takes effect at
    /// once.
    func isLocked(_ pin: PINRecord) -> Bool {
        pin.isLocked || pin.wrongTries >= settings.triesBeforeLock
    }

    func claiming(_ id: PINClaimID, in pin: PINRecord?) throws(Refusal) -> PINRecord {
        guard var pin else { throw Refusal(.pinNotSet) }
        guard !isLocked(pin) else { throw Refusal(.pinLocked) }
        pin.claims.removeAll { $0.lapsesAt <= now }
        let triesLeft = settings.triesBeforeLock - max(pin.wrongTries, 0)
        guard pin.claims.count < min(settings.concurrentChecks, triesLeft) else {
            throw Refusal(.pinBusy, retryAfterSeconds: 1)
        }
        pin.claims.append(PINClaim(id: id, lapsesAt: now.adding(seconds: settings.leaseSeconds)))
        return pin
    }

    func settling(_ claim: PINClaimID, of compared: PINID, as comparison: Comparison, in pin: PINRecord?) throws
        -> PINRecord
    {
        guard var pin, pin.id == compared else { throw Refusal(.pinReplacedDuringCheck) }
        // A claim that has lapsed may have lost its try to another check, so its verdict must stay unknown.
        guard pin.claims.contains(where: { $0.id == claim && now < $0.lapsesAt }) else {
            throw CouldNotCheck(.pinHashUnavailable, "the check outlasted its lease")
        }
        guard !isLocked(pin) else { throw Refusal(.pinLocked) }
        pin.claims.removeAll { $0.id == claim }
        switch comparison {
        case .right: pin.wrongTries = 0
        case .wrong: pin.wrongTries += 1
        case .didNotRun: break
        }
        pin.isLocked = isLocked(pin)
        return pin
    }
}

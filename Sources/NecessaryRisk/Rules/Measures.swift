// These are what several of the standard rules measure. Sums include the action itself, so that splitting one gains
// nothing.

private let day: Int64 = 86_400

extension ExactEvidence {
    var movesValue: Bool { action == .payout || action == .bonusClaim }
    var isNewcomer: Bool { (account.ageSeconds ?? 0) < 30 * day }
    var isNewcomerTakingValue: Bool { movesValue && isNewcomer }
    package var hasNewPayee: Bool { payeeAgeSeconds.map { $0 < day } ?? false }

    /// The day's payouts to this payee.
    var toPayee: Int64? { action == .payout ? amount.map { paidToPayee.adding(amount: $0) } : nil }

    /// The day's payouts to this payee, or if it is new, to all new ones.
    package var toThisOrNewPayees: Int64? {
        guard hasNewPayee, let toPayee else { return toPayee }
        return max(toPayee, paidToNewPayees.adding(amount: amount))
    }

    /// Whether this is a payout of no unusual size to a known payee, from no untrusted phone.
    var isRoutine: Bool { isPhoneTrusted && !hasNewPayee && timesUsual(toPayee).map { $0 <= 3 } == true }

    /// The day's payouts to new payees, in usual amounts, if the phone may be watched. A screen that is being shared
    /// counts double, since that says more than an app that could share it.
    var timesUsualWhileWatched: Double? {
        let weights: [ScanFinding.Code: Double] = [
            .screenCaptured: 2, .remoteControlApp: 1, .sideloadedService: 1, .hiddenService: 1, .drivenByService: 1,
            .recentlyDriven: 1,
        ]
        let signs = findings.compactMap { weights[$0] } + (isRemoteControlLikely ? [1] : [])
        guard hasNewPayee, let weight = signs.max() else { return nil }
        return timesUsual(toThisOrNewPayees).map { $0 * weight }
    }

    /// The day's payouts that may be getting around a waiting hold, in usual amounts. The usual amount is that of the
    /// hold's own time, since payouts that pass meanwhile would raise it.
    var timesUsualAroundHold: Double? {
        guard let usualAmountAtHold, let toPayee else { return nil }
        return Double(isPhoneInDoubt ? total(in: .day) : toPayee) / Double(max(usualAmountAtHold, 1))
    }

    /// Play Integrity's signals, unless they are too old to describe the phone.
    func playSignals(within seconds: Int64) -> PlaySignals? {
        playSignalsAgeSeconds.flatMap { $0 <= seconds ? playSignals : nil }
    }

    /// The apps that Play saw running in the last hour which could see the screen or drive it.
    var watchingApps: Set<PlaySignals.OtherApp> {
        Set(playSignals(within: 3600)?.otherApps ?? [])
            .intersection([.knownCapturing, .knownControlling, .unknownCapturing, .unknownControlling])
    }

    /// Whether the watching apps suggest remote control. A store's app with only one of the two powers may be a video
    /// call or a password manager.
    private var isRemoteControlLikely: Bool {
        ![[], [.knownCapturing], [.knownControlling]].contains(watchingApps)
    }

    /// The account's different senders. They count once their money could be a tenth of this payout, so that strangers
    /// cannot hold it with pennies.
    var sendersOfPayout: Int {
        let received = account.sum(of: .incomingPayment, in: .recently)
        let isTrifle = received > 0 && received < (amount ?? 0) / 10
        return isTrifle ? 0 : account.distinct(.senders, in: .recently)
    }

    /// The sum of the account's actions of this kind, this one included.
    func total(in span: RiskActivity.Span) -> Int64 { account.sum(of: action, in: span).adding(amount: amount) }

    package func timesUsual(_ sum: Int64?) -> Double? {
        guard let sum, let usualAmount else { return nil }
        return Double(sum) / Double(max(usualAmount, 1))
    }

    /// The account's events of one kind in the last day, unless this is a routine payout.
    func today(_ kind: RiskEvent.Kind) -> Double? { isRoutine ? nil : Double(account.count(of: kind, in: .day)) }
}

extension RiskActivity {
    /// Weighs a count at an address against its regulars. A carrier's address has many of both, and a farm cannot make
    /// regulars.
    func weighed(_ count: Int) -> Double { Double(count) / Double(2 + distinct(.regulars, in: .recently)) }
}

extension PayeeStanding {
    /// The weight of the payee's frauds. One is forgiven a payee that others have paid in peace.
    var suspicion: Double { weight(of: defrauded - (isVouchedFor ? 1 : 0)) }

    /// Whether two or more others have paid the payee in peace. One payer alone may be an accomplice.
    private var isVouchedFor: Bool { undisputed > 1 }

    /// Weighs frauds: less the more people have paid the payee lately, and a quarter as much for each who has paid it
    /// since.
    func weight(of frauds: Int64) -> Double {
        guard isVouchedFor else { return Double(frauds) }
        let recovery = Double(1 << (2 * min(max(undisputedSinceFraud, 0), 20)) as Int64)
        return Double(frauds) / (1 + Double(undisputedLately)) / recovery
    }
}

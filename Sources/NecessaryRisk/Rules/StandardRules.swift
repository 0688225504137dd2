private let day: Int64 = 86_400

extension RiskRule {
    /// The rules that come with the library, none of them enforced.
    ///
    /// Their limits are only a start: calibrate them on your own customers. `docs/risk.md` says what each measures.
    public static var standard: [RiskRule] { patterns + coolingOff + amounts + signals + play + mishaps }

    /// The rule that blocks an account or a key which an operator has marked.
    package static let fraudMarkName: String = "confirmed_fraud"
    /// The rule that limits what is paid while a hold waits.
    static let waitingHoldName: String = "waiting_hold"

    // The rules on hints and addresses leave settled customers alone, so that copying one's hint harms nobody.
    private static let patterns: [RiskRule] = [
        .lead("phone_farm", above: 5, answer: .hold) {
            $0.exact.isNewcomerTakingValue ? Double(max($0.accountsOnPhone, $0.exact.accountsOnInstallation)) : nil
        }.standard(version: 2),
        .lead("farm_address", above: 5, answer: .secondFactor) {
            $0.exact.isNewcomerTakingValue ? $0.address.weighed($0.address.count(of: .signUp, in: .recently)) : nil
        }.standard(version: 2),
        .lead("phone_batch", above: 3, answer: .secondFactor) {
            $0.exact.isNewcomerTakingValue ? $0.address.weighed(Int($0.phonesInBatch)) : nil
        }.standard(),
        .lead("reinstalls", above: 4, answer: .secondFactor) {
            $0.exact.movesValue && ($0.exact.isNewcomer || !$0.exact.isPhoneTrusted)
                ? Double($0.installationsOnPhone) : nil
        }.standard(),
        .exact("takeover", above: 2, answer: .hold) { evidence in
            guard evidence.action == .payout, !evidence.isPhoneTrusted || !evidence.hasPhone, !evidence.isRoutine else {
                return nil
            }
            let signs = [
                evidence.account.count(of: .passwordReset, in: .day) > 0,
                evidence.account.count(of: .wrongPassword, in: .day) > 1,
                evidence.hasNewPayee,
                (evidence.timesUsual(evidence.toThisOrNewPayees) ?? 0) > 3,
            ]
            return Double(signs.count { $0 })
        }.standard(version: 2),
        .exact("scam", above: 3, answer: .hold) { $0.timesUsualWhileWatched }.standard(
            version: 2, needs: .screenProbes),
        .exact("watched_payout", above: 2, answer: .secondFactor) { $0.timesUsualWhileWatched }
            .policy(version: 2, needs: .screenProbes),
        .exact("mule", above: 4, answer: .hold) {
            $0.action == .payout && $0.isNewcomer ? Double($0.sendersOfPayout) : nil
        }.standard(version: 2),
        .exact("pass_through", above: 100_000, answer: .hold) { evidence in
            guard evidence.action == .payout, evidence.isNewcomer else { return nil }
            return Double(min(evidence.total(in: .day), evidence.account.sum(of: .incomingPayment, in: .day)))
        }.standard(),
        .lead("bonus_abuse", above: 2, answer: .hold) { evidence in
            guard evidence.exact.action == .bonusClaim else { return nil }
            let claims = [evidence.phone, evidence.exact.installation].map { $0.count(of: .bonusClaim, in: .recently) }
            return claims.max().map(Double.init)
        }.standard(version: 2),
        .lead("bonus_address", above: 2, answer: .secondFactor) {
            $0.exact.action == .bonusClaim ? $0.address.weighed($0.address.count(of: .bonusClaim, in: .day)) : nil
        }.standard(version: 2),
        .lead("credential_stuffing", above: 3, answer: .secondFactor) { evidence in
            guard evidence.exact.action == .signIn, evidence.exact.linkAgeSeconds < day else { return nil }
            let onPhone = [evidence.phone, evidence.exact.installation].map { $0.distinct(.accountsGuessed, in: .day) }
            let guessed = evidence.address.distinct(.accountsGuessed, in: .hour)
            let regulars = evidence.address.distinct(.regulars, in: .hour)
            return max(Double(onPhone.max() ?? 0), Double(guessed) / Double(1 + regulars))
        }.standard(version: 2),
        .exact("automation", above: 4, answer: .secondFactor) { $0.hasPhone ? Double($0.installation.evenGaps) : nil }
            .standard(version: 2),
        .exact("shared_account", above: 3, answer: .trustedPhone) { evidence in
            let isShared = evidence.account.distinct(.installations, in: .day) > 1
            return isShared ? Double(evidence.account.distinct(.installations, in: .recently)) : 1
        }.standard(version: 2),
    ]

    private static let coolingOff: [RiskRule] = [
        .exact("new_phone", above: 0, answer: .trustedPhone) { evidence in
            guard evidence.movesValue || evidence.action == .newPayee else { return nil }
            return evidence.isPhoneTrusted ? 0 : 1
        }.policy(),
        .exact("new_payee", above: 10, answer: .secondFactor) {
            $0.hasNewPayee ? $0.timesUsual($0.toThisOrNewPayees) : nil
        }
        .standard(version: 2),
        .exact("payee_delay", above: 1_000_000, answer: .hold) {
            $0.hasNewPayee ? $0.toThisOrNewPayees.map(Double.init) : nil
        }
        .policy(),
        .exact("new_account", above: 100_000, answer: .secondFactor) { evidence in
            guard (evidence.account.ageSeconds ?? 0) < 3 * day, evidence.amount != nil else { return nil }
            return Double(evidence.total(in: .recently))
        }.standard(version: 2),
        .exact("declined_confirmation", above: 0, answer: .confirmOnPhone) {
            $0.hasPhone || $0.action == .signIn ? nil : Double($0.account.count(of: .declinedConfirmation, in: .day))
        }.policy(),
        .exact("hasty_payout", above: 60, answer: .secondFactor) {
            $0.secondsSinceSignUp.map { 3600 / Double(max($0, 1)) }
        }.standard(),
    ]

    // Each rule on one amount has a twin on the day's sum with the same first limit, so that splitting gains nothing.
    private static let amounts: [RiskRule] = [
        .exact("unusual_amount", above: 30, answer: .secondFactor) {
            $0.action == .payout && $0.usualPayouts >= 10 ? $0.timesUsual($0.amount) : nil
        }.standard(),
        .exact("unusual_day", above: 30, answer: .secondFactor) {
            $0.action == .payout ? $0.timesUsual($0.total(in: .day)) : nil
        }
        .standard(),
        .exact("large_amount", above: 1_000_000, answer: .secondFactor) {
            $0.action == .payout ? $0.amount.map(Double.init) : nil
        }.standard(),
        .exact("large_day", above: 1_000_000, answer: .secondFactor) {
            $0.action == .payout ? Double($0.total(in: .day)) : nil
        }.standard(),
    ]

    private static let signals: [RiskRule] = [
        .exact(fraudMarkName, above: 0, answer: .block) { $0.isMarkedAsFraud ? 1 : 0 }.policy(),
        .lead("fraud_lead", above: 0, answer: .hold) { evidence in
            guard evidence.exact.movesValue, evidence.exact.isNewcomer || evidence.followsMarkedKey else { return nil }
            return evidence.isPhoneALead ? 1 : 0
        }.policy(version: 2),
        .lead("payee_fraud", above: 0.5, answer: .secondFactor) { $0.payee.defrauded > 0 ? $0.payee.suspicion : nil }
            .policy(),
        // The first limit of `payee_dispute` is out of reach. Calibration lowers it only if a payee's first fraud has
        // foretold more.
        .lead("payee_dispute", above: 1, answer: .secondFactor) {
            $0.payee.defrauded == 1 ? $0.payee.weight(of: 1) : nil
        }.standard(),
        .exact("rejected_payee", above: 0, answer: .hold) { $0.isPayeeRejected ? 1 : nil }.policy(),
        // Without this rule, another amount or two days' patience would get around a hold that nobody has reviewed.
        .exact(waitingHoldName, above: 3, answer: .hold) { $0.timesUsualAroundHold }.policy(),
        .exact("tampering", above: 0, answer: .hold) { Double($0.findings.count { $0.weight == .strong }) }
            .policy(needs: .scan),
        .exact("unattested", above: 0, answer: .secondFactor) { evidence in
            guard evidence.movesValue, evidence.linkAgeSeconds < 7 * day, let trust = evidence.trust else { return nil }
            return trust == .hardware ? 0 : 1
        }.policy(version: 2, needs: .attestation),
        .exact("busy_account", above: 60, answer: .secondFactor) { Double($0.account.events(in: .day)) }.policy(
            version: 2),
        .exact("apple_risk_metric", above: 20, answer: .secondFactor) { $0.appleRiskMetric.map(Double.init) }
            .standard(needs: .appleRiskMetric),
        .lead("odd_address", above: 1, answer: .secondFactor) {
            $0.exact.hasNewPayee ? Double($0.addressLabels.count) : nil
        }
        .standard(needs: .addressLabels),
        .lead("new_place", above: 1, answer: .secondFactor) { evidence in
            guard !evidence.exact.isRoutine, evidence.isCountryNew || evidence.isNetworkNew else { return nil }
            return evidence.isCountryNew ? 2 : 1
        }.policy(needs: .place),
    ]

    private static let play: [RiskRule] = [
        .exact("play_app_access", above: 2, answer: .secondFactor) {
            $0.hasNewPayee && !$0.watchingApps.isEmpty ? $0.timesUsual($0.toThisOrNewPayees) : nil
        }.policy(needs: .playIntegrity),
        .exact("play_protect", above: 1, answer: .secondFactor) { evidence in
            let harm: [PlaySignals.Protection: Double] = [
                .noIssues: 0, .noData: 1, .possibleRisk: 1, .mediumRisk: 2, .highRisk: 3,
            ]
            guard evidence.movesValue || evidence.action == .newPayee else { return nil }
            // A verdict that is newer than this library is no pass.
            return evidence.playSignals(within: 7 * day)?.playProtect.map { harm[$0] ?? 2 }
        }.policy(needs: .playIntegrity),
        .exact("play_activity", above: 2, answer: .secondFactor) {
            $0.playSignals(within: day)?.activityLevel.map(Double.init)
        }.policy(needs: .playIntegrity),
    ]

    // Whoever has a token, a password or a captured request can cause these events, so their rules spare the owner's
    // routine payouts.
    private static let mishaps: [RiskRule] = [
        .exact("copied_token", above: 0, answer: .secondFactor) { $0.today(.copiedToken) }.policy(version: 2),
        .exact("replays", above: 5, answer: .secondFactor) { $0.today(.replay) }.standard(),
        .exact("refused_scans", above: 5, answer: .secondFactor) { $0.today(.refusedScan) }.standard(),
        .exact("failed_factors", above: 5, answer: .hold) { $0.movesValue ? $0.today(.failedSecondFactor) : nil }
            .standard(),
    ]

    private func standard(version: Int = 1, needs: Needs = []) -> RiskRule {
        var rule = self
        rule.version = version
        rule.needs = needs
        return rule
    }

    private func policy(version: Int = 1, needs: Needs = []) -> RiskRule {
        var rule = standard(version: version, needs: needs)
        rule.isCalibrated = false
        return rule
    }
}

private let day: Int64 = 86_400

extension RiskRule {
    /// Their limits are only a start: calibrate them on your own customers. docs/risk.md says what each measures.
    public static var standard: [RiskRule] {
        (patterns + coolingOff + signals).map { rule in
            var rule = rule
            rule.needs = standardNeeds[rule.name] ?? []
            return rule
        }
    }

    /// The rule that blocks an account or a key which an operator has marked.
    package static let fraudMarkName: String = "confirmed_fraud"

    private static let standardNeeds: [String: Needs] = [
        "scam": .screenProbes, "watched_payout": .screenProbes, "tampering": .scan, "unattested": .attestation,
        "apple_risk_metric": .appleRiskMetric, "odd_address": .addressLabels,
    ]

    // The rules on hints and addresses leave settled customers alone, so that copying one's hint harms nobody.
    private static let patterns: [RiskRule] = [
        .lead("phone_farm", above: 5, answer: .hold) {
            $0.exact.movesValue && $0.exact.isNewcomer ? Double($0.accountsOnPhone) : nil
        },
        .lead("farm_address", above: 5, answer: .secondFactor) {
            $0.exact.movesValue && $0.exact.isNewcomer
                ? $0.address.weighed($0.address.count(of: .signUp, in: .recently), in: .recently) : nil
        },
        .exact("takeover", above: 2, answer: .hold) { evidence in
            guard evidence.action == .payout, !evidence.isPhoneTrusted else { return nil }
            let signs = [
                evidence.account.count(of: .passwordReset, in: .day) > 0,
                evidence.account.count(of: .wrongPassword, in: .day) > 1,
                evidence.hasNewPayee, evidence.timesUsualAmount ?? 0 > 3,
            ]
            return Double(signs.count { $0 })
        },
        .exact("scam", above: 3, answer: .hold) { $0.timesUsualWhileWatched },
        .exact("watched_payout", above: 2, answer: .secondFactor) { $0.timesUsualWhileWatched }.asPolicy,
        .exact("mule", above: 4, answer: .hold) {
            $0.action == .payout && $0.isNewcomer ? Double($0.account.distinct(.senders, in: .recently)) : nil
        },
        .lead("bonus_abuse", above: 2, answer: .hold) {
            $0.exact.action == .bonusClaim ? Double($0.phone.count(of: .bonusClaim, in: .recently)) : nil
        },
        .lead("bonus_address", above: 2, answer: .secondFactor) {
            $0.exact.action == .bonusClaim
                ? $0.address.weighed($0.address.count(of: .bonusClaim, in: .day), in: .day) : nil
        },
        .lead("credential_stuffing", above: 3, answer: .secondFactor) { evidence in
            guard evidence.exact.action == .signIn, evidence.exact.linkAgeSeconds < day else { return nil }
            let onPhone = max(
                evidence.phone.distinct(.accountsGuessed, in: .day),
                evidence.exact.installation.distinct(.accountsGuessed, in: .day))
            return max(
                Double(onPhone),
                evidence.address.weighed(evidence.address.distinct(.accountsGuessed, in: .hour), in: .hour))
        },
        .exact("automation", above: 4, answer: .secondFactor) { Double($0.installation.evenGaps) },
        .exact("shared_account", above: 3, answer: .trustedPhone) {
            $0.account.distinct(.installations, in: .day) > 1
                ? Double($0.account.distinct(.installations, in: .recently)) : 1
        },
    ]

    private static let coolingOff: [RiskRule] = [
        .exact("new_phone", above: 0, answer: .trustedPhone) {
            $0.movesValue || $0.action == .newPayee ? ($0.isPhoneTrusted ? 0 : 1) : nil
        }.asPolicy,
        .exact("new_payee", above: 10, answer: .secondFactor) { $0.hasNewPayee ? $0.timesUsualAmount : nil },
        .exact("new_account", above: 100_000, answer: .secondFactor) {
            $0.account.ageSeconds ?? 0 < 3 * day ? $0.amount.map(Double.init) : nil
        },
        .exact("hasty_payout", above: 60, answer: .secondFactor) {
            $0.secondsSinceSignUp.map { 3600 / Double(max($0, 1)) }
        },
    ]

    private static let signals: [RiskRule] = [
        .exact(fraudMarkName, above: 0, answer: .block) { $0.isMarkedAsFraud ? 1 : 0 }.asPolicy,
        .lead("fraud_lead", above: 0, answer: .hold) {
            $0.exact.movesValue && $0.exact.isNewcomer ? ($0.isPhoneALead ? 1 : 0) : nil
        }.asPolicy,
        .exact("tampering", above: 0, answer: .hold) { Double($0.findings.count { $0.weight == .strong }) }.asPolicy,
        .exact("copied_token", above: 0, answer: .secondFactor) { Double($0.account.count(of: .copiedToken, in: .day)) }
            .asPolicy,
        .exact("unattested", above: 0, answer: .secondFactor) { evidence in
            evidence.movesValue && evidence.linkAgeSeconds < 7 * day
                ? evidence.trust.map { $0 == .hardware ? 0 : 1 } : nil
        }.asPolicy,
        // Counts see only the latest events, so a flood of them could hide a password reset.
        .exact("busy_account", above: 60, answer: .secondFactor) { Double($0.account.events(in: .day)) }.asPolicy,
        .exact("apple_risk_metric", above: 20, answer: .secondFactor) { $0.appleRiskMetric.map(Double.init) },
        .lead("odd_address", above: 1, answer: .secondFactor) {
            $0.exact.hasNewPayee ? Double($0.addressLabels.count) : nil
        },
    ]

    private var asPolicy: RiskRule {
        var rule = self
        rule.isCalibrated = false
        return rule
    }
}

extension ExactEvidence {
    fileprivate var movesValue: Bool { action == .payout || action == .bonusClaim }
    fileprivate var isNewcomer: Bool { account.ageSeconds ?? 0 < 30 * day }
    fileprivate var hasNewPayee: Bool { payeeAgeSeconds.map { $0 < day } ?? false }

    fileprivate var timesUsualAmount: Double? {
        guard let amount, let usualAmount else { return nil }
        return Double(amount) / Double(max(usualAmount, 1))
    }

    /// A screen that is being shared now says more than an app that could share it.
    fileprivate var timesUsualWhileWatched: Double? {
        let weights: [ScanFinding.Code: Double] = [.screenCaptured: 2, .remoteControlApp: 1, .sideloadedService: 1]
        guard hasNewPayee, let weight = findings.compactMap({ weights[$0] }).max() else { return nil }
        return timesUsualAmount.map { $0 * weight }
    }
}

extension RiskActivity {
    /// A count times its share of all events. A carrier's address has many of everything, and so a small share of each.
    fileprivate func weighed(_ count: Int, in span: Span) -> Double {
        Double(count * count) / Double(max(events(in: span), 1))
    }
}

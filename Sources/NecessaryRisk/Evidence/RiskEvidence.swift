/// What is known through keys and accounts alone. Nobody can put anything here without holding this account or this
/// installation's key, apart from wrong passwords and payments to the account.
public struct ExactEvidence: Equatable, Sendable {
    public internal(set) var action: RiskEvent.Kind
    public internal(set) var amount: Int64?
    /// The median of the account's latest payouts before the last day, less known fraud. Without any, it is the default
    /// of the settings, or the last day's median if that is lower. `nil` only in a decision of the first release.
    public internal(set) var usualAmount: Int64?
    /// How many payouts ``usualAmount`` rests on. At 0 it is only that default.
    public internal(set) var usualPayouts: Int64 = 0
    /// For a payout: the sum of the account's others to the same payee in the last day.
    public internal(set) var paidToPayee: Int64 = 0
    /// For a payout: the sum of the account's others in the last day to any payee that it has had for less than a day.
    public internal(set) var paidToNewPayees: Int64 = 0
    /// A reviewer has rejected an action of this account's with this payee.
    public internal(set) var isPayeeRejected: Bool = false
    /// 0 for one that is first named now, and `nil` if the action has no payee.
    public internal(set) var payeeAgeSeconds: Int64?
    /// Only for an account's first payout.
    public internal(set) var secondsSinceSignUp: Int64?

    public internal(set) var account: RiskActivity = RiskActivity()
    public internal(set) var installation: RiskActivity = RiskActivity()
    /// Ever, ended links included, up to 100.
    public internal(set) var installationsOfAccount: Int64 = 0
    /// The same, and those that were erased.
    public internal(set) var accountsOnInstallation: Int64 = 0
    /// How long this account has been on this installation.
    public internal(set) var linkAgeSeconds: Int64 = 0
    /// False for a browser, or anything else that has no installation.
    public internal(set) var hasPhone: Bool = false
    /// False until a trusted phone has approved this one, or the waiting period has passed. True with no installation.
    public internal(set) var isPhoneTrusted: Bool = true
    /// Fraud was confirmed on the account, or on the installation.
    public internal(set) var isMarkedAsFraud: Bool = false

    public internal(set) var findings: [ScanFinding.Code] = []
    public internal(set) var trust: TrustLevel?
    public internal(set) var appleRiskMetric: Int64?
    /// How long ago Apple gave that metric. It grows while the receipt cannot be refreshed.
    public internal(set) var appleRiskMetricAgeSeconds: Int64?
    /// What the phone's latest Play Integrity token said. Read it together with its age.
    public internal(set) var playSignals: PlaySignals?
    /// How long ago that token was asked for.
    public internal(set) var playSignalsAgeSeconds: Int64?
}

/// One snapshot of all that is known. The part beyond ``exact`` is only a lead, since a reinstall hint can be copied and
/// an address is shared.
public struct RiskEvidence: Equatable, Sendable {
    public internal(set) var exact: ExactEvidence
    /// Every installation that sent this reinstall hint.
    public internal(set) var phone: RiskActivity = RiskActivity()
    public internal(set) var accountsOnPhone: Int64 = 0
    public internal(set) var installationsOnPhone: Int64 = 0
    /// Fraud was confirmed on an installation that sent this hint.
    public internal(set) var isPhoneALead: Bool = false
    /// This account was on such an installation before it was on this one, which no trusted phone has approved.
    public internal(set) var followsMarkedKey: Bool = false
    public internal(set) var address: RiskActivity = RiskActivity()
    public internal(set) var addressLabels: [AddressLabel] = []
    /// The installations that registered at this address within an hour of when this one was first seen.
    public internal(set) var phonesInBatch: Int64 = 0
    /// The account has been seen elsewhere for a day or more, and in this country for less.
    public internal(set) var isCountryNew: Bool = false
    /// The same for the network.
    public internal(set) var isNetworkNew: Bool = false
    /// What has become of every customer's payouts to this payee.
    public internal(set) var payee: PayeeStanding = PayeeStanding()
}

extension RiskEvidence {
    private static var numbers: KeyValuePairs<String, WritableKeyPath<Self, Int64>> {
        [
            "installations_of_account": \.exact.installationsOfAccount,
            "accounts_on_installation": \.exact.accountsOnInstallation,
            "link_age": \.exact.linkAgeSeconds, "accounts_on_phone": \.accountsOnPhone,
            "installations_on_phone": \.installationsOnPhone, "usual_payouts": \.exact.usualPayouts,
            "paid_to_payee": \.exact.paidToPayee,
            "paid_to_new_payees": \.exact.paidToNewPayees, "phones_in_batch": \.phonesInBatch,
            "payee_defrauded": \.payee.defrauded, "payee_undisputed": \.payee.undisputed,
            "payee_undisputed_lately": \.payee.undisputedLately, "payee_undisputed_since": \.payee.undisputedSinceFraud,
        ]
    }

    private static var optionalNumbers: KeyValuePairs<String, WritableKeyPath<Self, Int64?>> {
        [
            "amount": \.exact.amount, "usual_amount": \.exact.usualAmount, "payee_age": \.exact.payeeAgeSeconds,
            "since_sign_up": \.exact.secondsSinceSignUp, "apple_risk_metric": \.exact.appleRiskMetric,
            "apple_risk_metric_age": \.exact.appleRiskMetricAgeSeconds, "play_age": \.exact.playSignalsAgeSeconds,
        ]
    }

    private static var flags: KeyValuePairs<String, WritableKeyPath<Self, Bool>> {
        [
            "phone_trusted": \.exact.isPhoneTrusted, "marked": \.exact.isMarkedAsFraud, "phone_lead": \.isPhoneALead,
            "payee_rejected": \.exact.isPayeeRejected, "has_phone": \.exact.hasPhone,
            "follows_marked_key": \.followsMarkedKey, "new_country": \.isCountryNew, "new_network": \.isNetworkNew,
        ]
    }

    private static var activities: KeyValuePairs<String, WritableKeyPath<Self, RiskActivity>> {
        ["account": \.exact.account, "installation": \.exact.installation, "phone": \.phone, "address": \.address]
    }

    package var json: JSONValue {
        var members: [JSONObject.Member] = [
            ("action", .string(exact.action.rawValue)),
            ("findings", .array(exact.findings.map { .string($0.rawValue) })),
            ("labels", .array(addressLabels.map { .string($0.rawValue) })),
            ("trust", exact.trust.map { .string($0.rawValue) } ?? .null),
            ("play", exact.playSignals?.json ?? .null),
        ]
        members += Self.numbers.map { ($0.key, .integer(self[keyPath: $0.value])) }
        members += Self.optionalNumbers.map { ($0.key, self[keyPath: $0.value].map(JSONValue.integer) ?? .null) }
        members += Self.flags.map { ($0.key, .bool(self[keyPath: $0.value])) }
        members += Self.activities.map { ($0.key, self[keyPath: $0.value].json) }
        return .object(JSONObject(uniqueMembers: members))
    }

    init?(json: JSONValue) {
        guard let action = json["action"]?.string else { return nil }
        self.init(exact: ExactEvidence(action: RiskEvent.Kind(rawValue: action)))
        exact.findings = json["findings"]?.array?.compactMap { $0.string.map(ScanFinding.Code.init) } ?? []
        addressLabels = json["labels"]?.array?.compactMap { $0.string.map(AddressLabel.init) } ?? []
        exact.trust = json["trust"]?.string.flatMap(TrustLevel.init)
        exact.playSignals = json["play"].flatMap(PlaySignals.init)
        for (name, path) in Self.numbers { self[keyPath: path] = json[name]?.integer ?? 0 }
        for (name, path) in Self.optionalNumbers { self[keyPath: path] = json[name]?.integer }
        for (name, path) in Self.flags { self[keyPath: path] = json[name] == true }
        for (name, path) in Self.activities { self[keyPath: path] = RiskActivity(json: json[name]) }
        // The first release stored neither.
        guard json["has_phone"] == nil else { return }
        exact.hasPhone = exact.accountsOnInstallation > 0 || exact.installation.ageSeconds != nil
        exact.usualPayouts = Int64(exact.account.count(of: .payout, in: .recently))
    }
}

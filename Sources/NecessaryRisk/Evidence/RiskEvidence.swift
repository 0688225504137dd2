/// What is known of an action through keys and accounts alone.
///
/// Nobody can put anything here without holding this account or this installation's key, apart from wrong passwords and
/// payments to the account.
public struct ExactEvidence: Equatable, Sendable {
    /// The kind of the action that is being decided.
    public internal(set) var action: RiskEvent.Kind
    /// The action's amount in the currency's smallest unit, if it has one.
    public internal(set) var amount: Int64?
    /// The median of the account's latest payouts before the last day, less known fraud.
    ///
    /// Without any, it is ``RiskSettings/defaultUsualAmount``, or the last day's median if that is lower. It is `nil`
    /// only in a decision of the first release.
    public internal(set) var usualAmount: Int64?
    /// How many payouts ``usualAmount`` rests on. At 0, the account has no usual amount of its own.
    public internal(set) var usualPayouts: Int64 = 0
    /// The sum of the account's other payouts to the same payee in the last day. It is 0 unless the action is a payout.
    public internal(set) var paidToPayee: Int64 = 0
    /// The sum of the account's other payouts in the last day to any payee that it has had for less than a day.
    ///
    /// It is 0 unless the action is a payout.
    public internal(set) var paidToNewPayees: Int64 = 0
    /// Whether a reviewer has rejected an action of this account's with this payee.
    public internal(set) var isPayeeRejected: Bool = false
    /// The least ``usualAmount`` at which a hold was placed that still waits, and that has this payee or puts this phone
    /// in doubt. It is `nil` if there is none.
    ///
    /// A hold from a browser or a later phone does not count on an earlier phone that was trusted then.
    public internal(set) var usualAmountAtHold: Int64?
    /// Whether a hold from an untrusted phone still waits, and this phone was not trusted then and is not approved.
    public internal(set) var isPhoneInDoubt: Bool = false
    /// How long the account has had the payee: 0 if this action first names it, and `nil` if the action has no payee.
    public internal(set) var payeeAgeSeconds: Int64?
    /// The time from sign-up to this payout, if it is the account's first and the sign-up is in its history.
    public internal(set) var secondsSinceSignUp: Int64?

    /// What the account has done.
    public internal(set) var account: RiskActivity = RiskActivity()
    /// What has been done on the installation, for any account.
    public internal(set) var installation: RiskActivity = RiskActivity()
    /// How many installations the account has ever had, ended links included, up to 100.
    public internal(set) var installationsOfAccount: Int64 = 0
    /// How many accounts the installation has ever had: up to 100, ended links included, plus any that were erased.
    public internal(set) var accountsOnInstallation: Int64 = 0
    /// How long this account has been on this installation. It is 0 without an active link.
    public internal(set) var linkAgeSeconds: Int64 = 0
    /// Whether the action comes from an installation. It is false for a browser, or anything else that has none.
    public internal(set) var hasPhone: Bool = false
    /// Whether the account trusts the phone. It is true if there is no installation.
    ///
    /// Any phone but the account's first is untrusted until a trusted one has approved it, or the waiting period has
    /// passed.
    public internal(set) var isPhoneTrusted: Bool = true
    /// Whether the account or the installation is marked as fraud.
    public internal(set) var isMarkedAsFraud: Bool = false

    /// The findings of the action's scan and any that the host added, less those from which the installation is exempt.
    public internal(set) var findings: [ScanFinding.Code] = []
    /// The installation's attested trust, or `nil` if the host gave none.
    ///
    /// Where ``RiskSettings/describe`` is set and gives none, an installation is `degraded`.
    public internal(set) var trust: TrustLevel?
    /// About how many App Attest keys the device made for the app in 30 days, if Apple has said.
    public internal(set) var appleRiskMetric: Int64?
    /// How long ago Apple gave ``appleRiskMetric``. It grows while the receipt cannot be refreshed.
    public internal(set) var appleRiskMetricAgeSeconds: Int64?
    /// What the phone's latest Play Integrity token said. Read it together with ``playSignalsAgeSeconds``.
    public internal(set) var playSignals: PlaySignals?
    /// How long ago the token behind ``playSignals`` was asked for.
    public internal(set) var playSignalsAgeSeconds: Int64?
}

/// One snapshot of all that is known of an action.
///
/// The part beyond ``exact`` is only a lead, since a reinstall hint can be copied and an address is shared.
public struct RiskEvidence: Equatable, Sendable {
    /// What is known through keys and accounts alone.
    public internal(set) var exact: ExactEvidence
    /// What has been done on every installation that sent this reinstall hint.
    public internal(set) var phone: RiskActivity = RiskActivity()
    /// How many accounts have been linked to an installation with this hint, among at most 100 links.
    public internal(set) var accountsOnPhone: Int64 = 0
    /// How many installations with this hint have been linked to an account, among at most 100 links.
    public internal(set) var installationsOnPhone: Int64 = 0
    /// Whether an installation that sent this hint is marked as fraud.
    public internal(set) var isPhoneALead: Bool = false
    /// Whether the account was on a marked installation with this hint before this one, which has not been approved.
    public internal(set) var followsMarkedKey: Bool = false
    /// What has been done from the client's network address.
    public internal(set) var address: RiskActivity = RiskActivity()
    /// The host's labels for the client's address.
    public internal(set) var addressLabels: [AddressLabel] = []
    /// How many installations registered at this address within an hour of when this one was first seen.
    public internal(set) var phonesInBatch: Int64 = 0
    /// Whether the account has been seen in some country for a day or more, and in this one for less.
    public internal(set) var isCountryNew: Bool = false
    /// Whether the account has been seen on some network for a day or more, and on this one for less.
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
            "usual_amount_at_hold": \.exact.usualAmountAtHold,
        ]
    }

    private static var flags: KeyValuePairs<String, WritableKeyPath<Self, Bool>> {
        [
            "phone_trusted": \.exact.isPhoneTrusted, "marked": \.exact.isMarkedAsFraud, "phone_lead": \.isPhoneALead,
            "payee_rejected": \.exact.isPayeeRejected, "has_phone": \.exact.hasPhone,
            "follows_marked_key": \.followsMarkedKey, "new_country": \.isCountryNew, "new_network": \.isNetworkNew,
            "phone_in_doubt": \.exact.isPhoneInDoubt,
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
        // The first release stored neither `has_phone` nor `usual_payouts`, so they are worked out from the rest.
        guard json["has_phone"] == nil else { return }
        exact.hasPhone = exact.accountsOnInstallation > 0 || exact.installation.ageSeconds != nil
        exact.usualPayouts = Int64(exact.account.count(of: .payout, in: .recently))
    }
}

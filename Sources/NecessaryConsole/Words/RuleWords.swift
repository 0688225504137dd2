/// How a standard rule is put into words.
struct RuleWords: Sendable {
    /// What a measure is counted in.
    enum Unit: Sendable {
        /// The measure is 1 where the rule applies.
        case flag
        case amount
        /// A number, which the noun follows.
        case of(String)
    }

    /// What the rule looks for.
    let purpose: String
    let unit: Unit
    /// What was found, with `#` for the measure.
    let finding: String
    /// The highest that the measure can be, so that a limit of this or more is never passed.
    let highestMeasure: Double

    private init(_ purpose: String, _ unit: Unit, _ finding: String, atMost highest: Double = 1e15) {
        self.purpose = purpose
        self.unit = unit
        self.finding = finding
        highestMeasure = if case .flag = unit { 1 } else { highest }
    }

    private static let times: Unit = .of("times the usual payout")

    static let standard: [String: RuleWords] = [
        "phone_farm": Self(
            "Many accounts on one phone", .of("accounts"),
            "a new account takes money out from a phone that # accounts have used"),
        "farm_address": Self(
            "Many sign-ups at one address", .of("sign-ups a regular"),
            "a new account takes money out from an address with # sign-ups for each regular customer"),
        "phone_batch": Self(
            "Phones that were set up together", .of("phones a regular"),
            "the phone was set up at one address with others, # for each regular customer there"),
        "reinstalls": Self(
            "An app that is installed again and again", .of("installations"),
            "the app has been installed # times on this phone"),
        "takeover": Self("Signs of a stolen account", .of("signs"), "# signs of a takeover", atMost: 4),
        "scam": Self(
            "A large payout to a new payee while the phone is watched", times, "# times this customer's usual payout"),
        "watched_payout": Self(
            "A payout to a new payee while the phone is watched", times, "# times this customer's usual payout"),
        "mule": Self(
            "A new account that many people pay", .of("senders"),
            "a new account pays out what # different people sent it"),
        "pass_through": Self(
            "Money that leaves on the day that it came", .amount, "a new account pays out # that came in today"),
        "bonus_abuse": Self(
            "Many bonuses for one phone", .of("earlier claims"), "this phone has already claimed # bonuses"),
        "bonus_address": Self(
            "Many bonuses at one address", .of("claims a regular"),
            "today this address has claimed # bonuses for each regular customer"),
        "credential_stuffing": Self(
            "Passwords tried on many accounts", .of("accounts"), "wrong passwords for # accounts have come from here"),
        "automation": Self(
            "Actions as regular as a script's", .of("equal gaps"),
            "# of the gaps between this phone's actions are nearly equal"),
        "shared_account": Self("An account on many phones", .of("phones"), "the account is used on # phones"),
        "new_phone": Self(
            "Money moved from a phone that is not yet trusted", .flag, "the account does not yet trust this phone"),
        "new_payee": Self(
            "A large payout to a new payee", times, "# times this customer's usual payout, to payees first seen today"),
        "payee_delay": Self("A large sum to new payees", .amount, "# in a day to payees first seen today"),
        "new_account": Self(
            "A large sum from an account's first days", .amount, "# from an account that is under three days old"),
        "declined_confirmation": Self(
            "An action from a browser after a confirmation was declined", .of("declines a day"),
            "the customer has declined a confirmation today"),
        "hasty_payout": Self(
            "A first payout straight after signing up", .of("(3,600 over the seconds)"),
            "the first payout came just after signing up"),
        "unusual_amount": Self("A payout far above the usual", times, "# times this customer's usual payout"),
        "unusual_day": Self(
            "A day far above the usual", times, "today's payouts come to # times this customer's usual one"),
        "large_amount": Self("A large payout", .amount, "a single payout of #"),
        "large_day": Self("A large sum in one day", .amount, "today's payouts come to #"),
        "confirmed_fraud": Self(
            "An account or phone that is marked as fraud", .flag, "the account or the phone is marked as fraud"),
        "fraud_lead": Self(
            "A phone that seems to be one marked as fraud", .flag,
            "the app seems to be reinstalled on a phone that is marked as fraud"),
        "payee_fraud": Self(
            "A payee through whom customers were defrauded", .of("weighed victims"),
            "other customers were defrauded through this payee (a weight of #)"),
        "payee_dispute": Self(
            "A payee with one fraud", .of("weighed victims"),
            "one customer was defrauded through this payee (a weight of #)"),
        "rejected_payee": Self(
            "A payee that a reviewer has rejected", .flag, "a reviewer has rejected this payee for this account before"),
        "waiting_hold": Self(
            "More payouts while a hold waits", times,
            "today's payouts come to # times this customer's usual one, and an earlier hold had not been reviewed"),
        "tampering": Self(
            "A phone or an app that was tampered with", .of("strong findings"),
            "the scan found strong signs of tampering"),
        "unattested": Self(
            "A recent phone that nobody vouches for", .flag,
            "neither Apple nor Google vouches for this phone, which is in its first week on the account"),
        "busy_account": Self("A very busy account", .of("events a day"), "the account has had # events in a day"),
        "apple_risk_metric": Self(
            "An iPhone with many keys", .of("keys"), "Apple has seen about # keys from this iPhone in 30 days"),
        "odd_address": Self(
            "A new payee from an odd address", .of("labels"), "a new payee, from an address with # warning labels"),
        "new_place": Self(
            "A new network or country", .of("(1 network, 2 country)"),
            "it comes from a place that is new to this account", atMost: 2),
        "play_app_access": Self(
            "A new payee while another app can see the screen", times,
            "# times this customer's usual payout to a new payee, while another app could see or control the screen"),
        "play_protect": Self(
            "Harmful apps on the phone", .of("(of 3)"), "Play Protect rates the phone's other apps # of 3 for harm",
            atMost: 3),
        "play_activity": Self(
            "A phone that serves many tokens", .of("(of 4)"), "Google rates the phone's activity # of 4", atMost: 4),
        "copied_token": Self(
            "A session used without its phone", .of("requests a day"),
            "requests today with this account's session and without its phone's key: #"),
        "replays": Self(
            "Requests that are sent twice", .of("requests a day"), "# of the account's requests were sent twice today"),
        "refused_scans": Self(
            "Scans that are refused", .of("scans a day"), "# of the account's scans were refused today"),
        "failed_factors": Self("Wrong PINs and step-ups", .of("failures a day"), "# wrong PINs or step-ups today"),
    ]
}

extension Double {
    /// The number, written as precisely as a person needs it: 54, 2.5 or 0.25.
    var rough: String {
        if magnitude >= 10, let whole = Int64(exactly: rounded()) { return whole.grouped }
        return magnitude >= 1 ? ((self * 10).rounded() / 10).short : short
    }
}

/// Something that happened, or that someone is about to do.
public struct RiskEvent: Sendable {
    /// What happened.
    public struct Kind: RawRepresentable, Hashable, Sendable {
        public let rawValue: String

        /// For a kind of your own.
        public init(rawValue: String) {
            self.rawValue = rawValue
        }

        // What the host reports.
        public static let signUp: Self = Self(rawValue: "sign_up")
        public static let signIn: Self = Self(rawValue: "sign_in")
        public static let wrongPassword: Self = Self(rawValue: "wrong_password")
        public static let passwordReset: Self = Self(rawValue: "password_reset")
        public static let newPayee: Self = Self(rawValue: "new_payee")
        public static let payout: Self = Self(rawValue: "payout")
        public static let incomingPayment: Self = Self(rawValue: "incoming_payment")
        public static let bonusClaim: Self = Self(rawValue: "bonus_claim")

        // What a verifier sees.
        public static let registration: Self = Self(rawValue: "registration")
        public static let scan: Self = Self(rawValue: "scan")
        public static let refusedScan: Self = Self(rawValue: "refused_scan")
        public static let copiedToken: Self = Self(rawValue: "copied_token")
        public static let replay: Self = Self(rawValue: "replay")
        public static let failedSecondFactor: Self = Self(rawValue: "failed_second_factor")

        /// The account's PIN was set on the installation.
        public static let pinSet: Self = Self(rawValue: "pin_set")
        /// The account enrolled a new step-up key on the installation.
        public static let reenrolment: Self = Self(rawValue: "reenrolment")

        /// The person declined a confirmation on the installation.
        public static let declinedConfirmation: Self = Self(rawValue: "declined_confirmation")

        /// An action of the account's turned out to be fraud. It has that action's time and amount.
        public static let confirmedFraud: Self = Self(rawValue: "confirmed_fraud")

        /// The credentials held, and a decision refused the sign-in.
        package static let refusedSignIn: Self = Self(rawValue: "refused_sign_in")

        /// Only these show that the account's holder was let in on the installation.
        var makesLink: Bool { [.signUp, .signIn, .newPayee, .payout, .bonusClaim].contains(self) }
        /// Whether someone who is not signed in to the account can cause it.
        var isStrangers: Bool { Self.strangers.contains(self) }
        /// Whether it is something that a rule may be asked about, and not only told of.
        package var isAction: Bool { !isStrangers && !Self.observations.contains(self) }
        package var isStandard: Bool { makesLink || !isAction }
        var opensSession: Bool { self == .signIn || self == .signUp }

        private static let strangers: [Self] = [
            .wrongPassword, .incomingPayment, .copiedToken, .replay, .refusedSignIn, .confirmedFraud,
        ]
        private static let observations: [Self] = [
            .passwordReset, .registration, .scan, .refusedScan, .failedSecondFactor, .pinSet, .reenrolment,
            .declinedConfirmation,
        ]
    }

    public var kind: Kind
    /// In the smallest unit of one currency for all events.
    public var amount: Int64?
    package let counterparty: Redacted<String?>

    /// Only a keyed digest of `counterparty` is stored.
    public init(_ kind: Kind, amount: Int64? = nil, counterparty: String? = nil) {
        self.kind = kind
        self.amount = amount
        self.counterparty = Redacted(counterparty)
    }

    public static let signUp: Self = Self(.signUp)
    public static let signIn: Self = Self(.signIn)
    public static let wrongPassword: Self = Self(.wrongPassword)
    public static let passwordReset: Self = Self(.passwordReset)
    public static let bonusClaim: Self = Self(.bonusClaim)

    /// The account added a payee, which is stored as a keyed digest.
    public static func newPayee(_ payee: String) -> Self { Self(.newPayee, counterparty: payee) }
    /// Money leaves the account. Give every amount in the same unit.
    public static func payout(_ amount: Int64, to payee: String) -> Self {
        Self(.payout, amount: amount, counterparty: payee)
    }

    /// Money reaches the account.
    public static func incomingPayment(_ amount: Int64, from sender: String) -> Self {
        Self(.incomingPayment, amount: amount, counterparty: sender)
    }
}

/// What the host knows of a network address.
public struct AddressLabel: RawRepresentable, Hashable, Sendable {
    public let rawValue: String

    public init(rawValue: String) {
        self.rawValue = rawValue
    }

    public static let dataCentre: Self = Self(rawValue: "data_centre")
    public static let vpn: Self = Self(rawValue: "vpn")
    public static let farFromHome: Self = Self(rawValue: "far_from_home")
}

/// Where a network address is. Only keyed digests of these are stored.
public struct AddressPlace: Sendable {
    let country: String?
    let network: String?

    /// Any names that stay the same, such as `DE` and `AS3320`. Leave out what you do not know.
    public init(country: String? = nil, network: String? = nil) {
        self.country = country
        self.network = network
    }
}

/// Who acts, and from where.
public struct RiskContext: Sendable {
    public var account: AccountID?
    public var clientAddress: String?
    /// Only a proof names one.
    public package(set) var installation: InstallationIdentity?
    package var phone: Bytes32?
    /// The account of the caller's session, which the verifier has linked to the installation already.
    var signedInAccount: AccountID?

    var place: AddressPlace?
    /// What was read for the request's proofs. It is set only while the context is being described.
    package var known: Redacted<KnownRecords> = Redacted(KnownRecords())

    public var addressLabels: [AddressLabel] = []
    public var findings: [ScanFinding.Code] = []
    public var trust: TrustLevel?
    public var appleRiskMetric: Int?
    /// When Apple gave that metric.
    public var appleRiskMetricTime: Timestamp?
    /// What the phone's latest Play Integrity token said beyond its trust.
    public var playSignals: PlaySignals?

    /// With no phone, as for a browser or an incoming payment.
    public init(account: AccountID?, clientAddress: String? = nil) {
        self.account = account
        self.clientAddress = clientAddress
    }

    /// `account` is for a sign-in or a sign-up, where the caller has no account session yet.
    public init(_ caller: ProvedCaller, account: AccountID? = nil) {
        self.init(account: account ?? caller.accountSession?.account, clientAddress: caller.clientAddress)
        installation = caller.installation
        phone = caller.keyedHint
        signedInAccount = caller.accountSession?.account
    }
}

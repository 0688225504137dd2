/// Something that happened, or that someone is about to do.
public struct RiskEvent: Sendable {
    /// The kind of an event: a standard one, or one of your own.
    public struct Kind: RawRepresentable, Hashable, Sendable {
        public let rawValue: String

        /// Makes a kind of your own, which is stored under this name.
        public init(rawValue: String) {
            self.rawValue = rawValue
        }

        // The host reports these.

        /// An account was opened.
        public static let signUp: Self = Self(rawValue: "sign_up")
        /// Someone signed in to the account.
        public static let signIn: Self = Self(rawValue: "sign_in")
        /// Someone tried a wrong password for the account.
        public static let wrongPassword: Self = Self(rawValue: "wrong_password")
        /// The account's password was reset.
        public static let passwordReset: Self = Self(rawValue: "password_reset")
        /// The account added a payee.
        public static let newPayee: Self = Self(rawValue: "new_payee")
        /// Money left the account.
        public static let payout: Self = Self(rawValue: "payout")
        /// Money reached the account.
        public static let incomingPayment: Self = Self(rawValue: "incoming_payment")
        /// The account claimed a bonus or a promotion.
        public static let bonusClaim: Self = Self(rawValue: "bonus_claim")

        // A verifier sees these.

        /// A new installation registered its key.
        public static let registration: Self = Self(rawValue: "registration")
        /// A scan's report was accepted.
        public static let scan: Self = Self(rawValue: "scan")
        /// A scan's report was refused.
        public static let refusedScan: Self = Self(rawValue: "refused_scan")
        /// A session's token came with a request proof that its installation did not make.
        public static let copiedToken: Self = Self(rawValue: "copied_token")
        /// A request proof was sent a second time.
        public static let replay: Self = Self(rawValue: "replay")
        /// A PIN was wrong, or a step-up proof was not accepted.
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

    /// What happened, or is about to.
    public var kind: Kind
    /// The amount, if there is one, in the smallest unit of one currency for all events.
    public var amount: Int64?
    package let counterparty: Redacted<String?>

    /// Makes an event of any kind. `counterparty` is its payee or sender, of which only a keyed digest is stored.
    public init(_ kind: Kind, amount: Int64? = nil, counterparty: String? = nil) {
        self.kind = kind
        self.amount = amount
        self.counterparty = Redacted(counterparty)
    }

    /// The opening of an account.
    public static let signUp: Self = Self(.signUp)
    /// A sign-in to the account.
    public static let signIn: Self = Self(.signIn)
    /// A wrong password for the account.
    public static let wrongPassword: Self = Self(.wrongPassword)
    /// A reset of the account's password.
    public static let passwordReset: Self = Self(.passwordReset)
    /// A claim of a bonus or a promotion.
    public static let bonusClaim: Self = Self(.bonusClaim)

    /// The adding of a payee, which is stored as a keyed digest. Always write one payee in the same way.
    public static func newPayee(_ payee: String) -> Self { Self(.newPayee, counterparty: payee) }
    /// A payment that leaves the account. Give every amount in the same unit.
    public static func payout(_ amount: Int64, to payee: String) -> Self {
        Self(.payout, amount: amount, counterparty: payee)
    }

    /// A payment that reaches the account. Its sender is stored as a keyed digest.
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

    /// The address belongs to a hosting provider.
    public static let dataCentre: Self = Self(rawValue: "data_centre")
    /// The address belongs to a VPN.
    public static let vpn: Self = Self(rawValue: "vpn")
    /// The address is far from where the customer lives.
    public static let farFromHome: Self = Self(rawValue: "far_from_home")
}

/// Where a network address is. Only keyed digests of these are stored.
public struct AddressPlace: Sendable {
    let country: String?
    let network: String?

    /// Makes a place from any names that stay the same, such as `DE` and `AS3320`. Leave out what you do not know.
    public init(country: String? = nil, network: String? = nil) {
        self.country = country
        self.network = network
    }
}

/// Who acts, and from where.
public struct RiskContext: Sendable {
    /// The account that acts or is acted on, or `nil` if there is none.
    public var account: AccountID?
    /// The client's IP address, of which only a keyed digest is stored.
    public var clientAddress: String?
    /// The installation that acts. Only a request proof names one.
    public package(set) var installation: InstallationIdentity?
    package var phone: Bytes32?
    /// The account of the caller's session, which the verifier has linked to the installation already.
    var signedInAccount: AccountID?

    var place: AddressPlace?
    /// What was read for the request's proofs. It is set only while the context is being described.
    package var known: Redacted<KnownRecords> = Redacted(KnownRecords())

    /// What you know of the client's address, such as that it is a VPN's.
    public var addressLabels: [AddressLabel] = []
    /// Scan findings of your own to add. A requirement adds those of its route's scan.
    public var findings: [ScanFinding.Code] = []
    /// The installation's attested trust, if you check attestations.
    public var trust: TrustLevel?
    /// Apple's risk metric for the installation's App Attest key, if it has one.
    public var appleRiskMetric: Int?
    /// When Apple gave ``appleRiskMetric``.
    public var appleRiskMetricTime: Timestamp?
    /// What the phone's latest Play Integrity token said beyond its trust.
    public var playSignals: PlaySignals?

    /// Makes a context with no phone, as for a browser or an incoming payment.
    public init(account: AccountID?, clientAddress: String? = nil) {
        self.account = account
        self.clientAddress = clientAddress
    }

    /// Makes the context of a proved request, with its installation and address.
    ///
    /// Give `account` for a sign-in or a sign-up, where the caller has no account session yet.
    public init(_ caller: ProvedCaller, account: AccountID? = nil) {
        self.init(account: account ?? caller.accountSession?.account, clientAddress: caller.clientAddress)
        installation = caller.installation
        phone = caller.keyedHint
        signedInAccount = caller.accountSession?.account
    }
}

extension CheckName {
    /// An installation registers its key.
    public static let registration: Self = Self("registration")
    /// An installation asks for a challenge to its key.
    public static let keyChallenge: Self = Self("key_challenge")
    /// An installation answers a challenge to its key.
    public static let keyProof: Self = Self("key_proof")
    /// The proof on a request is checked.
    public static let requestProof: Self = Self("request_proof")
    /// A proved request is held against what its route requires.
    public static let requirements: Self = Self("requirements")
    /// An installation asks for a scan.
    public static let scanChallenge: Self = Self("scan_challenge")
    /// An installation sends a scan's report.
    public static let report: Self = Self("report")
    /// A person sets a PIN.
    public static let setPIN: Self = Self("set_pin")
    /// A person enters a PIN.
    public static let provePIN: Self = Self("prove_pin")
    /// An installation enrols a new step-up key.
    public static let reenrolment: Self = Self("reenrolment")
    /// A limit that is only observed was reached, or could not be checked. An enforced one refuses the check that met
    /// it instead.
    public static let rateLimit: Self = Self("rate_limit")
    /// The server's own upkeep, such as removing what has expired.
    public static let sweep: Self = Self("sweep")
    /// The exchange of a browser-to-app sign-in, which risk must know by name without importing its module.
    package static let linkedSignIn: Self = Self("handoff_exchange")
}

extension CheckEvent {
    /// The start of a check on an installation that anyone can have named.
    init(_ check: CheckName, at time: Timestamp, from address: String?, about installation: InstallationID) {
        self.init(check, at: time, clientAddress: address)
        self.installation = installation
    }

    /// The start of a check on a request whose proof holds.
    package init(_ check: CheckName, at time: Timestamp, by caller: ProvedCaller) {
        self.init(check, at: time, from: caller.clientAddress, about: caller.installation.id)
        account = caller.accountSession?.account
        provedPhone = Redacted(ProvedPhone(installation: caller.installation, keyedHint: caller.keyedHint))
    }
}

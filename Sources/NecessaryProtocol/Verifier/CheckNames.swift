extension CheckName {
    public static let registration: Self = Self("registration")
    public static let keyChallenge: Self = Self("key_challenge")
    public static let keyProof: Self = Self("key_proof")
    public static let requestProof: Self = Self("request_proof")
    public static let requirements: Self = Self("requirements")
    public static let scanChallenge: Self = Self("scan_challenge")
    public static let report: Self = Self("report")
    public static let setPIN: Self = Self("set_pin")
    public static let provePIN: Self = Self("prove_pin")
    public static let reenrolment: Self = Self("reenrolment")
    /// Only for a limit that is observed. An enforced one refuses the check that met it.
    public static let rateLimit: Self = Self("rate_limit")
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
    }
}

import NecessaryCore

/// One key on one phone, as it was first registered.
public struct InstallationRecord: Equatable, Sendable {
    /// The installation's ID, and its key's thumbprint.
    public var identity: InstallationIdentity
    /// The system that the phone named when it registered.
    public var platform: PhonePlatform
    /// The public half of the installation key, which signs every proof and report.
    public var key: KeyCoordinates
    /// The phone's reinstall hint under the server's key. Equal hints suggest one phone, and prove nothing.
    public var keyedHint: Bytes32?
    /// Where the phone says that its key is kept, or `nil` if it did not say.
    public var keySecurity: KeySecurityClaim?
    /// The step-up key of every account that has not re-enrolled here.
    public var stepUpKey: StepUpKeyRecord?
    /// When the installation was first registered.
    public var registeredAt: Timestamp
    /// When the installation last answered a key challenge. It is `nil` until it has proved that it holds its key, and
    /// until then the installation counts for nothing.
    public var lastProvedAt: Timestamp?

    /// Creates a record from all its parts.
    public init(
        identity: InstallationIdentity, platform: PhonePlatform, key: KeyCoordinates, keyedHint: Bytes32?,
        keySecurity: KeySecurityClaim?, stepUpKey: StepUpKeyRecord?, registeredAt: Timestamp, lastProvedAt: Timestamp?
    ) {
        self.identity = identity
        self.platform = platform
        self.key = key
        self.keyedHint = keyedHint
        self.keySecurity = keySecurity
        self.stepUpKey = stepUpKey
        self.registeredAt = registeredAt
        self.lastProvedAt = lastProvedAt
    }
}

/// Where the phone says that its key is kept. It cannot prove it, and no check relies on it.
public struct KeySecurityClaim: Equatable, Sendable {
    /// The phone's own name for its key's protection, if it gave one, in at most 64 ASCII characters.
    public var securityLevel: String?
    /// Whether the phone says that its key is kept in hardware, or `nil` if it did not say.
    public var isHardwareBacked: Bool?
    /// The phone's own name for what keeps its key, if it gave one, in at most 64 ASCII characters.
    public var provider: String?

    /// Creates a claim from what the phone sent.
    public init(securityLevel: String?, isHardwareBacked: Bool?, provider: String?) {
        self.securityLevel = securityLevel
        self.isHardwareBacked = isHardwareBacked
        self.provider = provider
    }
}

/// The record that an account has used an installation.
public struct AccountLink: Equatable, Sendable {
    /// The account that used the installation.
    public var account: AccountID
    /// The installation that was used.
    public var installation: InstallationIdentity
    /// When the two were first linked.
    public var linkedAt: Timestamp
    /// The step-up key that the account has re-enrolled here, if any. Once there is one, it is the only step-up key of
    /// this account on this installation.
    public var reenrolledKey: StepUpKeyRecord?

    /// Creates a link from all its parts.
    public init(
        account: AccountID, installation: InstallationIdentity, linkedAt: Timestamp, reenrolledKey: StepUpKeyRecord?
    ) {
        self.account = account
        self.installation = installation
        self.linkedAt = linkedAt
        self.reenrolledKey = reenrolledKey
    }
}

/// An operator's decision to refuse a key.
public struct SwitchOff: Equatable, Sendable {
    /// The code that the app is told. Both stop the same things.
    public enum Code: String, Sendable, CaseIterable {
        /// The app is told that this installation is switched off, by `INSTALLATION-3`.
        case installationInactive = "installation_inactive"
        /// The app is told that the phone is switched off, by `INSTALLATION-4`.
        case deviceInactive = "device_inactive"
    }

    /// What the app is told when it is refused.
    public var code: Code
    /// When the key was switched off.
    public var since: Timestamp

    /// Creates a switch-off from its code and its time.
    public init(code: Code, since: Timestamp) {
        self.code = code
        self.since = since
    }
}

/// All that a request needs to know of an installation, from one read.
public struct HeldInstallation: Equatable, Sendable {
    /// The installation itself.
    public var record: InstallationRecord
    /// The switch-off of the installation's key, or `nil` if it is switched on.
    public var switchOff: SwitchOff?
    /// The link to the account that was asked about, or `nil` if there is no such link or no account was named.
    public var link: AccountLink?
    /// Since when the account that was asked about is frozen, or `nil` if it is not. Only a ``FreezeStore`` sets this.
    public var frozenSince: Timestamp?

    /// Creates the result of a read, with no freeze.
    public init(record: InstallationRecord, switchOff: SwitchOff?, link: AccountLink?) {
        self.record = record
        self.switchOff = switchOff
        self.link = link
    }
}

import NecessaryCore

/// One key on one phone, as it was first registered.
public struct InstallationRecord: Equatable, Sendable {
    public var identity: InstallationIdentity
    public var platform: PhonePlatform
    public var key: KeyCoordinates
    /// The phone's reinstall hint under the server's key. Equal hints suggest one phone, and prove nothing.
    public var keyedHint: Bytes32?
    public var keySecurity: KeySecurityClaim?
    /// The step-up key of every account that has not re-enrolled here.
    public var stepUpKey: StepUpKeyRecord?
    public var registeredAt: Timestamp
    /// `nil` until the installation has proved that it holds its key. Until then it counts for nothing.
    public var lastProvedAt: Timestamp?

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
    public var securityLevel: String?
    public var isHardwareBacked: Bool?
    public var provider: String?

    public init(securityLevel: String?, isHardwareBacked: Bool?, provider: String?) {
        self.securityLevel = securityLevel
        self.isHardwareBacked = isHardwareBacked
        self.provider = provider
    }
}

/// That an account has used an installation.
public struct AccountLink: Equatable, Sendable {
    public var account: AccountID
    public var installation: InstallationIdentity
    public var linkedAt: Timestamp
    /// Once there is one, it is the only step-up key of this account on this installation.
    public var reenrolledKey: StepUpKeyRecord?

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
        case installationInactive = "installation_inactive"
        case deviceInactive = "device_inactive"
    }

    public var code: Code
    public var since: Timestamp

    public init(code: Code, since: Timestamp) {
        self.code = code
        self.since = since
    }
}

/// All that a request needs to know of an installation, from one read.
public struct HeldInstallation: Equatable, Sendable {
    public var record: InstallationRecord
    public var switchOff: SwitchOff?
    /// The link to the account that was asked about.
    public var link: AccountLink?
    /// Since when that account is frozen. Only a ``FreezeStore`` sets this.
    public var frozenSince: Timestamp?

    public init(record: InstallationRecord, switchOff: SwitchOff?, link: AccountLink?) {
        self.record = record
        self.switchOff = switchOff
        self.link = link
    }
}

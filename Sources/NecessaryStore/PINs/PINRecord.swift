import NecessaryCore

/// Names one setting of a PIN. Setting it again, even to the same digits, makes a new one.
public typealias PINID = UniqueID<IDKind.PIN>
/// Names the try that a running check holds.
public typealias PINClaimID = UniqueID<IDKind.PINClaim>

/// An account's PIN and the state of its attempts.
public struct PINRecord: Equatable, Sendable {
    /// The account whose PIN it is.
    public var account: AccountID
    /// The ID of this setting of the PIN, which is new each time that the PIN is set.
    public var id: PINID
    /// The record's version, which rises by one with every change.
    public var version: Int64
    /// What a typed PIN is compared with.
    public var verifier: PINVerifier
    /// When the PIN was set.
    public var setAt: Timestamp
    /// How many wrong PINs have been typed since it was set or last typed rightly.
    public var wrongTries: Int
    /// Whether wrong tries have locked the PIN, so that it must be set again.
    public var isLocked: Bool
    /// The checks that are running. Each holds one try.
    public var claims: [PINClaim]

    /// Creates a record from all its parts.
    public init(
        account: AccountID, id: PINID, version: Int64, verifier: PINVerifier, setAt: Timestamp, wrongTries: Int,
        isLocked: Bool, claims: [PINClaim]
    ) {
        self.account = account
        self.id = id
        self.version = version
        self.verifier = verifier
        self.setAt = setAt
        self.wrongTries = wrongTries
        self.isLocked = isLocked
        self.claims = claims
    }
}

/// A slow hash of a keyed digest of the account and the PIN. Without the keyring it checks nothing.
public struct PINVerifier: Equatable, Sendable {
    /// The version of the way in which the keyed digest is made.
    public var format: Int
    /// The key of the keyring under which the digest was made.
    public var keyID: ServerKeyID
    private var content: Redacted<String>

    /// Creates a verifier from all its parts.
    public init(format: Int, keyID: ServerKeyID, hash: String) {
        self.format = format
        self.keyID = keyID
        content = Redacted(hash)
    }

    /// The text that the `PINHasher` made. Printing a verifier does not show it.
    public var hash: String { content.value }
}

/// A try that a running check holds.
public struct PINClaim: Equatable, Sendable {
    /// The ID by which the check finds its own claim.
    public var id: PINClaimID
    /// The moment from which the try is free again, and the check can no longer settle.
    public var lapsesAt: Timestamp

    /// Creates a claim from its ID and the end of its lease.
    public init(id: PINClaimID, lapsesAt: Timestamp) {
        self.id = id
        self.lapsesAt = lapsesAt
    }
}

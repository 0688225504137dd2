import NecessaryCore

/// Names one setting of a PIN. Setting it again, even to the same digits, makes a new one.
public typealias PINID = UniqueID<IDKind.PIN>
/// Names the try that a running check holds.
public typealias PINClaimID = UniqueID<IDKind.PINClaim>

/// An account's PIN and the state of its attempts.
public struct PINRecord: Equatable, Sendable {
    public var account: AccountID
    public var id: PINID
    /// Rises by one with every change.
    public var version: Int64
    public var verifier: PINVerifier
    public var setAt: Timestamp
    public var wrongTries: Int
    public var isLocked: Bool
    /// The checks that are running. Each holds one try.
    public var claims: [PINClaim]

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
    /// The version of the way in which that digest is made.
    public var format: Int
    public var keyID: ServerKeyID
    private var content: Redacted<String>

    public init(format: Int, keyID: ServerKeyID, hash: String) {
        self.format = format
        self.keyID = keyID
        content = Redacted(hash)
    }

    public var hash: String { content.value }
}

/// A try that a running check holds.
public struct PINClaim: Equatable, Sendable {
    public var id: PINClaimID
    /// From this moment the try is free again, and the check can no longer settle.
    public var lapsesAt: Timestamp

    public init(id: PINClaimID, lapsesAt: Timestamp) {
        self.id = id
        self.lapsesAt = lapsesAt
    }
}

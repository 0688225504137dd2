/// A request that its installation's key signed, and that has not been seen before. Only a verifier makes one.
public struct ProvedCaller: Sendable {
    struct Evidence {
        let request: DeviceRequest
        let received: ReceivedRequest
        let nonce: Bytes32
        let session: CallerSession
        let provedAt: Timestamp
        var held: HeldInstallation
    }

    /// The evidence is large, and is passed on many times.
    private final class Box: Sendable {
        let evidence: Evidence

        init(_ evidence: Evidence) {
            self.evidence = evidence
        }
    }

    private let hidden: Redacted<Box>

    init(_ evidence: Evidence) {
        hidden = Redacted(Box(evidence))
    }

    /// Keep this in the account session that you open for the caller.
    public var installation: InstallationIdentity { evidence.session.installation }
    public var platform: PhonePlatform { evidence.held.record.platform }
    /// `nil` unless the request came under an account session.
    public var accountSession: AccountSession? { evidence.session.account }
    /// The bytes that were signed for. Empty for a streamed body.
    public var body: [UInt8] { request.body }

    package var clientAddress: String? { request.clientAddress }
    package var keyedHint: Bytes32? { evidence.held.record.keyedHint }

    /// The same whenever this installation sends this request.
    package func repeatableDigest() throws -> Bytes32 {
        try evidence.received.description.digest(with: installation.thumbprint.digest)
    }

    var evidence: Evidence { hidden.value.evidence }
    var request: DeviceRequest { evidence.request }
}

/// A request under an account session whose proof holds. Whatever else it needs is yet to be checked, by
/// ``require(_:spendingIn:)``.
public struct ProvedRequest: Sendable {
    public let caller: ProvedCaller
    public let session: AccountSession
    let verifier: Redacted<DeviceVerifier>

    public var account: AccountID { session.account }
    public var installation: InstallationIdentity { caller.installation }
    /// The bytes that were signed for. Empty for a streamed body.
    public var body: [UInt8] { caller.body }
}

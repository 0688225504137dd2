/// A request that its installation's key signed, and that has not been seen before. Only a verifier makes one.
public struct ProvedCaller: Sendable {
    /// The evidence is large and is passed on many times, so it is kept in a class.
    private final class Evidence: Sendable {
        let proof: CheckedRequestProof
        let held: HeldInstallation

        init(proof: CheckedRequestProof, held: HeldInstallation) {
            self.proof = proof
            self.held = held
        }
    }

    private let evidence: Redacted<Evidence>

    /// Creates a caller. The proof's nonce must have been spent.
    init(_ proof: CheckedRequestProof, on held: HeldInstallation) {
        evidence = Redacted(Evidence(proof: proof, held: held))
    }

    /// The installation whose key signed the request. Keep it in the account session that you open for the caller.
    public var installation: InstallationIdentity { proof.session.installation }
    /// The platform that the installation registered with.
    public var platform: PhonePlatform { held.record.platform }
    /// The host's session, or `nil` if the request did not come under an account session.
    public var accountSession: AccountSession? { proof.session.account }
    /// The bytes of the body that were signed for. It is empty for a streamed body.
    public var body: [UInt8] { request.body }

    package var request: DeviceRequest { proof.request }
    package var clientAddress: String? { request.clientAddress }
    package var keyedHint: Bytes32? { held.record.keyedHint }

    /// A digest that is the same whenever this installation sends this request.
    package func repeatableDigest() throws -> Bytes32 {
        try proof.received.description.digest(with: installation.thumbprint.digest)
    }

    /// A digest that differs for each request that is sent.
    package var nonceDigest: Bytes32 { proof.nonceToSpend.digest }

    var proof: CheckedRequestProof { evidence.value.proof }
    var held: HeldInstallation { evidence.value.held }
}

/// A request under an account session whose proof holds. Whatever else it needs is yet to be checked, by
/// ``require(_:spendingIn:)``.
public struct ProvedRequest: Sendable {
    /// The phone that signed the request.
    public let caller: ProvedCaller
    /// The host's session that the request came under.
    public let session: AccountSession
    let verifier: Redacted<DeviceVerifier>

    /// The account that the request acts for.
    public var account: AccountID { session.account }
    /// The installation whose key signed the request.
    public var installation: InstallationIdentity { caller.installation }
    /// The bytes of the body that were signed for. It is empty for a streamed body.
    public var body: [UInt8] { caller.body }

    /// The second stage of ``DeviceVerifier/verify(_:requiring:)``, within two minutes of the first.
    ///
    /// The session and the installation are looked up again. It can be called again after your transaction rolled
    /// back. Only a report's spending keeps it from succeeding twice, so without ``Requirement/scan`` do not repeat a
    /// transaction that may have committed.
    ///
    /// - Parameters:
    ///   - requirements: What this request needs beyond its proof.
    ///   - transaction: Spends the report in place of the verifier's store, so that it is spent only if your
    ///     transaction commits. It must write to the same records. If it is a `RiskDecisionStore` too, as that of
    ///     `SQLStore.reports(through:)` is, it also spends a reviewer's release.
    public func require(
        _ requirements: Requirements, spendingIn transaction: (any ReportSpending)? = nil
    ) async throws -> ApprovedRequest {
        let request = try await refreshed()
        let weighed = try await verifier.value.approver.weigh(request, requirements, spendingIn: transaction)
        return ApprovedRequest(request, approvals: weighed.approvals)
    }

    /// This request with its session and installation as they stand now.
    package func refreshed() async throws -> ProvedRequest {
        ProvedRequest(caller: try await verifier.value.requests.refresh(caller), session: session, verifier: verifier)
    }
}

/// What one attestation must have been made for.
struct Binding {
    /// For whom the challenge was issued: an application, and perhaps one installation.
    let audience: FieldWriter
    /// What follows the challenge and a dot.
    let suffix: String
    /// Who asks, if a request proof has shown that.
    private(set) var caller: ProvedCaller?

    init(_ application: ApplicationID, _ purpose: String) {
        audience = FieldWriter().adding(application.text)
        suffix = "\(application.text).\(purpose)"
    }

    init(_ application: ApplicationID, payload: [UInt8]) throws {
        self.init(application, "payload.\(try Bytes32(sha256Of: payload))")
    }

    init(_ application: ApplicationID, installationOf caller: ProvedCaller) {
        let installation = caller.installation.thumbprint
        audience = FieldWriter().adding(application.text).adding(installation.digest)
        suffix = "\(installation).installation"
        self.caller = caller
    }
}

/// A challenge that was issued here and has not expired. It is yet to be spent.
struct OpenChallenge {
    let id: ChallengeID
    let expiresAt: Timestamp
    let boundBytes: [UInt8]
    let boundHash: [UInt8]
    let caller: ProvedCaller?
}

extension AppAdmission {
    static let challengeSeconds: Int = 300

    /// Issues a challenge for one attestation in this application. Nothing is stored until it is used.
    public func challenge(for application: ApplicationID, from address: String?) async throws -> AttestationChallenge {
        try await checking(.attestationChallenge, of: application, from: address) { _, _ in
            try challenge(for: Binding(application, ""))
        }
    }

    func challenge(for binding: Binding) throws -> AttestationChallenge {
        let expiresAt = now.adding(seconds: Self.challengeSeconds)
        let fields = FieldWriter().adding(try ChallengeID(random: SecureRandomSource())).adding(expiresAt)
        return AttestationChallenge(
            text: try challenges.seal(fields, context: Bytes32(sha256Of: binding.audience.bytes)), expiresAt: expiresAt)
    }

    /// Checks that a challenge was issued for this binding and has not expired, and counts it against the address.
    func open(_ challenge: String, for binding: Binding, in event: CheckEvent) async throws -> OpenChallenge {
        guard
            case .fields(var fields) = try challenges.open(
                challenge, context: Bytes32(sha256Of: binding.audience.bytes)),
            let id: ChallengeID = fields.id(), let expiresAt = fields.time(), fields.isAtEnd
        else { throw AttestationFault.challengeInvalid("it was not issued for this") }
        guard now < expiresAt else { throw AttestationFault.challengeInvalid("it expired at \(expiresAt)") }
        try await limiter.count(settings.limits.attestations, by: .address(event.clientAddress), in: event)
        let bytes = Array("\(challenge).\(binding.suffix)".utf8)
        return OpenChallenge(
            id: id, expiresAt: expiresAt, boundBytes: bytes, boundHash: try Bytes32(sha256Of: bytes).bytes,
            caller: binding.caller)
    }

    /// Spends a challenge. Of any number of calls for one challenge, one passes.
    func spend(_ challenge: OpenChallenge, in event: CheckEvent) async throws {
        let nonce = SpentNonce(
            digest: try Bytes32(sha256Of: FieldWriter().adding("attestation-challenge").adding(challenge.id).bytes),
            installation: KeyThumbprint(digest: try limiter.digest(of: .address(event.clientAddress))), spentAt: now,
            keepUntil: challenge.expiresAt.adding(seconds: Self.challengeSeconds))
        guard try await nonces.spend(nonce) else { throw AttestationFault.challengeInvalid("it was used before") }
        // While a very slow check ran, the record of an earlier use could have been dropped.
        guard now < nonce.keepUntil else { throw AttestationFault.challengeInvalid("it expired during the check") }
        try nonces.requireRemembers(min(nonce.spentAt, challenge.expiresAt))
    }
}

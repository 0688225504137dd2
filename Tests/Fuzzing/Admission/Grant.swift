import NecessaryTesting

/// What an accepted request was given.
struct Grant {
    let trust: TrustLevel?
    /// Whether an attestation was checked for it. Any other credential may be sent again.
    let restsOnChallenge: Bool
}

extension Applicant {
    /// Sends the message. Returns `nil` for a refusal.
    func grant(for message: [UInt8]) async throws -> Grant? {
        guard let answer = try await send(message) else { return nil }
        switch errand.route {
        case .keyRegistration, .payload:
            // These answers name no trust level, since the calls accept only hardware.
            return Grant(trust: .hardware, restsOnChallenge: true)
        case .challenge, .admit, .installation:
            let trust = answer["attestation"]?["trust"]?.string.flatMap(TrustLevel.init)
            let isAttested = trust == .hardware || trust == .degraded
            let isExcused = answer["attestation"]?["reason"]?.string == DegradedReason.deviceCannotAttest.rawValue
            return Grant(trust: trust, restsOnChallenge: isAttested && !isExcused && answer["credential"] != "session")
        }
    }

    /// Whether the message has all that a platform signed, for the same application and payload.
    func keepsSignedContent(in message: [UInt8]) throws -> Bool {
        let sent = try request(from: message)
        let honest = try request(from: honest)
        guard sent.values(ofHeader: "X-App-Id") == honest.values(ofHeader: "X-App-Id") else { return false }
        if case .payload = errand.route, sent.target != honest.target { return false }
        guard let evidence else { return errand.credential == .session }
        return !evidence.signed.isEmpty && evidence.isIntact(in: sent.body)
    }
}

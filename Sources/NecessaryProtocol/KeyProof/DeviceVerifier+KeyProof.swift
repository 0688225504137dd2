extension DeviceVerifier {
    /// Gives a registered installation something to sign. Nothing is stored for it.
    public func keyChallenge(for id: InstallationID, from address: String?) async throws -> KeyChallenge {
        try await checking(event(.keyChallenge, from: address, installation: id)) { event in
            try await count(.keyChallenges, by: .address(address), in: event)
            let installation = try await activeInstallation(id, withKey: nil).record.identity
            return try KeyChallenge(for: installation, sealer: keys.keyChallenges, random: settings.random, now: now)
        }
    }

    /// Checks the answer to a key challenge, and opens a session for the installation.
    public func proveKey(_ answer: KeyAnswer, from address: String?) async throws -> InstallationSession {
        try await checking(event(.keyProof, from: address, installation: answer.installationID)) { event in
            try await count(.keyAnswers, by: .address(address), in: event)
            let record = try await activeInstallation(answer.installationID, withKey: nil).record
            let now = now
            try answer.check(against: record, sealer: keys.keyChallenges, now: now)

            // Only after the signature, so that a stranger cannot use a challenge up.
            let challenge = FieldWriter().adding("key-challenge").adding(answer.challengeID)
            guard try await spendOnce(challenge, of: record.identity.thumbprint, freshAt: now) else {
                throw Refusal(.keyChallengeUsed)
            }
            guard try await stores.installations.markProved(record.identity, at: now) else {
                throw Refusal(.installationUnknown)
            }
            return try InstallationSession(
                for: record.identity, id: answer.challengeID, sealer: keys.installationSessions, now: now)
        }
    }
}

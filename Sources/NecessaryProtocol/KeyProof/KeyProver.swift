/// Has installations prove that they hold their keys.
struct KeyProver: Sendable {
    let installations: any InstallationStore
    let nonces: ProofNonces
    let keys: ProtocolKeys
    let limits: VerifierLimits
    let clock: any WallClock
    let random: any RandomSource
    let watch: CheckWatch

    func challenge(for id: InstallationID, from address: String?) async throws -> KeyChallenge {
        try await watch.checking(CheckEvent(.keyChallenge, at: clock.now, from: address, about: id)) { event in
            try await limits.count(.keyChallenges, by: .address(address), in: event)
            let installation = try await installations.activeInstallation(id, withKey: nil).record.identity
            return try KeyChallenge(for: installation, keys: keys, at: clock.now, random: random)
        }
    }

    func prove(_ answer: KeyAnswer, from address: String?) async throws -> InstallationSession {
        let start = CheckEvent(.keyProof, at: clock.now, from: address, about: answer.installationID)
        return try await watch.checking(start) { event in
            try await limits.count(.keyAnswers, by: .address(address), in: event)
            let record = try await installations.activeInstallation(answer.installationID, withKey: nil).record
            let now = clock.now
            let proof = try CheckedKeyProof(verifying: answer, from: record, keys: keys, at: now)
            guard try await nonces.spend(proof.nonceToSpend) else { throw Refusal(.keyChallengeUsed) }
            guard try await installations.markProved(record.identity, at: now) else {
                throw Refusal(.installationUnknown)
            }
            return proof.session
        }
    }
}

/// Checks step-up proofs under their limits, and replaces step-up keys.
struct StepUpKeeper: Sendable {
    let installations: any InstallationStore
    let reauthenticator: Reauthenticator
    let limits: VerifierLimits
    let clock: any WallClock
    let watch: CheckWatch

    func reenrol(_ reenrolment: Reenrolment, for request: ProvedRequest) async throws {
        try await watch.checking(CheckEvent(.reenrolment, at: clock.now, by: request.caller)) { event in
            let checked = try CheckedReenrolment(verifying: reenrolment, sentWith: request.caller.proof, at: clock.now)
            try await reauthenticator.requireHolds(checked.credentialsToCheck, of: request, in: event)
            let link = AccountLink(
                account: request.account, installation: request.installation, linkedAt: clock.now,
                reenrolledKey: checked.keyToStore)
            guard try await installations.upsert(link) else { throw Refusal(.installationUnknown) }
        }
    }

    /// The request's step-up proof, checked, or `nil` if it has none.
    func approval(of request: ProvedRequest, in event: CheckEvent, knowing known: KnownRecords) async throws
        -> StepUpApproval?
    {
        let proof = request.caller.proof
        let reenrolledKey = request.caller.held.link?.reenrolledKey
        guard try SentStepUp(with: proof, reenrolledKey: reenrolledKey) != nil else { return nil }

        let failures = failureLimits(of: request)
        // A signature cannot be guessed, so unlike a password its attempt need not be claimed beforehand.
        for (limit, subject) in failures {
            try await limits.requireUnder(limit, by: subject, in: event, knowing: known)
        }
        do {
            return try CheckedStepUp(verifying: proof, reenrolledKey: reenrolledKey, at: clock.now).approval
        } catch let refusal as Refusal where event.isEnforced {
            for (limit, subject) in failures { try await limits.countFailure(limit, by: subject, in: event) }
            throw refusal
        }
    }

    /// Adds what ``approval(of:in:knowing:)`` would read.
    func foresee(readsFor request: ProvedRequest, in query: inout RecordQuery) throws {
        guard request.caller.request.firstValue(ofHeader: SentStepUp.header) != nil else { return }
        query.counters += try failureLimits(of: request).compactMap {
            try limits.counter(of: $0, by: $1, at: clock.now)
        }
    }

    private func failureLimits(of request: ProvedRequest) -> [(Limit, LimitSubject)] {
        [
            (.failedStepUpsPerAccount, .account(request.account)),
            (.failedStepUpsPerInstallation, .installation(request.installation)),
        ]
    }
}

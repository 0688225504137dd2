extension DeviceVerifier {
    /// Makes the new key this account's only step-up key on this installation. Other accounts there keep theirs.
    public func reenrol(_ reenrolment: Reenrolment, for request: ProvedRequest) async throws {
        try await checking(event(.reenrolment, by: request.caller)) { event in
            try reenrolment.check(on: request.installation, nonce: request.caller.evidence.nonce, now: now)
            try await reauthenticate(request, with: reenrolment.credentials, in: event)
            try await link(
                request.account, to: request.installation, reenrolledKey: reenrolment.newKey.record(enrolledAt: now))
        }
    }

    /// The request's step-up proof, checked, or `nil` if it has none.
    func stepUp(of request: ProvedRequest, in event: CheckEvent) async throws -> StepUpApproval? {
        let evidence = request.caller.evidence
        guard let stepUp = try UnverifiedStepUp(of: evidence.request, on: evidence.held) else { return nil }
        let limits: [(Limit, LimitSubject)] = [
            (.failedStepUpsPerAccount, .account(request.account)),
            (.failedStepUpsPerInstallation, .installation(request.installation)),
        ]
        // A signature cannot be guessed, so unlike a password its attempt need not be claimed beforehand.
        for (limit, subject) in limits { try await requireUnder(limit, by: subject, in: event) }
        do {
            return try stepUp.verified(for: evidence.received, nonce: evidence.nonce, now: now)
        } catch let refusal as Refusal where event.isEnforced {
            for (limit, subject) in limits { try await countFailure(limit, by: subject, in: event) }
            throw refusal
        }
    }
}

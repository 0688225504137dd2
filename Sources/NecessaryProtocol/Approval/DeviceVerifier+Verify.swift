extension DeviceVerifier {
    /// Checks that the phone which holds this account session signed exactly this request, that it is new, and that
    /// it meets the requirements.
    public func verify(_ request: DeviceRequest, requiring requirements: Requirements) async throws -> ApprovedRequest {
        try await prove(request).require(requirements, spendingIn: nil, isEnforced: true)
    }

    /// Says what ``verify(_:requiring:)`` would have done, for rolling out to apps that may not sign yet.
    ///
    /// Like `verify`, it spends the nonce and the report, so call only one of the two. It counts no failure against
    /// anyone, and its events are marked as not enforced.
    @discardableResult
    public func observe(_ request: DeviceRequest, requiring requirements: Requirements) async -> CheckOutcome {
        do {
            _ = try await prove(request, isEnforced: false).require(requirements, spendingIn: nil, isEnforced: false)
            return .accepted
        } catch {
            return CheckOutcome(thrown: error)
        }
    }
}

extension ProvedRequest {
    /// The second stage of ``DeviceVerifier/verify(_:requiring:)``, within two minutes of the first.
    ///
    /// It can be called again after your transaction rolled back. Only a report's spending keeps it from succeeding
    /// twice, so without ``Requirement/scan`` do not repeat a transaction that may have committed.
    ///
    /// - Parameters:
    ///   - requirements: What this request needs beyond its proof.
    ///   - transaction: Spends the report in place of the verifier's store, so that it is spent only if your
    ///     transaction commits. It must write to the same records.
    public func require(
        _ requirements: Requirements, spendingIn transaction: (any ReportSpending)? = nil
    ) async throws -> ApprovedRequest {
        try await refreshed().require(requirements, spendingIn: transaction, isEnforced: true)
    }

    /// The installation may have been switched off, or its step-up key replaced, since the first stage.
    private func refreshed() async throws -> ProvedRequest {
        let verifier = verifier.value
        do {
            var evidence = caller.evidence
            try evidence.provedAt.adding(seconds: Windows.proofSkew).requireAfter(
                verifier.now, else: .secondStageTooLate)
            evidence.held = try await verifier.activeInstallation(
                installation.id, withKey: installation.thumbprint, linkedTo: account)
            return ProvedRequest(caller: ProvedCaller(evidence), session: session, verifier: self.verifier)
        } catch {
            throw verifier.reporting(error, in: verifier.event(.requirements, by: caller))
        }
    }

    fileprivate func require(
        _ requirements: Requirements, spendingIn transaction: (any ReportSpending)?, isEnforced: Bool
    ) async throws -> ApprovedRequest {
        let verifier = verifier.value
        var start = verifier.event(.requirements, by: caller)
        start.isEnforced = isEnforced
        return try await verifier.checking(start) { event in
            var check = RequirementCheck(self, in: event)
            var approvals = try await check.approvals(meeting: requirements)
            if let report = approvals.report {
                let now = verifier.now
                guard try await (transaction ?? verifier.stores.scans).spendReport(report.id, at: now) else {
                    throw Refusal(.reportSpent, "report \(report.id)")
                }
                approvals.report?.spentAt = now
            }
            return ApprovedRequest(self, approvals: approvals)
        }
    }
}

extension CouldNotCheck.Cause {
    /// The host's own budget for calls to Google is used up.
    public static let playBudgetSpent: Self = Self("play_budget_spent")
}

extension CheckName {
    /// The check of one Play Integrity token, whether or not the attestation around it needed it.
    public static let playIntegrity: Self = Self("play_integrity")
}

/// Opens the tokens that apps send, and stands between them and Google's quota.
struct TokenChecker: Sendable {
    let settings: PlayIntegritySettings
    let policy: AndroidPolicy
    let limiter: RateLimiter
    let watch: CheckWatch
    let clock: any WallClock

    /// Checks the `integrityToken` of an attestation. Its challenge must have been spent already, so that no challenge
    /// can cause more than one call to Google.
    func verdict(
        in members: MemberReader<Refusal>, of apps: [AndroidApp], for challenge: OpenChallenge, in outer: CheckEvent
    ) async throws -> PlayIntegrityVerdict {
        var start = CheckEvent(.playIntegrity, at: clock.now, clientAddress: outer.clientAddress)
        start.installation = outer.installation
        start.isEnforced = outer.isEnforced
        return try await watch.checking(start) { event in
            let token = try IntegrityToken(members.string("integrityToken"))
            let package = try Self.package(in: members, among: apps)
            let verdict = try await PlayIntegrityVerdict(
                verifying: open(token, of: package, by: challenge.caller, in: event), challenge: challenge.boundHash,
                apps: apps.filter { $0.package == package }, policy: policy, at: clock.now)
            event.decision = verdict.trust.rawValue
            event.findings = verdict.reasons.map(\.rawValue)
            return verdict
        }
    }

    /// Returns the token's package. The phone may only choose among the registered ones, since it goes into Google's
    /// URL.
    private static func package(in members: MemberReader<Refusal>, among apps: [AndroidApp]) throws(Refusal) -> String {
        let packages = Set(apps.map(\.package))
        if packages.count == 1, !members.has("package"), let only = packages.first { return only }
        let named = try members.string("package")
        guard let package = packages.first(where: named.hasSameBytes) else {
            throw AttestationFault.packageMismatch(named)
        }
        return package
    }

    private func open(_ token: IntegrityToken, of package: String, by caller: ProvedCaller?, in event: CheckEvent)
        async throws -> OpenedIntegrityToken
    {
        if token.isClassic, !settings.responseKeys.isEmpty { return try settings.responseKeys.open(token) }
        guard let google = settings.google else {
            throw AttestationFault.tokenInvalid(
                "only Google can open a standard token, and playIntegrity has no google")
        }
        var own: CounterKey?
        if let caller {
            own = try await limiter.count(settings.installationRule, by: .installation(caller.installation), in: event)
        }
        var shared: [CounterKey?] = []
        do {
            shared.append(try await limiter.count(settings.addressRule, by: .address(event.clientAddress), in: event))
            shared.append(try await countInBudget(hasAccount: caller?.accountSession != nil, in: event))
            return try await google.open(token.text, package: package)
        } catch let failure as CouldNotCheck {
            // An outage is not the phone's fault, but a call that reached Google may have used its quota.
            let mayHaveCalled = ![.playBudgetSpent, .googleAccessUnavailable].contains(failure.cause)
            await limiter.giveBack(mayHaveCalled ? [own] : [own] + shared)
            throw failure
        }
    }

    private func countInBudget(hasAccount: Bool, in event: CheckEvent) async throws -> CounterKey? {
        do {
            return try await limiter.count(settings.budgetRule(hasAccount: hasAccount), by: .named(""), in: event)
        } catch let refusal as Refusal {
            throw CouldNotCheck(.playBudgetSpent, "the budget allows this caller \(refusal.detail ?? "no more")")
        }
    }
}

extension RefusalReason {
    /// `SESSION-11`: the host did not accept the credentials that the person entered again.
    public static let reauthenticationFailed: Self = Self(
        "SESSION-11", .reauthenticationFailed, "the host did not accept the re-authentication")
}

/// Asks the host whether a person's credentials hold, and bounds the guesses.
struct Reauthenticator: Sendable {
    let accounts: Redacted<any AccountDirectory>
    let limits: VerifierLimits

    /// Refuses credentials that the host does not accept. The attempt is counted first and given back unless it was
    /// wrong, so that guesses sent together cannot pass the limit.
    func requireHolds(_ credentials: Reauthentication, of request: ProvedRequest, in event: CheckEvent) async throws {
        var claimed: [CounterKey?] = []
        let refusal: Refusal?
        do {
            claimed.append(
                try await limits.count(.wrongCredentialsPerAccount, by: .account(request.account), in: event))
            claimed.append(
                try await limits.count(
                    .wrongCredentialsPerInstallation, by: .installation(request.installation), in: event))
            refusal = try await self.refusal(of: credentials, in: request.session)
        } catch {
            await limits.limiter.giveBack(claimed)
            throw error
        }
        if let refusal { throw refusal }
        await limits.limiter.giveBack(claimed)
    }

    private func refusal(of credentials: Reauthentication, in session: AccountSession) async throws -> Refusal? {
        do {
            // A caller who hangs up while the host records a wrong guess must not get the attempt back.
            let holds = try await despiteCancellation {
                try await accounts.value.reauthenticates(session, with: credentials)
            }
            return holds ? nil : Refusal(.reauthenticationFailed)
        } catch let refusal as Refusal {
            return refusal
        }
    }
}

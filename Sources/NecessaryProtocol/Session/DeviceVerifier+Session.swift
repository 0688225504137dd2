extension DeviceVerifier {
    func session(
        of request: DeviceRequest, expecting expected: ExpectedSession.Kind, in event: inout CheckEvent
    ) async throws -> CallerSession {
        if case .named(let installation, let token) = expected {
            return CallerSession(
                kind: .named, installation: installation, tokenSHA256: try Bytes32(sha256Of: token.value))
        }
        let token = try request.bearerToken()
        let tokenSHA256 = try Bytes32(sha256Of: token)

        if token.utf8.starts(with: InstallationSession.tokenPrefix.utf8) {
            if case .account = expected { throw Refusal(.accountSessionNeeded) }
            let session = try InstallationSession(token: token, sealer: keys.installationSessions, now: now)
            return CallerSession(
                kind: .installation(session.id), installation: session.installation, tokenSHA256: tokenSHA256)
        }

        if case .installation = expected { throw Refusal(.installationSessionNeeded) }
        guard let session = try await accounts.value.session(forBearerToken: token) else {
            throw Refusal(.accountSessionUnknown)
        }
        event.account = session.account
        try session.account.requireStorable()
        try session.id.requireStorable()
        guard let installation = session.installation else { throw Refusal(.accountSessionUnbound) }
        return CallerSession(kind: .account(session), installation: installation, tokenSHA256: tokenSHA256)
    }

    /// Asks the host whether the credentials hold. The attempt is counted first and given back unless it was wrong,
    /// so that guesses sent together cannot pass the limit.
    func reauthenticate(_ request: ProvedRequest, with credentials: Reauthentication, in event: CheckEvent) async throws
    {
        var claimed: [CounterKey?] = []
        var isWrong = false
        var failure: (any Error)?
        do {
            claimed.append(try await count(.wrongCredentialsPerAccount, by: .account(request.account), in: event))
            claimed.append(
                try await count(.wrongCredentialsPerInstallation, by: .installation(request.installation), in: event))
            do {
                // Or hanging up while the host records a wrong guess would give the attempt back.
                isWrong = try await despiteCancellation {
                    try await !self.accounts.value.reauthenticates(request.session, with: credentials)
                }
            } catch let refusal as Refusal {
                (isWrong, failure) = (true, refusal)
            }
        } catch {
            failure = error
        }
        if !isWrong { await limiter.giveBack(claimed) }
        if let failure { throw failure }
        if isWrong { throw Refusal(.reauthenticationFailed) }
    }
}

extension RefusalReason {
    public static let reauthenticationFailed: Self = Self(
        "SESSION-11", .reauthenticationFailed, "the host did not accept the re-authentication")
}

extension DeviceRequest {
    package func bearerToken() throws(Refusal) -> String {
        guard var header = try singleHeader("Authorization"), header.utf8.count <= SizeLimits.header else {
            throw Refusal(.bearerTokenMissing, "the Authorization header is absent or too long")
        }
        let words = header.withUTF8 { bytes in
            bytes.split(separator: UInt8(ascii: " ")).map { String(decoding: $0, as: UTF8.self) }
        }
        guard words.count == 2, words[0].equalsIgnoringASCIICase("Bearer") else {
            throw Refusal(.bearerTokenMissing, "the Authorization header is not \"Bearer\" and one token")
        }
        return words[1]
    }
}

extension HostID {
    package func requireStorable() throws(CouldNotCheck) {
        guard isStorable else {
            throw CouldNotCheck(.misuse, "an account or session ID must be 1 to 255 bytes with no NUL")
        }
    }
}

/// Finds the session behind a request's bearer token.
package struct SessionFinder: Sendable {
    /// The host's accounts. They are redacted, since `dump` would show the host's tokens and password hashes.
    let accounts: Redacted<any AccountDirectory>
    let keys: ProtocolKeys
    let clock: any WallClock

    func session(
        of request: DeviceRequest, expecting expected: ExpectedSession.Kind, in event: inout CheckEvent
    ) async throws -> CallerSession {
        if case .named(let installation, let token) = expected {
            return CallerSession(
                kind: .named, installation: installation, tokenSHA256: try Bytes32(sha256Of: token.value))
        }
        let token = try request.bearerToken()
        if case .account = expected, InstallationSession.hasPrefix(token) { throw Refusal(.accountSessionNeeded) }
        if let session = try CallerSession(installationToken: token, keys: keys, at: clock.now) { return session }
        if case .installation = expected { throw Refusal(.installationSessionNeeded) }

        let session = try await accountSession(forBearerToken: token)
        event.account = session.account
        return try CallerSession(session, token: token)
    }

    /// The host's session, whether or not it is bound to an installation.
    package func accountSession(forBearerToken token: String) async throws -> AccountSession {
        guard let session = try await accounts.value.session(forBearerToken: token) else {
            throw Refusal(.accountSessionUnknown)
        }
        return session
    }
}

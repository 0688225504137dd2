extension SimulatedPhone {
    /// Registers and proves the phone's key, as an app does at every launch.
    public mutating func start() async throws {
        try await register()
        try await proveKey()
    }

    /// Registers, takes on the ID that the backend holds for the key, and returns the backend's answer.
    @discardableResult
    public mutating func register(spoiling spoil: Spoil = .nothing) async throws -> JSONObject {
        let answer = try await send(registrationCall(spoiling: spoil))
        installationID = answer["installation_id"]?.string.flatMap(InstallationID.init) ?? installationID
        let isKeyHeld = answer["stepup_key_matches"]?.bool ?? answer["stepup_key_registered"]?.bool
        mustReenrol = isKeyHeld == false
        return answer
    }

    /// Gets a new installation session, and returns its token.
    @discardableResult
    public mutating func proveKey(spoiling spoil: Spoil = .nothing) async throws -> String {
        do {
            return try await proveKeyOnce(spoil)
        } catch let error as ErrorAnswer {
            if error.code == RefusalCode.installationNotFound.name {
                try await register()
            } else {
                try await prepareToRetry(after: error, orAskAgainFor: [.challengeExpired, .challengeUsed])
            }
            return try await proveKeyOnce(spoil)
        }
    }

    /// Scans under the installation session, or under the account session of `token`, which a scan that approves a
    /// request needs.
    @discardableResult
    public mutating func scan(
        token: String? = nil, approving operation: AppRequest? = nil, spoiling spoil: Spoil = .nothing
    ) async throws -> ScanAnswer {
        do {
            return try await scanOnce(token, operation, spoil)
        } catch let error as ErrorAnswer {
            // The phone renews only an installation session, since an account session is the app's to renew.
            if token == nil, error.code == RefusalCode.installationNotFound.name {
                try await start()
            } else if token == nil, error.code == RefusalCode.expiredToken.name {
                try await proveKey()
            } else {
                try await prepareToRetry(
                    after: error, orAskAgainFor: [.integrityChallengeExpired, .integrityChallengeReplay])
            }
            return try await scanOnce(token, operation, spoil)
        }
    }

    /// Returns `request` ready to send, with all the proofs that are asked for. Only a `pin` makes a call to the
    /// backend.
    ///
    /// - Throws: ``ReenrolmentNeeded`` for a step-up while ``mustReenrol`` is set, or ``ErrorAnswer`` if the PIN is
    ///   refused.
    public func sign(
        _ request: AppRequest, token: String, report: ReportID? = nil, stepUp: Bool = false, pin: String? = nil,
        spoiling spoil: Spoil = .nothing
    ) async throws -> DeviceRequest {
        guard !(stepUp && mustReenrol) else { throw ReenrolmentNeeded() }
        let nonce = try SecureRandomSource().bytes32()
        var signed = try proved(request, token: token, stepUp: stepUp, nonce: nonce, spoiling: spoil)
        signed.setHeader("X-Integrity-Report", to: report?.description)
        if let pin {
            let answer = try await send(
                provePINCall(pin, unlocking: request, nonce: nonce, token: token, spoiling: spoil))
            signed.setHeader("X-App-PIN-Proof", to: try answer.needed("app_pin_proof"))
        }
        return signed
    }

    /// Sets the PIN of the account whose session `token` is. The default `credentials` are those of ``TestAccounts``.
    public func setPIN(
        _ pin: String, token: String, credentials: JSONObject = ["password": .string(TestAccounts.password)],
        spoiling spoil: Spoil = .nothing
    ) async throws {
        try await send(setPINCall(pin, token: token, credentials: credentials, spoiling: spoil))
    }

    /// Makes a new step-up key, and uses it from the moment that the backend takes it.
    public mutating func reenrol(
        _ unlock: StepUpUnlock = StepUpUnlock(.biometric), token: String,
        credentials: JSONObject = ["password": .string(TestAccounts.password)], spoiling spoil: Spoil = .nothing
    ) async throws {
        let newKey = try SimulatedKey()
        try await send(reenrolmentCall(newKey, unlock: unlock, token: token, credentials: credentials, spoiling: spoil))
        stepUpKey = newKey
        stepUpUnlock = unlock
        mustReenrol = false
    }

    private mutating func proveKeyOnce(_ spoil: Spoil) async throws -> String {
        let challenge = try await send(keyChallengeCall(spoiling: spoil))
        let token = try await send(keyAnswerCall(to: challenge, spoiling: spoil)).needed("device_token")
        installationToken = token
        return token
    }

    private mutating func scanOnce(_ token: String?, _ operation: AppRequest?, _ spoil: Spoil) async throws
        -> ScanAnswer
    {
        let bearer = if let known = token ?? installationToken { known } else { try await proveKey() }
        let challenge = try await send(scanCall(token: bearer, approving: operation, spoiling: spoil))
        return try await ScanAnswer(send(reportCall(to: challenge, token: bearer, spoiling: spoil)))
    }

    /// Returns if an SDK would try again, which it does once. Otherwise it throws the error.
    private func prepareToRetry(after error: ErrorAnswer, orAskAgainFor codes: [RefusalCode]) async throws {
        if error.status == 429, let seconds = error.retryAfterSeconds, (0...10).contains(seconds) {
            try await wait(seconds)
        } else if !codes.contains(where: { $0.name == error.code }) {
            throw error
        }
    }
}

/// A simulated phone on which an account is signed in.
public struct SimulatedApp: Sendable {
    /// The phone. Change its `measurements` to root it.
    public var phone: SimulatedPhone
    /// The token of the app's account session.
    public var token: String

    /// Makes an app under a session that you opened yourself.
    public init(phone: SimulatedPhone, token: String) {
        self.phone = phone
        self.token = token
    }

    /// Starts a phone, and signs in through a route of your own.
    ///
    /// - Parameters:
    ///   - phone: A phone whose transport reaches that route and the gate's.
    ///   - login: The request with the credentials.
    ///   - tokenMember: The member of your answer that holds the session's token.
    /// - Throws: ``ErrorAnswer`` if the sign-in is refused, or its answer has no token.
    public init(on phone: SimulatedPhone, signingInWith login: AppRequest, tokenMember: String = "token") async throws {
        var phone = phone
        try await phone.register()
        let installationToken = try await phone.proveKey()
        let answer = try await phone.send(phone.proved(login, token: installationToken))
        self.init(phone: phone, token: try answer.needed(tokenMember))
    }

    /// Scans for a request, and returns it ready to send with its report and the second factors that are named.
    public func sign(_ request: AppRequest, stepUp: Bool = false, pin: String? = nil) async throws -> DeviceRequest {
        var phone = phone
        let scan = try await phone.scan(token: token, approving: request)
        return try await phone.sign(request, token: token, report: scan.reportID, stepUp: stepUp, pin: pin)
    }

    /// Has the stand-in for Apple or Google vouch for the installation, which then has `hardware` trust at a gate whose
    /// attestation is `.simulated(by: platforms)`.
    public func attest(by platforms: TestAttestations) async throws {
        switch phone.platform {
        case .android:
            try await phone.attest(token: token, by: platforms, android: CleanMeasurements.androidApp)
        case .ios:
            var key = try TestAppAttestKey(platforms, app: CleanMeasurements.appleApp)
            key.attestedAt = phone.clock.now
            try await phone.attest(token: token) { try key.registration(challenge: $0, suffix: $1) }
        }
    }

    /// Has `newPhone` ask for its approval code, and enters that here, with step-up unless a `pin` is given.
    public func approve(newPhone: SimulatedApp, pin: String? = nil) async throws {
        let asking = try newPhone.phone.proved(AppRequest("/v1/account/phones/code", json: [:]), token: newPhone.token)
        let code = try await newPhone.phone.send(asking).needed("code")
        let approval = AppRequest("/v1/account/phones/approve", json: ["code": .string(code)])
        try await phone.send(phone.sign(approval, token: token, stepUp: pin == nil, pin: pin))
    }
}

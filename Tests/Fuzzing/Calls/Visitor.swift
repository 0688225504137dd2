import NecessaryTesting

/// A new phone, which makes the honest calls that one request needs before it.
struct Visitor {
    private static let pin: String = "482913"
    private static let payout: AppRequest = AppRequest("/payouts", query: "currency=EUR", json: ["amount": 2500])

    var phone: SimulatedPhone
    /// That of an account session on this phone.
    let token: String

    /// Makes the request, and does not send it.
    mutating func prepare(_ request: Tampering.Request, spoiling spoil: Spoil) async throws -> DeviceRequest {
        switch request {
        case .register: break
        case .keyChallenge, .keyProof: try await phone.register()
        default: try await phone.start()
        }
        if request == .provePIN || request == .payout { try await phone.setPIN(Self.pin, token: token) }

        switch request {
        case .register: return phone.registrationCall(spoiling: spoil)
        case .keyChallenge: return phone.keyChallengeCall(spoiling: spoil)
        case .keyProof: return try await phone.keyAnswerCall(to: phone.send(phone.keyChallengeCall()), spoiling: spoil)
        case .scanChallenge: return try phone.scanCall(token: token, approving: Self.payout, spoiling: spoil)
        case .report:
            let token = phone.installationToken ?? token
            return try await phone.reportCall(
                to: phone.send(phone.scanCall(token: token)), token: token, spoiling: spoil)
        case .setPIN: return try phone.setPINCall(Self.pin, token: token, spoiling: spoil)
        case .provePIN:
            return try phone.provePINCall(Self.pin, unlocking: Self.payout, nonce: .zero, token: token, spoiling: spoil)
        case .reenrol:
            return try phone.reenrolmentCall(
                SimulatedKey(), unlock: StepUpUnlock(.biometric), token: token, spoiling: spoil)
        case .payout:
            let report = try await phone.scan(token: token, approving: Self.payout).reportID
            return try await phone.sign(
                Self.payout, token: token, report: report, stepUp: true, pin: Self.pin, spoiling: spoil)
        }
    }
}

extension ApprovedRequest {
    /// Makes an `ApprovedRequest`, for testing a function that takes one.
    ///
    /// A simulated phone goes through the whole protocol with a throwaway verifier, and sends `request` with a scan, a
    /// biometric step-up and the PIN.
    public static func simulated(
        _ request: AppRequest = AppRequest("/"), by account: AccountID = "test-account"
    ) async throws -> ApprovedRequest {
        let server = try TestServer()
        var phone = try await server.startedPhone()
        let token = try server.accounts.signIn(account, on: phone.identity)
        let pin = "246810"
        try await phone.setPIN(pin, token: token)
        let scan = try await phone.scan(token: token, approving: request)
        let signed = try await phone.sign(request, token: token, report: scan.reportID, stepUp: true, pin: pin)
        return try await server.verifier.verify(signed, requiring: [.scan, .stepUp(.biometric), .appPIN])
    }
}

/// A route that a host builds on admission, for the vectors and the fuzzer. `X-App-Id` names its application.
package enum AdmissionRoute: Sendable {
    case challenge
    /// The body is the registration.
    case keyRegistration
    /// The body is the assertion.
    case assertion(over: [UInt8])
    /// The body is the Play Integrity token with its challenge.
    case integrityToken(over: [UInt8])
    case admit(AdmissionAction)

    /// Returns the body of the answer, and the trust for a session to keep.
    package func answer(_ request: DeviceRequest, in session: SessionTrust?, by admission: AppAdmission) async throws
        -> (json: JSONObject, trust: SessionTrust?)
    {
        let credentials = try AdmissionRequest(request, session: session)
        let application = credentials.application
        let address = request.clientAddress
        switch self {
        case .challenge:
            return (try await admission.challenge(for: application, from: address).json, nil)
        case .keyRegistration:
            try await admission.registerKey(request.jsonBody(), for: application, from: address)
            return ([:], nil)
        case .assertion(let payload):
            try await admission.verify(assertion: request.jsonBody(), over: payload, for: application, from: address)
            return ([:], nil)
        case .integrityToken(let payload):
            try await admission.verify(
                integrityToken: request.jsonBody(), over: payload, for: application, from: address)
            return ([:], nil)
        case .admit(let action):
            let admitted = try await admission.admit(action, credentials)
            var json: JSONObject = ["credential": .string(admitted.credential.name)]
            json["attestation"] = admitted.trust.map { .object($0.json) }
            return (json, admitted.trust)
        }
    }
}

/// What an app asks for in the query with which it opens the browser.
struct AuthorizationRequest {
    let platform: PhonePlatform
    let appVersion: ClientVersion
    let challenge: Bytes32
    let state: String

    /// The request's one spelling as a query, which is safe in a header.
    var query: String {
        let version = appVersion.description.pieces(between: "+").joined(separator: "%2B")
        return "client=\(platform.rawValue)&app_version=\(version)&code_challenge=\(challenge.base64URL)"
            + "&code_challenge_method=\(Contract.challengeMethod)&state=\(state)"
    }
}

extension AuthorizationRequest {
    init(query: String) throws(Refusal) {
        guard let parameters = Parameters(query) else { throw Refusal(.authorizationUnreadable) }
        guard let platform = PhonePlatform(client: parameters["client"]),
            let appVersion = parameters["app_version"].flatMap(ClientVersion.init)
        else { throw Refusal(.authorizationClientMalformed) }
        guard parameters["code_challenge_method"]?.hasSameBytes(as: Contract.challengeMethod) == true else {
            throw Refusal(.challengeMethodNotS256)
        }
        guard let challenge = parameters["code_challenge"].flatMap(Bytes32.init(base64URL:)) else {
            throw Refusal(.codeChallengeMalformed)
        }
        guard let state = parameters["state"], state.isUnreserved(Contract.stateLengths) else {
            throw Refusal(.stateMalformed)
        }
        self.init(platform: platform, appVersion: appVersion, challenge: challenge, state: state)
    }
}

extension PhonePlatform {
    init?(client: String?) {
        guard let platform = Self.allCases.first(where: { client?.hasSameBytes(as: $0.rawValue) == true }) else {
            return nil
        }
        self = platform
    }
}

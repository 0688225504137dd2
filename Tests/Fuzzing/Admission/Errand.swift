import NecessaryTesting

/// One kind of honest request to admission: where it goes, and what it offers.
struct Errand: Sendable {
    enum Route: Sendable {
        case challenge, keyRegistration, payload, installation
        case admit(AdmissionAction)
    }

    enum Credential: Sendable {
        case nothing, session, apiKey, origin
        case newKey, assertion, simulator
        case chain, cannotAttest
        /// No signature of it can be checked, so a changed key description gets as far as being read.
        case loneLeaf
        case classicToken
        /// The host's Google takes it for its own verdict in base64, so a changed verdict gets as far as being read.
        case standardToken
    }

    /// An input's first byte is a place in this list. Add to its end, so that saved inputs keep their meaning.
    static let all: [Self] = [
        Self(.challenge, .nothing),
        Self(.keyRegistration, .newKey),
        Self(.payload, .assertion),
        Self(.admit(.signIn), .assertion),
        Self(.admit(.signIn), .chain),
        Self(.admit(.signIn), .cannotAttest),
        Self(.admit(.signIn), .simulator),
        Self(.admit(.signIn), .origin),
        Self(.admit(.guestSession), .loneLeaf),
        Self(.admit(.textMessageCode), .chain),
        Self(.admit(.emailCode), .nothing),
        Self(.admit(.request), .session),
        Self(.admit(.request), .apiKey),
        Self(.installation, .nothing),
        Self(.installation, .newKey),
        Self(.installation, .assertion),
        Self(.installation, .chain),
        Self(.installation, .cannotAttest),
        Self(.admit(.signIn), .classicToken),
        Self(.admit(.signIn), .standardToken),
        Self(.installation, .classicToken),
        Self(.installation, .standardToken),
    ]

    let route: Route
    let credential: Credential

    private init(_ route: Route, _ credential: Credential) {
        self.route = route
        self.credential = credential
    }

    var platform: PhonePlatform { [.newKey, .assertion, .simulator].contains(credential) ? .ios : .android }
}

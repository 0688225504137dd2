/// Why the app stopped a sign-in. It quotes nothing that was received.
public struct SignInFailure: Error, Hashable, CustomStringConvertible {
    /// A name that never changes, such as `CALLBACK-4`.
    public let id: String
    public let next: NextStep
    private let summary: String

    private init(_ id: String, _ next: NextStep, _ summary: String) {
        self.id = id
        self.next = next
        self.summary = summary
    }

    /// For a log.
    public var description: String { "\(id) \(summary)" }

    /// For the person.
    public var message: String {
        switch next {
        case .updateApp: "Update the app to sign in."
        case .signIn: "You are not signed in. Start again when you are ready."
        default: "Signing in is not available on this server."
        }
    }

    public static let configurationUnreadable: Self = Self("CONFIG-1", .stop, "the configuration cannot be read")
    public static let contractUnsupported: Self = Self("CONFIG-2", .updateApp, "the contract's version is not 2")
    public static let signInDisabled: Self = Self("CONFIG-3", .stop, "sign-in is off, or not offered on this platform")
    public static let originNotApproved: Self = Self("CONFIG-4", .stop, "the origin is not the approved one")
    public static let s256NotOffered: Self = Self("CONFIG-5", .stop, "S256 is not offered")
    public static let pathNotRelative: Self = Self("CONFIG-6", .stop, "a path is not a plain one on this origin")
    public static let appTooOld: Self = Self("CONFIG-7", .updateApp, "the app is older than the minimum")

    public static let nothingPending: Self = Self("CALLBACK-1", .signIn, "no sign-in is under way")
    public static let callbackMalformed: Self = Self("CALLBACK-2", .signIn, "the URL is too long or not visible ASCII")
    public static let schemeNotHTTPS: Self = Self("CALLBACK-3", .signIn, "the scheme is not https")
    public static let fragmentPresent: Self = Self("CALLBACK-4", .signIn, "the URL has a fragment")
    public static let userInfoPresent: Self = Self("CALLBACK-5", .signIn, "the URL has user information")
    public static let portPresent: Self = Self("CALLBACK-6", .signIn, "the URL has a port")
    public static let hostMismatch: Self = Self("CALLBACK-7", .signIn, "the host is not the approved one")
    public static let pathMismatch: Self = Self("CALLBACK-8", .signIn, "the path is not the callback's")
    public static let resultMalformed: Self = Self("CALLBACK-9", .signIn, "the query is not a callback's")
    public static let stateMismatch: Self = Self("CALLBACK-10", .signIn, "the state is not the pending one")
    public static let declined: Self = Self("CALLBACK-11", .signIn, "the person cancelled")
}

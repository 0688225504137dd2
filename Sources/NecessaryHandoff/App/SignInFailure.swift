/// Why the app stopped a sign-in. It quotes nothing that was received.
public struct SignInFailure: Error, Hashable, CustomStringConvertible {
    /// The ID of the rule that failed, such as `CALLBACK-4`, which never changes.
    public let id: String
    /// What the app should do next: stop, update or sign in again.
    public let next: NextStep
    private let summary: String

    private init(_ id: String, _ next: NextStep, _ summary: String) {
        self.id = id
        self.next = next
        self.summary = summary
    }

    /// The rule's ID and a summary, for a log.
    public var description: String { "\(id) \(summary)" }

    /// What to show the person, in English.
    public var message: String {
        switch next {
        case .updateApp: "Update the app to sign in."
        case .signIn: "You are not signed in. Start again when you are ready."
        default: "Signing in is not available on this server."
        }
    }

    /// `CONFIG-1`: the configuration is too large, or is no JSON object with an integer `contractVersion`.
    public static let configurationUnreadable: Self = Self("CONFIG-1", .stop, "the configuration cannot be read")
    /// `CONFIG-2`: the server's contract is not version 2.
    public static let contractUnsupported: Self = Self("CONFIG-2", .updateApp, "the contract's version is not 2")
    /// `CONFIG-3`: sign-in is off, or is not offered on the app's platform.
    public static let signInDisabled: Self = Self("CONFIG-3", .stop, "sign-in is off, or not offered on this platform")
    /// `CONFIG-4`: the configuration names another origin than the app was built for.
    public static let originNotApproved: Self = Self("CONFIG-4", .stop, "the origin is not the approved one")
    /// `CONFIG-5`: the server does not offer the challenge method `S256`.
    public static let s256NotOffered: Self = Self("CONFIG-5", .stop, "S256 is not offered")
    /// `CONFIG-6`: the authorisation path or the exchange path is not a plain path on this origin.
    public static let pathNotRelative: Self = Self("CONFIG-6", .stop, "a path is not a plain one on this origin")
    /// `CONFIG-7`: the app is older than the server's minimum.
    public static let appTooOld: Self = Self("CONFIG-7", .updateApp, "the app is older than the minimum")

    /// `CALLBACK-1`: a callback came while no attempt was pending.
    public static let nothingPending: Self = Self("CALLBACK-1", .signIn, "no sign-in is under way")
    /// `CALLBACK-2`: the URL is over 4,096 bytes, or is not all visible ASCII.
    public static let callbackMalformed: Self = Self("CALLBACK-2", .signIn, "the URL is too long or not visible ASCII")
    /// `CALLBACK-3`: the URL does not begin with `https://`.
    public static let schemeNotHTTPS: Self = Self("CALLBACK-3", .signIn, "the scheme is not https")
    /// `CALLBACK-4`: the URL has a fragment.
    public static let fragmentPresent: Self = Self("CALLBACK-4", .signIn, "the URL has a fragment")
    /// `CALLBACK-5`: the URL has user information before its host.
    public static let userInfoPresent: Self = Self("CALLBACK-5", .signIn, "the URL has user information")
    /// `CALLBACK-6`: the URL has a port, even if that is 443.
    public static let portPresent: Self = Self("CALLBACK-6", .signIn, "the URL has a port")
    /// `CALLBACK-7`: the URL's host is not the origin's.
    public static let hostMismatch: Self = Self("CALLBACK-7", .signIn, "the host is not the approved one")
    /// `CALLBACK-8`: the URL's path is not the callback's.
    public static let pathMismatch: Self = Self("CALLBACK-8", .signIn, "the path is not the callback's")
    /// `CALLBACK-9`: the query is not a state with either a code or `error=access_denied`.
    public static let resultMalformed: Self = Self("CALLBACK-9", .signIn, "the query is not a callback's")
    /// `CALLBACK-10`: the state is not that of the pending attempt.
    public static let stateMismatch: Self = Self("CALLBACK-10", .signIn, "the state is not the pending one")
    /// `CALLBACK-11`: the person cancelled in the browser.
    public static let declined: Self = Self("CALLBACK-11", .signIn, "the person cancelled")
}

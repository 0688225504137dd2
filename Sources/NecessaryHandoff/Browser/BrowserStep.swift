/// The host's web session, in which someone is signed in. Printing one does not show its secret.
public struct BrowserSession: Sendable {
    /// The account that is signed in.
    public let account: AccountID
    let secret: Redacted<String>

    /// Makes a session from your own record of who is signed in.
    ///
    /// - Parameters:
    ///   - account: Who is signed in.
    ///   - secret: Text that this browser session alone has, such as its cookie. A confirmation is bound to it.
    public init(account: AccountID, secret: String) {
        self.account = account
        self.secret = Redacted(secret)
    }
}

/// What the browser gets next. Printing one shows no state, form token or code.
public enum BrowserStep: Sendable {
    /// Nobody is signed in. Show your own sign-in, and then send ``BrowserTarget/redirect``.
    case signIn(then: BrowserTarget)
    /// Ask the person, with ``ConfirmationForm/page(appName:accountName:)`` or a page of your own.
    case confirm(ConfirmationForm)
    /// The person has answered. Send the ``BrowserTarget/redirect`` to the callback.
    case finish(BrowserTarget)
}

/// A place on this origin to send the browser to. It holds a state and perhaps a code, so do not log it.
public struct BrowserTarget: Sendable {
    private let target: Redacted<String>

    init(_ target: String) {
        self.target = Redacted(target)
    }

    /// The target as text: a path with its query, or the callback's whole URL.
    public var text: String { target.value }
    /// A 303 answer that sends the browser to the target.
    public var redirect: DeviceAnswer { DeviceAnswer(redirectingTo: text) }
}

/// The form that asks the person to confirm, which works for ten minutes.
///
/// It posts ``token`` as `confirmation`, and `decision` as `allow` or `deny`, to ``action``.
public struct ConfirmationForm: Sendable {
    /// The platform that the app says it runs on.
    public let platform: PhonePlatform
    /// The version that the app says it has.
    public let appVersion: ClientVersion
    /// Where the form must be posted.
    public let action: BrowserTarget
    let sealed: Redacted<String>

    /// The value of the form's `confirmation` field, which is bound to this request and browser session.
    public var token: String { sealed.value }
}

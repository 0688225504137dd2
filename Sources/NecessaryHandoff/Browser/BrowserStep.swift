/// The host's web session, in which someone is signed in. Printing one does not show its secret.
public struct BrowserSession: Sendable {
    public let account: AccountID
    let secret: Redacted<String>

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

    public var text: String { target.value }
    public var redirect: DeviceAnswer { DeviceAnswer(redirectingTo: text) }
}

/// A form that posts ``token`` as `confirmation`, and `decision` as `allow` or `deny`, to ``action``.
public struct ConfirmationForm: Sendable {
    public let platform: PhonePlatform
    public let appVersion: ClientVersion
    public let action: BrowserTarget
    let sealed: Redacted<String>

    public var token: String { sealed.value }
}

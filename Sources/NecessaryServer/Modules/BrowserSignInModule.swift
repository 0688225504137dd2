/// Your web site's side of browser-to-app sign-in. Its session and its password form stay yours.
public protocol WebAccounts: HandoffAccounts {
    /// Who is signed in in the browser that sent this request, or `nil` if nobody is.
    func visitor(of request: DeviceRequest) async throws -> WebVisitor?

    /// The answer for a browser in which nobody is signed in: your sign-in page, or a redirect to it. Once the person
    /// has signed in, send them to `target`.
    func signInPage(for request: DeviceRequest, returningTo target: BrowserTarget) async throws -> DeviceAnswer
}

/// Someone who is signed in on your web site. Printing one shows neither the name nor the secret.
public struct WebVisitor: Sendable {
    let session: BrowserSession
    let name: Redacted<String>

    /// Describes a visitor who has a live web session.
    ///
    /// - Parameters:
    ///   - account: Who is signed in.
    ///   - name: What the confirmation page calls the account.
    ///   - secret: Text that this browser session alone has, such as its cookie.
    public init(account: AccountID, name: String, secret: String) {
        session = BrowserSession(account: account, secret: secret)
        self.name = Redacted(name)
    }
}

/// The module that signs your app in through your web site, so that the app never sees a password.
///
/// ```swift
/// var settings = GateSettings()
/// settings.browserSignIn = .on(origin: "https://example.com", appName: "Wallet", accounts: site)
/// ```
public struct BrowserSignInModule: Sendable {
    /// Whether the app can sign in this way, which it can by default. While this is false the app is told that sign-in
    /// is off, and open sessions go on.
    public var isEnabled: Bool = true
    /// The engine's settings: paths, binding and lifetimes. The gate puts its path prefix before the exchange and
    /// session paths, and its clock, observer and random source are the gate's.
    public var settings: HandoffSettings = HandoffSettings()
    private let origin: String
    private let appName: String
    private let accounts: Redacted<any WebAccounts>

    /// Turns browser-to-app sign-in on. By calling this you vouch that the site is meant for real accounts, that
    /// browsers trust its certificate, and that its session cookies are `Secure` and `HttpOnly`.
    ///
    /// - Parameters:
    ///   - origin: The site's origin, such as `https://example.com`.
    ///   - appName: What the confirmation page calls the app.
    ///   - accounts: Your web sessions.
    public static func on(origin: String, appName: String, accounts: any WebAccounts) -> BrowserSignInModule {
        BrowserSignInModule(origin: origin, appName: appName, accounts: Redacted(accounts))
    }

    func engine(_ wiring: Wiring, pathPrefix: String, risk: GateRisk?) throws -> AppHandoff {
        var shared = try wiring.shared(with: settings, called: "browserSignIn.settings")
        shared.random = try wiring.random(inPlaceOf: settings.random, of: "browserSignIn.settings")
        // The SDKs can prove only what is under their base URL.
        for path in [\HandoffNames.exchangePath, \.sessionPath] {
            shared.names[keyPath: path] = pathPrefix + shared.names[keyPath: path]
        }
        if wiring.mode == .observing {
            shared.codesPerAccount.observe()
            shared.exchangesPerAddress.observe()
        }
        if let risk {
            // The sign-in counts as having a second factor, since the web site has had its say on factors and the app
            // could give none here.
            shared.signInGuard = { account, caller, address, open in
                try await risk.signingIn(
                    .signIn, account, by: caller, from: address, hasSecondFactor: true, in: wiring.mode
                ) { _ in try await open() }
            }
        }
        return try AppHandoff(
            keys: wiring.keys, store: wiring.store, accounts: accounts.value, site: site(of: wiring.apps),
            settings: shared)
    }

    /// The routes of the browser's two steps, whose errors are pages.
    func routes(of handoff: AppHandoff) -> [DeviceRoute] {
        ["GET", "POST"].map { method in
            DeviceRoute(method, settings.names.authorizationPath) { request in
                do {
                    return try await authorize(request, with: handoff)
                } catch {
                    let failure = (error as? any CheckError) ?? CouldNotCheck.because(error)
                    return failure.handoffPage
                }
            }
        }
    }

    private func authorize(_ request: DeviceRequest, with handoff: AppHandoff) async throws -> DeviceAnswer {
        let visitor = try await handoff.askingHost(about: request) { try await accounts.value.visitor(of: request) }
        switch try await handoff.authorize(request, in: visitor?.session) {
        case .signIn(let target):
            return try await handoff.askingHost(about: request) {
                try await accounts.value.signInPage(for: request, returningTo: target)
            }
        case .confirm(let form): return form.page(appName: appName, accountName: visitor?.name.value ?? "")
        case .finish(let target): return target.redirect
        }
    }

    private func site(of apps: AppCatalogue) throws(ConfigurationError) -> HandoffSite {
        var site = HandoffSite()
        site.isEnabled = isEnabled
        site.origin = origin
        site.servesRealAccounts = true
        site.hasTrustedCertificate = true
        site.hasSecureCookies = true
        site.platforms = apps.platforms
        site.appleApps = apps.appleApps
        site.androidApps = apps.androidApps
        guard isEnabled else { return site }

        guard site.missing.isEmpty else {
            let steps = site.missing.map { $0 == .platforms ? "\($0), by adding an app to apps" : $0.description }
            throw ConfigurationError("browser sign-in is not ready: \(steps.joined(separator: "; "))")
        }
        return site
    }
}

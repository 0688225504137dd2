import NecessaryHandoff

/// Browser-to-app sign-in, and the account's list of devices.
struct SignInRoutes {
    private static let devicesPath: String = "/account/devices"

    let handoff: AppHandoff
    private let web: WebSessions
    private let authorizationPath: String

    init(_ options: Options, keys: Keyring, store: any HandoffStore, accounts: DemoAccounts, observer: CheckObserver?)
        throws
    {
        var site = HandoffSite()
        if let origin = options.signInOrigin {
            (site.isEnabled, site.origin) = (true, origin)
            // Giving the option vouches for the first two. `WebSessions` sees to the third.
            (site.servesRealAccounts, site.hasTrustedCertificate, site.hasSecureCookies) = (true, true, true)
            (site.appleApps, site.androidApps) = try options.apps()
            if site.appleApps.isEmpty { site.platforms.remove(.ios) }
            if site.androidApps.isEmpty { site.platforms.remove(.android) }
            guard site.missing.isEmpty else {
                throw StartError("--sign-in is not ready: " + site.missing.map(\.description).joined(separator: "; "))
            }
        }

        var settings = HandoffSettings()
        settings.observer = observer
        settings.binding = options.allowsUnboundSessions ? .optional : .required
        if site.isEnabled {
            // The SDKs can prove only what is under their base URL.
            settings.names.exchangePath = options.pathPrefix + settings.names.exchangePath
            settings.names.sessionPath = options.pathPrefix + settings.names.sessionPath
        }
        if !options.hasRateLimits { (settings.codesPerAccount.mode, settings.exchangesPerAddress.mode) = (.off, .off) }
        handoff = try AppHandoff(keys: keys, store: store, accounts: accounts, site: site, settings: settings)
        web = WebSessions(accounts: accounts, origin: site.origin)
        authorizationPath = settings.names.authorizationPath
    }

    /// `nil` for any other route.
    func answer(_ request: DeviceRequest, verifier: DeviceVerifier) async -> DeviceAnswer? {
        do {
            if request.path == authorizationPath { return try await authorize(request) }
            if request.path == Self.devicesPath, handoff.site.isEnabled { return try await devices(request) }
        } catch {
            let failure =
                error as? any CheckError ?? CouldNotCheck(.dependencyFailed, "a page failed", underlyingError: error)
            CallNotes.current?.failure = failure
            return failure.handoffPage
        }
        return await handoff.answer(request, provedBy: verifier)
    }

    private func authorize(_ request: DeviceRequest) async throws -> DeviceAnswer {
        let visitor = try await web.visitor(of: request)
        switch try await handoff.authorize(request, in: visitor?.session) {
        case .signIn(let target): return try await web.signIn(request, then: target.text)
        case .confirm(let form): return form.page(appName: "the sample app", accountName: visitor?.handle ?? "")
        case .finish(let target): return target.redirect
        }
    }

    private func devices(_ request: DeviceRequest) async throws -> DeviceAnswer {
        guard let account = try await web.visitor(of: request)?.session.account else {
            return try await web.signIn(request, then: Self.devicesPath)
        }
        if request.method == "POST", let id = try web.form(in: request)["revoke"].flatMap(HandoffID.init) {
            try await handoff.revoke(.session(id, of: account))
        }
        return WebPages.devices(try await handoff.sessions(of: account))
    }
}

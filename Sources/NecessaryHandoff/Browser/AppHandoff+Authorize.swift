extension AppHandoff {
    private static let confirmationSeconds: Int = 600

    /// Checks a browser's `GET` or `POST` of the authorisation path, and says what the browser gets next.
    ///
    /// Only the `POST` of a form that this method gave to the same browser session makes a code. Answer an error with
    /// its `handoffPage`.
    ///
    /// ```swift
    /// let browser = user.map { BrowserSession(account: $0.id, secret: sessionCookie) }
    /// do {
    ///     switch try await handoff.authorize(request, in: browser) {
    ///     case .signIn(let target): return signInPage(returningTo: target.text)
    ///     case .confirm(let form): return form.page(appName: "Wallet", accountName: name)
    ///     case .finish(let target): return target.redirect
    ///     }
    /// } catch let error as any CheckError {
    ///     return error.handoffPage
    /// }
    /// ```
    ///
    /// - Parameters:
    ///   - request: The browser's request, with its whole body.
    ///   - browser: Your web session in that browser, or `nil` if nobody is signed in.
    public func authorize(_ request: DeviceRequest, in browser: BrowserSession?) async throws -> BrowserStep {
        try await checking(.handoffAuthorization, request) { event in
            event.account = browser?.account
            let site = site
            try site.requireReady()
            let asked = try authorization(in: request, on: site)
            let target = BrowserTarget("\(settings.names.authorizationPath)?\(asked.query)")
            guard let browser else {
                event.decision = "sign_in"
                return .signIn(then: target)
            }
            try browser.account.requireStorable()
            guard !browser.secret.value.isEmpty else {
                throw CouldNotCheck(.misuse, "a browser session needs a secret")
            }

            do {
                _ = try await summary(of: browser.account, else: .accountCannotAuthorize)
                guard request.method.hasSameBytes(as: "POST") else {
                    event.decision = "confirm"
                    return .confirm(try form(for: asked, in: browser, action: target))
                }
                let isAllowed = try decision(in: request, on: asked, in: browser, origin: site.origin)
                let code = isAllowed ? try await issueCode(for: asked, to: browser.account, in: event) : nil
                event.decision = isAllowed ? "allowed" : "declined"
                return .finish(BrowserTarget(callback(CallbackResult(code: code, state: asked.state), on: site)))
            } catch let refusal as Refusal {
                let entry = auditRecord(.codeRefused, of: browser.account, asked.platform, asked.appVersion.description)
                await record(refusal, as: entry, in: event)
                throw refusal
            }
        }
    }

    /// Runs the host's part of an authorisation. The observer hears of it only if it fails.
    package func askingHost<Value>(about request: DeviceRequest, _ step: () async throws -> Value) async throws -> Value
    {
        let event = CheckEvent(.handoffAuthorization, at: now, clientAddress: request.clientAddress)
        do {
            return try await step()
        } catch {
            throw watch.reporting(error, in: event)
        }
    }

    /// The callback's URL. Nothing of the request decides where it leads.
    func callback(_ result: CallbackResult, on site: HandoffSite) -> String {
        "\(site.origin)\(settings.names.callbackPath)?\(result.query)"
    }

    private func authorization(in request: DeviceRequest, on site: HandoffSite) throws -> AuthorizationRequest {
        let (path, query) = request.target.cut(at: "?")
        guard ["GET", "POST"].contains(where: request.method.hasSameBytes),
            path.hasSameBytes(as: settings.names.authorizationPath)
        else { throw Refusal(.authorizationUnreadable) }
        let asked = try AuthorizationRequest(query: query ?? "")
        guard site.platforms.contains(asked.platform) else {
            throw Refusal(.platformNotOffered, asked.platform.rawValue)
        }
        try requireMinimum(asked.appVersion.description, on: asked.platform, else: .appTooOldToAuthorize)
        return asked
    }

    private func form(for asked: AuthorizationRequest, in browser: BrowserSession, action: BrowserTarget) throws
        -> ConfirmationForm
    {
        let expiry = FieldWriter().adding(now.adding(seconds: Self.confirmationSeconds))
        return ConfirmationForm(
            platform: asked.platform, appVersion: asked.appVersion, action: action,
            sealed: Redacted(try confirmations.seal(expiry, context: context(asked, browser))))
    }

    /// Whether the person allowed it. Anything but `allow` declines.
    private func decision(
        in request: DeviceRequest, on asked: AuthorizationRequest, in browser: BrowserSession, origin: String
    ) throws -> Bool {
        // Under a gateway's `no-referrer` a browser hides the origin, and says in another header that it is ours.
        let own = request.values(ofHeader: "Sec-Fetch-Site") == ["same-origin"] ? [origin, "null"] : [origin]
        if let foreign = request.values(ofHeader: "Origin").first(where: { !own.contains(where: $0.hasSameBytes) }) {
            throw Refusal(.confirmationCrossSite, foreign.quoted)
        }
        guard request.body.count <= Contract.longestMessage,
            let form = Parameters(String(decoding: request.body, as: UTF8.self)), let token = form["confirmation"],
            case .fields(var fields) = try confirmations.open(token, context: context(asked, browser)),
            let expiresAt = fields.time()
        else { throw Refusal(.confirmationNotIssued) }
        guard now < expiresAt else { throw Refusal(.confirmationExpired, "at \(expiresAt)") }
        return form["decision"]?.hasSameBytes(as: "allow") == true
    }

    private func context(_ asked: AuthorizationRequest, _ browser: BrowserSession) throws -> Bytes32 {
        try Bytes32(
            sha256Of: FieldWriter().adding(browser.account.text).adding(browser.secret.value).adding(asked.query).bytes)
    }

    private func issueCode(for asked: AuthorizationRequest, to account: AccountID, in event: CheckEvent) async throws
        -> Bytes32
    {
        try await limiter.count(settings.codeLimit, by: .account(account), in: event)
        let code = try settings.random.bytes32()
        let now = now
        let handoff = try HandoffRecord(
            id: HandoffID(random: settings.random), account: account, platform: asked.platform,
            appVersion: asked.appVersion.description, codeSHA256: Bytes32(sha256Of: code.base64URL),
            challenge: asked.challenge, issuedAt: now, codeExpiresAt: now.adding(seconds: Contract.codeSeconds))
        try await store.insert(handoff)
        try await record(.codeIssued, of: [handoff])
        return code
    }
}

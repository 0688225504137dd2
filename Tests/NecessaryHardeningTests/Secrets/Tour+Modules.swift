import NecessaryHandoff
import NecessaryLockout
import NecessaryRisk
import NecessaryTesting
import TestSupport
import Testing

extension Tour {
    func visitAdmission() async throws {
        try await admission.configure("app", by: "developer") {
            $0.appleApps = [Self.appleApp]
            $0.androidApps = [Self.androidApp]
        }
        let key = secrets.mark(try await admission.createAPIKey(for: "app", by: "developer"), as: "an API key")
        var request = AdmissionRequest(application: "app", clientAddress: nil)
        request.apiKey = key
        show(try await admission.admit(.signIn, show(request)))
        request.apiKey = key + "x"
        await refused { try await admission.admit(.signIn, request) }

        var apple = try TestAppAttestKey(platform, app: Self.appleApp)
        func challenge() async throws -> String { show(try await admission.challenge(for: "app", from: nil)).text }
        let registration = try await apple.registration(challenge: challenge(), suffix: "app.register")
        show(try await admission.registerKey(registration, for: "app", from: nil))
        let assertion = try await apple.proof(challenge: challenge(), suffix: "app.sign-in")
        secrets.mark(try #require(assertion["assertion"]?.string), as: "an assertion")
        request.attestation = .object(assertion)
        show(try await admission.admit(.signIn, show(request)))
        await refused { try await admission.admit(.signIn, request) }

        let (phone, token) = try await signedInPhone()
        try await phone.attest(token: token, by: platform, android: Self.androidApp)
        await refused { try await phone.attest(token: token) { _, _ in assertion } }
        show(try await admission.trust(of: phone.identity))
        show(try await admission.status(of: "app"))
    }

    func visitApple() async throws {
        let scalar = try SecureRandomSource().bytes32().bytes
        secrets.mark(scalar, as: "the key for Apple")
        let pem = p8(of: scalar)
        let token = Array(secrets.mark("MarkedDeviceToken", as: "a DeviceCheck token").utf8)

        for status in [200, 400, 401, nil] {
            let services = try AppleServices(teamID: "EXAMPLE001", keyID: "KEY1", privateKeyPEM: pem) { request in
                let bearer = self.show(request).headers.first { $0.name == "Authorization" }?.value ?? ""
                self.secrets.mark(String(bearer.suffix(80)), as: "a token for Apple")
                guard let status else { throw TalkativeError(quoting: bearer) }
                return DeviceAnswer(status: status, headers: [], body: Array("Bad Device Token".utf8))
            }
            let check = DeviceCheck(services)
            if status == 200 { try await check.validate(token: token) }
            await refused { try await check.query(token: token) as Any }
            show(check)
        }
        await refused {
            try AppleServices(teamID: "", keyID: "", privateKeyPEM: String(pem.dropFirst())) { _ in
                throw CancellationError()
            }
        }
    }

    func visitRisk() async throws {
        let first = try await signedInPhone()
        let second = try await signedInPhone()
        func proved(by user: (phone: SimulatedPhone, token: String)) async throws -> ProvedRequest {
            try await verifier.prove(user.phone.proved(AppRequest("/any"), token: user.token))
        }
        let payee = secrets.mark("MarkedPayee01", as: "a payee", isGuessable: true)
        let payout = show(RiskEvent.payout(2500, to: payee))
        try await risk.importAccount("alice", openedAt: clock.now, payees: [payee: clock.now])
        try await risk.record(payout, by: show(RiskContext(proved(by: first).caller)))
        clock.advance(seconds: 2 * 86_400)
        try await risk.record(.incomingPayment(1, from: payee), by: RiskContext(account: "alice"))
        show(try await proved(by: first).require([risk.requirement(for: payout)]))
        await refused { try await proved(by: second).require([risk.requirement(for: payout)]) }

        let code = show(try await risk.approvalCode(for: proved(by: second))).digits
        secrets.mark(code, as: "an approval code", isGuessable: true)
        let approver = try await proved(by: first).require([])
        show(try await risk.approvePhone(showing: code, by: approver))
        await refused { try await risk.approvePhone(showing: code, by: approver) }
        _ = try await risk.approvalCode(for: proved(by: second))
        show(try await risk.decide(payout, by: RiskContext(proved(by: second).caller)))
        show(try await risk.connections(of: "alice"))
        show(try await risk.operatorPage(show(risk.report()), showing: "alice"))
    }

    func visitHandoff() async throws {
        let browser = show(BrowserSession(account: "alice", secret: secrets.mark("MarkedCookie", as: "a cookie")))
        func request(_ method: String, _ url: String, _ body: String = "") -> DeviceRequest {
            DeviceRequest(
                method: method, target: String(url.trimmingPrefix(Self.origin)), headers: [], body: Array(body.utf8),
                clientAddress: nil)
        }
        var app = try SignInClient(origin: Self.origin, platform: .ios, appVersion: #require(ClientVersion("1.0.0+1")))
        let url = try await app.begin(configuration: answer(request("GET", app.configurationURL)).body)
        secrets.mark(String(url.suffix(43)), as: "a sign-in's state")
        show(app)

        show(try await handoff.authorize(request("GET", url), in: nil))
        await refused { try await handoff.authorize(request("GET", url + "!"), in: browser) }
        guard case .confirm(let form) = show(try await handoff.authorize(request("GET", url), in: browser)) else {
            throw TalkativeError(quoting: "no form")
        }
        show(form.page(appName: "App", accountName: "Alice"))
        let posted = "decision=allow&confirmation=" + secrets.mark(form.token, as: "a form's token")
        await refused { try await handoff.authorize(request("POST", url, posted + "x"), in: browser) }
        guard case .finish(let target) = show(try await handoff.authorize(request("POST", url, posted), in: browser))
        else { throw TalkativeError(quoting: "no callback") }
        show(target.redirect)
        _ = try await answer(request("GET", target.text))

        var misled = app
        await refused { try misled.complete(callback: target.text + "x") }
        let exchange = try app.complete(callback: target.text)
        var grant = try JSONObject(parsing: exchange.body)
        for (name, value) in grant.members { secrets.mark(try #require(value.string), as: "a sign-in's \(name)") }
        grant["codeVerifier"] = .string(secrets.mark(String(repeating: "Marked~", count: 7), as: "a wrong verifier"))
        var stolen = exchange
        stolen.body = grant.serialized()

        let carrier = try SimulatedPhone { try await self.answer($0) }
        await refused { try await carrier.send(stolen) }
        let token = try #require(try await carrier.send(exchange)["sessionToken"]?.string)
        await refused { try await carrier.send(exchange) }
        var use = request("DELETE", HandoffNames().sessionPath)
        use.setHeader("Authorization", to: "Bearer " + secrets.mark(token, as: "an app session's token"))
        show(try await handoff.signedInApp(of: use, provedBy: verifier))
        show(try await handoff.sessions(of: "alice"))
        try await carrier.send(use)
        await refused { try await carrier.send(use) }
        show(try await handoff.audit(of: "alice"))
    }

    func visitLockout() async throws {
        let (phone, token) = try await signedInPhone()
        let hint = try #require(phone.reinstallHint)
        secrets.mark(hint.bytes, as: "a phone's identifier")
        show(try Registration(json: JSONObject(parsing: phone.registrationCall().body)))

        let traces = Locked<[LockoutTrace]>([])
        let parts = FailingParts(token: Redacted(token))
        var settings = LockoutSettings()
        settings.wait = { _ in }
        settings.observer = { trace in traces.withLock { $0.append(trace) } }
        let lockout = TamperLockout(
            app: GuardedApp(environment: .production, version: "3.2.0", buildNumber: "1") { hint }, detector: parts,
            storage: parts, purging: [PurgeTarget(.tokens) { throw TalkativeError(quoting: token) }], sender: parts,
            settings: settings)
        show(await lockout.checkOnForeground())
        show(traces.withLock { $0 })

        let body = show(try #require(parts.event.withLock { $0 })).body
        let proved = try phone.proved(AppRequest(LockoutEvent.path, body: body), token: token)
        var unsigned = proved
        unsigned.headers = []
        for request in [proved, unsigned] { try await phone.send(request) }
        unsigned.body.removeLast()
        for request in [proved, unsigned] { await refused { try await phone.send(request) } }
        show(try await audit.latestEvents())
    }
}

/// An app's parts, whose errors quote its token.
private struct FailingParts: TamperDetector, LockoutStorage, LockoutEventSender {
    let token: Redacted<String>
    let event = Locked<LockoutEvent?>(nil)

    func detect() throws -> Set<TamperReason> { throw TalkativeError(quoting: token.value) }
    func read(_ item: LockoutItem) -> [UInt8]? { nil }
    func write(_ value: [UInt8], to item: LockoutItem) {}

    func prepare(_ event: LockoutEvent) throws -> Delivery {
        self.event.withLock { $0 = event }
        throw TalkativeError(quoting: token.value)
    }
}

import NecessaryHandoff

extension VectorKind {
    static let signIn: [VectorKind] = [
        Self("sign_in", sequenceWith: { SignInModule() }), Self("app_configuration", checking: configuration),
        Self("app_callback", checking: callback),
    ]

    private static func configuration(_ vector: JSONValue) throws -> JSONObject {
        var client = try vector.get("app", SignInClient.init(vector:))
        return ["url": .string(try client.begin(vector))]
    }

    private static func callback(_ vector: JSONValue) throws -> JSONObject {
        var client = try vector.get("app", SignInClient.init(vector:))
        if vector["configuration"] != nil { _ = try client.begin(vector) }
        let urls = try vector.texts("callbacks") { $0 }
        for url in urls.dropLast() { _ = try? client.complete(callback: url) }
        let exchange = try client.complete(callback: urls.last ?? "")
        let headers = ["Content-Type", "X-Client", "X-App-Version"].map {
            ($0, JSONValue.string(exchange.values(ofHeader: $0).joined(separator: ", ")))
        }
        return try [
            "url": .string(vector.get("app") { try $0.text("origin") } + exchange.target),
            "headers": .object(JSONObject(headers)), "body": JSONValue(parsing: exchange.body),
        ]
    }
}

extension SignInClient {
    fileprivate init(vector app: JSONValue) throws {
        try self.init(
            origin: app.text("origin"), platform: app.text("client", as: PhonePlatform.init),
            appVersion: app.text("version", as: ClientVersion.init))
    }

    fileprivate mutating func begin(_ vector: JSONValue) throws -> String {
        let app = try vector.get("app") { $0 }
        let random = VectorHost(password: "")
        let draws = try ["verifier", "state"].map { try app.text($0, as: Bytes32.init(base64URL:)) }
        random.script.withLock { $0.fresh = draws }
        return try begin(configuration: Array(vector.text("configuration").utf8), random: random)
    }
}

private struct SignInModule: VectorModule {
    private struct People: HandoffAccounts {
        let host: VectorHost
        let states: Locked<[AccountID: HandoffAccountState]>

        func state(of account: AccountID) async -> HandoffAccountState {
            await host.reach("account_status")
            return states.withLock { $0[account] } ?? .active(summary: ["name": .string(account.text)])
        }
    }

    private let changedSite: Locked<JSONValue?> = Locked(nil)
    private let states: Locked<[AccountID: HandoffAccountState]> = Locked([:])

    func accounts(on server: VectorServer) throws -> any AccountDirectory {
        try handoff(on: server).directory(beside: server.host)
    }

    func act(_ step: JSONValue, on server: VectorServer) async throws -> Bool {
        switch try step.text("action") {
        case "set_site": try changedSite.withLock { $0 = try step.get("site") { $0 } }
        case "set_account":
            let named: [String: HandoffAccountState?] = [
                "active": nil, "unverified": .unverified, "disabled": .disabled,
            ]
            try states.withLock { $0[try AccountID(step.text("account"))] = try step.text("status") { named[$0] } }
        case "revoke": try await handoff(on: server).revoke(.account(AccountID(step.text("account"))))
        default: return false
        }
        return true
    }

    func answer(_ request: DeviceRequest, in step: JSONValue, on server: VectorServer, verifier: DeviceVerifier)
        async throws -> DeviceAnswer?
    {
        let handoff = try handoff(on: server)
        guard let browser = step["route"]?["browser"] else { return await handoff.answer(request, provedBy: verifier) }
        let session =
            try browser == .null
            ? nil : BrowserSession(account: AccountID(browser.text("account")), secret: browser.text("secret"))
        switch try await handoff.authorize(request, in: session) {
        case .signIn(let target): return DeviceAnswer(json: ["sign_in": .string(target.text)])
        case .confirm(let form):
            return DeviceAnswer(json: ["form": .string(form.action.text), "confirmation": .string(form.token)])
        case .finish(let target): return DeviceAnswer(json: ["redirect": .string(target.text)])
        }
    }

    private func handoff(on server: VectorServer) throws -> AppHandoff {
        let json = try changedSite.withLock { $0 } ?? server.settings.get("site") { $0 }
        var settings = HandoffSettings()
        settings.clock = server.clock
        settings.random = server.host
        settings.observer = server.observer
        settings.codesPerAccount = try server.limit("handoff_codes")
        settings.exchangesPerAddress = try server.limit("handoff_exchanges")
        settings.idleSeconds = try json.optional("idle_seconds") { $0.integer.map(Int.init(clamping:)) }
        settings.binding = try json.optional("binding") { $0.string.flatMap(SessionBinding.init) } ?? .required
        for platform in PhonePlatform.allCases {
            settings.minimumAppVersions[platform] = try json["minimum_versions"]?.optional(platform.rawValue) {
                $0.string.flatMap(ClientVersion.init)
            }
        }
        return try AppHandoff(
            keys: server.keys, store: server.store(), accounts: People(host: server.host, states: states),
            site: HandoffSite(vector: json), settings: settings)
    }
}

extension HandoffSite {
    fileprivate init(vector json: JSONValue) throws {
        self.init()
        isEnabled = try json.optional("enabled", \.bool) ?? true
        origin = try json.optional("origin", \.string) ?? "https://app.example.org"
        servesRealAccounts = true
        hasTrustedCertificate = true
        hasSecureCookies = true
        if json["platforms"] != nil { platforms = Set(try json.texts("platforms", as: PhonePlatform.init)) }
        appleApps = [AppleApp(teamID: "EXAMPLE001", bundleID: "org.example.wallet")]
        androidApps = [AndroidApp(package: "org.example.wallet", signerSHA256: try Bytes32(sha256Of: "signer"))]
    }
}

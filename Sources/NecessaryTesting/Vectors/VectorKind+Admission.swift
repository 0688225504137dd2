extension VectorKind {
    static let admission: [VectorKind] = [Self("admission", sequenceWith: { AdmissionModule() })]
}

private struct AdmissionModule: VectorModule {
    private static let developer: String = "vector"

    private let changedSerials: Locked<[String]?> = Locked(nil)
    /// The trust of each session, by the name that a step gave it, since a trust's text is the library's own.
    private let sessions: Locked<[String: SessionTrust]> = Locked([:])

    func act(_ step: JSONValue, on server: VectorServer) async throws -> Bool {
        let admission = try admission(on: server, in: step)
        switch try step.text("action") {
        case "configure":
            try await admission.configure(step.application, by: Self.developer) { try $0.apply(vector: step) }
        case "start_development":
            try await admission.startDevelopmentMode(
                of: step.application, hours: step.get("hours", \.int), by: Self.developer)
        case "end_development": try await admission.endDevelopmentMode(of: step.application, by: Self.developer)
        case "set_api_keys": try await setAPIKeys(step, in: server.store())
        case "set_revoked": try changedSerials.withLock { $0 = try step.texts("revoked") { $0 } }
        default: return false
        }
        return true
    }

    func answer(_ request: DeviceRequest, in step: JSONValue, on server: VectorServer, verifier: DeviceVerifier)
        async throws -> DeviceAnswer?
    {
        guard let route = step["route"], let call = route["admission"]?.string else { return nil }
        let admission = try admission(on: server, in: step)
        switch call {
        case "installation":
            return try await admission.answer(request, for: route.application, provedBy: verifier)?.withoutChallenge()
        case "trusted":
            let trust = try admission.requirement(route.text("trust", as: TrustLevel.init), in: route.application)
            _ = try await verifier.verify(request, requiring: [trust])
            return DeviceAnswer(json: [:])
        default:
            let answer = try await AdmissionRoute(vector: route).answer(request, in: session(of: route), by: admission)
            if let name = route["opens"]?.string { sessions.withLock { $0[name] = answer.trust } }
            return try DeviceAnswer(json: answer.json).withoutChallenge()
        }
    }

    private func admission(on server: VectorServer, in step: JSONValue) throws -> AppAdmission {
        let serials = try changedSerials.withLock { $0 } ?? server.settings.texts("revoked") { $0 }
        return try AppAdmission(
            keys: server.keys, store: server.store(),
            revocations: RevocationSource { RevocationList(serials: serials) },
            settings: AdmissionSettings(on: server, google: step["google"]))
    }

    /// The trust of the session that a route names. It goes through its text, as it does in a host's store.
    private func session(of route: JSONValue) throws -> SessionTrust? {
        guard let name = route["under"]?.string else { return nil }
        guard let text = sessions.withLock({ $0[name]?.description }), let trust = SessionTrust(text) else {
            throw VectorError("no session called \(name) can be read")
        }
        return trust
    }

    /// Writes API keys straight to the store, since the operator's call draws one at random, which no vector could then
    /// send.
    private func setAPIKeys(_ step: JSONValue, in store: any ApplicationStore) async throws {
        guard let held = try await store.application(step.application) else {
            throw VectorError("there is no such application")
        }
        var next = held
        next.apiKeySHA256s = try step.texts("api_keys") { try? Bytes32(sha256Of: $0) }
        next.version += 1
        guard try await store.replaceApplication(next, ifAtVersion: held.version) else {
            throw VectorError("the application was not replaced")
        }
    }
}

extension AdmissionSettings {
    fileprivate init(on server: VectorServer, google: JSONValue?) throws {
        self.init()
        clock = server.clock
        observer = server.observer
        let keys = try server.settings.get("roots") { $0 }
        roots = try roots.trusting(
            appAttest: keys.texts("app_attest", as: Base64.decode),
            appleReceipts: keys.texts("receipts", as: Base64.decode),
            android: keys.texts("android", as: Base64.decode))
        installationTrustSeconds = try server.settings.get("trust_seconds", \.int)
        attestationsPerAddress = try server.limit("attestations")
        unattestedEmailCodes = try server.limit("unattested_codes")
        developmentSignIns = try server.limit("development_sign_ins")
        degradedSignIns = try server.limit("degraded_sign_ins")
        degradedSignInsPerAddress = try server.limit("degraded_sign_ins_per_address")
        installationsPerAppAttestKey =
            try server.settings.optional("installations_per_key", \.int) ?? installationsPerAppAttestKey
        android = try AndroidPolicy(vector: server.settings["policy"] ?? [:])
        guard let responseKeys = try server.settings.optional("play_integrity", PlayResponseKeys.init(vector:)) else {
            return
        }
        playIntegrity = PlayIntegritySettings(google: GoogleServices(answering: google), responseKeys: [responseKeys])
        playIntegrity?.callsPerInstallation = try server.limit("integrity_tokens_per_installation")
        playIntegrity?.callsPerAddress = try server.limit("integrity_tokens_per_address")
        playIntegrity?.budget = try server.limit("integrity_tokens")
    }
}

extension GoogleServices {
    /// Makes a Google that gives a step's answer. In a step that has none, it cannot be reached.
    fileprivate init(answering answer: JSONValue?) {
        self.init(accessToken: { "vector" }) { _ in
            guard let answer else { throw VectorError("Google was not to be called") }
            return try DeviceAnswer(status: answer.get("status", \.int), json: answer.get("body", \.object))
        }
    }
}

extension ApplicationSettings {
    /// Applies a step's settings. What the step does not name stays as it is.
    fileprivate mutating func apply(vector json: JSONValue) throws {
        isEnabled = try json.optional("enabled", \.bool) ?? isEnabled
        allowsDevelopmentBuilds = try json.optional("development_builds", \.bool) ?? allowsDevelopmentBuilds
        allowsDegradedDevices = try json.optional("degraded_devices", \.bool) ?? allowsDegradedDevices
        origins = try json.optional("origins") { $0.elements(as: \.string) } ?? origins
        if json["ios_apps"] != nil { appleApps = try json.texts("ios_apps", as: AppleApp.init(appID:)) }
        androidApps = try json.optional("android_apps") { try $0.array?.map(AndroidApp.init(vector:)) } ?? androidApps
    }
}

extension AndroidApp {
    init(vector json: JSONValue) throws {
        try self.init(package: json.text("package"), signerSHA256: json.text("signer", as: Bytes32.init(hex:)))
    }
}

extension AdmissionRoute {
    fileprivate init(vector json: JSONValue) throws {
        switch try json.text("admission") {
        case "challenge": self = .challenge
        case "register_key": self = .keyRegistration
        case "payload": self = .assertion(over: Array(try json.text("payload").utf8))
        case "token_payload": self = .integrityToken(over: Array(try json.text("payload").utf8))
        case "email_code": self = .admit(.emailCode)
        case "text_message_code": self = .admit(.textMessageCode)
        case "sign_in": self = .admit(.signIn)
        case "guest_session": self = .admit(.guestSession)
        case "request": self = .admit(.request)
        case let unknown: throw VectorError("there is no call of admission called \(unknown)")
        }
    }
}

extension JSONValue {
    fileprivate var application: ApplicationID {
        get throws { ApplicationID(try text("application")) }
    }
}

extension DeviceAnswer {
    /// The answer with `true` in place of its challenge's text, since no vector can say what a challenge's ID will be.
    fileprivate func withoutChallenge() throws -> DeviceAnswer {
        var json = try JSONObject(parsing: body)
        if json["challenge"]?.string != nil { json["challenge"] = true }
        return DeviceAnswer(status: status, json: json)
    }
}

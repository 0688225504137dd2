/// One vector's server, through which its steps run.
final class VectorSequence: Sendable {
    /// The steps of the specification's store, by the method that takes each.
    private static let storeSteps: [String: String] = [
        "insert(_:)": "insert_installation", "markProved(_:at:)": "mark_proved", "upsert(_:)": "link",
        "spend(_:)": "spend_nonce", "useScanChallenge(_:)": "use_challenge", "file(_:)": "use_challenge",
        "spendReport(_:at:)": "spend_report",
    ]

    private let host: VectorHost
    private let store: InterceptedStore
    private let clock: ManualClock = ManualClock()
    private let log: EventLog = EventLog()
    private let keys: Locked<Keyring>
    private let settings: JSONValue
    private let module: (any VectorModule)?
    private let moduleStores: [any AccountErasing]

    static func run(_ vector: JSONValue, over stores: DeviceStores, with module: (any VectorModule)? = nil) async throws
    {
        let steps = try vector.get("steps", \.array)
        guard !steps.isEmpty else { throw VectorError("it has no steps") }
        try await VectorSequence(vector, stores: stores, module: module).run(steps)
    }

    private init(_ vector: JSONValue, stores: DeviceStores, module: (any VectorModule)?) async throws {
        self.module = module
        moduleStores = stores.others + [InMemoryStore()]
        let state = try vector.get("state") { $0 }
        host = VectorHost(password: try state.text("password"))
        store = InterceptedStore(stores, combining: true)
        keys = Locked(try vector.get("keys", Keyring.init(vector:)))
        settings = vector["settings"] ?? [:]
        for installation in try state.get("installations", \.array) {
            guard try await store.insert(InstallationRecord(vector: installation)) else {
                throw VectorError("the store is not empty")
            }
        }
        for session in try state.get("sessions", \.array) { try add(session) }
        store.hook(before: { [host] call in await host.reach(Self.storeSteps[call] ?? call) })
    }

    private func run(_ steps: [JSONValue]) async throws {
        for (index, step) in steps.enumerated() {
            do {
                clock.now = try step.time("at")
                try await step["action"] == nil ? send(step) : act(step)
            } catch {
                throw VectorError("step \(index + 1): \(error)")
            }
        }
    }

    private var server: VectorServer {
        VectorServer(
            keys: keys.withLock { $0 }, settings: settings, host: host, clock: clock, observer: log.observer,
            installations: store, stores: moduleStores)
    }

    /// Makes a verifier for one step. Each step can have a new one, since a verifier keeps nothing that a vector
    /// depends on but its keys.
    private func verifier(with own: JSONValue? = nil) throws -> DeviceVerifier {
        var settings = own ?? settings
        // The limits of a module's sequence are the module's own.
        if module != nil { settings["limits"] = nil }
        var configured = try VerifierSettings(vector: settings)
        configured.clock = clock
        configured.random = host
        configured.pin.hasher = host
        configured.observer = log.observer
        let personal = try settings.optional("personal_probes", \.array)?.compactMap { $0.string.map(ProbeName.init) }
        let probes = ProbeSelection(varied: [], personal: personal ?? [])

        var policy = ScanPolicy.judgementOnly(probes: probes)
        if let decision = host.script.withLock({ $0.decision }) {
            policy = ScanPolicy(probes: probes) { _ in decision }
        } else if settings["holds"] == true {
            var releases = ReleaseRecords()
            try releases.addIOSApp(bundleID: "org.example.wallet", teamID: "EXAMPLE001", isOnAppStore: false)
            try releases.addAndroidApp(package: "org.example.wallet", signers: [String(repeating: "d4", count: 32)])
            policy = .standard(releases, probes: probes)
        }
        return try DeviceVerifier(
            keys: keys.withLock { $0 }, store: store, accounts: module?.accounts(on: server) ?? host, scans: policy,
            settings: configured)
    }

    private func add(_ session: JSONValue) throws {
        try host.sessions.withLock { $0[try session.text("token")] = try AccountSession(vector: session) }
    }

    private func act(_ step: JSONValue) async throws {
        if try await module?.act(step, on: server) == true { return }
        switch try step.text("action") {
        case "set_keys": try keys.withLock { $0 = try step.get("keys", Keyring.init(vector:)) }
        case "add_session": try add(step.get("session") { $0 })
        case "freeze": try store.freezes.withLock { $0[AccountID(try step.text("account"))] = clock.now }
        case "unfreeze": try store.freezes.withLock { $0[AccountID(try step.text("account"))] = nil }
        case "switch_on": try await verifier().switchOn(InstallationIdentity(vector: step))
        case "switch_off":
            try await verifier().switchOff(
                InstallationIdentity(vector: step), as: step.text("code", as: SwitchOff.Code.init))
        case "erase": try await verifier().erase(InstallationIdentity(vector: step))
        case "clear_hold": try await verifier().clearHold(on: InstallationIdentity(vector: step))
        case "place_hold":
            let hold = try ScanHold(
                decision: step.text("decision", as: ScanDecision.init), report: ReportID(random: SecureRandomSource()),
                endsAt: step.time("expires_at"))
            try await verifier().standings.update(of: InstallationIdentity(vector: step)) { $0.place(hold) }
        case let unknown: throw VectorError("there is no action called \(unknown)")
        }
    }

    private func send(_ step: JSONValue) async throws {
        let interruptionFailure = Locked<(any Error)?>(nil)
        let script = try script(for: step) { error in interruptionFailure.withLock { $0 = error } }
        let outer = host.script.withLock { held in
            defer { held = script }
            return held
        }
        defer { host.script.withLock { $0 = outer } }

        let answer = try await answer(step.get("request", DeviceRequest.init(vector:)), in: step)
        if let error = interruptionFailure.withLock({ $0 }) { throw VectorError("meanwhile, \(error)") }
        try VectorExpectation(step.get("expect") { $0 }).check(answer, log: log)
        if let point = host.script.withLock({ $0.interruption?.point }) {
            throw VectorError("\(point) was never reached")
        }
    }

    private func script(for step: JSONValue, onFailure: @escaping @Sendable (any Error) -> Void) throws
        -> VectorHost.Script
    {
        var script = VectorHost.Script(comparisonFails: step["comparison_fails"] == true)
        script.decision = try step.optional("decision") { $0.string.flatMap(ScanDecision.init) }
        // The fresh values are listed in the order in which they are drawn.
        let secret = try step["fresh"]?.optional("secret") { $0.string.flatMap(Bytes32.init(base64URL:)) }
        let code = try step["fresh"]?.optional("code") { json in
            json.string.flatMap { UInt64($0) }.flatMap { Bytes32($0.bigEndianBytes + Bytes32.zero.bytes[8...]) }
        }
        let id = try step["fresh"]?.optional("id") { $0.string.flatMap(ChallengeID.init)?.draw }
        let nonce = try step["fresh"]?.optional("nonce") { $0.string.flatMap(Bytes32.init(base64URL:)) }
        script.fresh = [secret, code, id, nonce].compactMap { $0 }

        guard let meanwhile = step["meanwhile"] else { return script }
        let steps = try meanwhile.get("steps", \.array)
        let until = try meanwhile.time("until")
        script.interruption = (
            try meanwhile.text("before"),
            { [self] in
                do { try await run(steps) } catch { onFailure(error) }
                clock.now = until
            }
        )
        return script
    }

    private func answer(_ request: DeviceRequest, in step: JSONValue) async throws -> DeviceAnswer {
        let verifier = try verifier(with: step["settings"])
        do {
            if let answer = try await module?.answer(request, in: step, on: server, verifier: verifier) {
                return answer
            }
            guard let route = step["route"] else {
                guard let answer = await verifier.answer(request) else {
                    throw VectorError("it is none of the eight calls")
                }
                return answer
            }
            if route["session"] == "installation" {
                _ = try await verifier.proveCaller(request, under: .installationSession)
                return DeviceAnswer(json: [:])
            }
            let requirements = try route.get("requires", \.array).map(Requirement.init(vector:))
            if step["meanwhile"]?["before"] == "second_stage" {
                let proved = try await verifier.prove(request)
                await host.reach("second_stage")
                _ = try await proved.require(requirements)
            } else {
                _ = try await verifier.verify(request, requiring: requirements)
            }
            return DeviceAnswer(json: [:])
        } catch let error as any CheckError {
            return error.answer
        }
    }
}

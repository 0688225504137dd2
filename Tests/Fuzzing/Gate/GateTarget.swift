import NecessaryTesting

/// The routes of the gate's other modules, and a host's own. For each input a phone does one errand at a new gate, and
/// one of its requests is changed and then signed afresh.
///
/// An input's first byte chooses the route, and the rest is the ``Template`` of the request.
struct GateTarget: ExchangeTarget {
    private typealias Errand = @Sendable (TestGate, SimulatedApp) async throws -> Void

    private static let routes: [(method: String, path: String, errand: Errand)] = {
        let names = HandoffNames()
        return [
            ("POST", "/sign-in", signIn), ("POST", Payout.request.path, pay),
            ("POST", LockoutEvent.path, reportLockout),
            ("POST", "/v1/account/phones/code", askForCode), ("POST", "/v1/account/phones/approve", approvePhone),
            ("POST", "/v1/account/confirmations", confirm), ("POST", "/v1/account/confirmations/decide", confirm),
            ("GET", names.configurationPath, handOff), ("GET", names.authorizationPath, handOff),
            ("POST", names.authorizationPath, handOff), ("POST", names.exchangePath, handOff),
            ("GET", names.sessionPath, handOff), ("DELETE", names.sessionPath, handOff),
            ("GET", "/.well-known/assetlinks.json", fetchAssociation),
        ]
    }()

    private static let proofHeaders: [String] = [
        "X-Access-Proof", "X-Access-Signature", "X-Step-Up-Proof", "X-Step-Up-Signature",
    ]

    func seeds() async throws -> [[UInt8]] {
        var seeds: [[UInt8]] = []
        for number in Self.routes.indices {
            seeds.append(try await [UInt8(number)] + Template(of: visit(number, \.self).honest).bytes)
        }
        return seeds
    }

    func check(_ input: [UInt8]) async throws -> Bool {
        let number = Int(input.first ?? 0) % Self.routes.count
        return try await visit(number, Template(bytes: Array(input.dropFirst())).filled).answer.status < 400
    }

    private struct Visit {
        let honest: [UInt8]
        let isChanged: Bool
        let answer: DeviceAnswer
    }

    private func visit(_ number: Int, _ change: @escaping @Sendable ([UInt8]) -> [UInt8]) async throws -> Visit {
        let route = Self.routes[number]
        let bench = try await TestGate.repeatable()
        var app = try await bench.signedInApp("ann")
        let visit = Locked<Visit?>(nil)
        app.phone.transport = { [phone = app.phone] request in
            guard request.asks(route.method, route.path), visit.withLock({ $0 == nil }) else {
                return await Self.answer(request, at: bench)
            }
            var unsigned = request
            for name in Self.proofHeaders { unsigned.setHeader(name, to: nil) }
            let text = change(unsigned.text)
            var sent = DeviceRequest(text: text, clientAddress: request.clientAddress)
            try await Self.sign(&sent, as: request, by: phone)
            let answer = await Self.answer(sent, at: bench)
            visit.withLock {
                $0 = Visit(honest: unsigned.text, isChanged: text != unsigned.text, answer: answer)
            }
            return answer
        }

        var failure: (any Error)?
        do { try await route.errand(bench, app) } catch { failure = error }
        guard let visit = visit.withLock({ $0 }) else {
            throw failure ?? ConfigurationError("\(route.path) was not met")
        }
        if let failure, !visit.isChanged { throw failure }
        try require(visit.answer.status < 500, "no request causes a \(visit.answer.status)")
        if let json = try? JSONObject(parsing: visit.answer.body), json["error"] != nil {
            try requireNextStep(in: json)
        }
        try bench.requirePrintableEvents()
        return visit
    }

    /// Gives the changed request the proofs that the honest one had, so that it gets past them.
    private static func sign(_ sent: inout DeviceRequest, as honest: DeviceRequest, by phone: SimulatedPhone)
        async throws
    {
        guard !honest.values(ofHeader: "X-Access-Proof").isEmpty else { return }
        let (path, query) = sent.target.cut(at: "?")
        let signed = try await phone.sign(
            AppRequest(path, method: sent.method, query: query ?? "", body: sent.body), token: honest.bearerToken(),
            stepUp: !honest.values(ofHeader: "X-Step-Up-Proof").isEmpty)
        for name in proofHeaders { sent.setHeader(name, to: signed.values(ofHeader: name).first) }
    }

    /// Answers as a host does. Whatever is not the gate's own or a sign-in is a payout.
    private static func answer(_ request: DeviceRequest, at bench: TestGate) async -> DeviceAnswer {
        if let answer = await bench.gate.answer(request) { return answer }
        do {
            if request.asks("POST", "/sign-in") {
                _ = try await bench.gate.signIn(request, as: [String: String].self) { login in
                    login["password"] == "right" ? .accepted("ann") : .wrong(for: "ann")
                }
            } else {
                _ = try await bench.approve(payout: request)
            }
            return DeviceAnswer(json: [:])
        } catch {
            return DeviceAnswer(failure: error)
        }
    }
}

// Each errand is what an honest app does that leads to one route.
extension GateTarget {
    private static let signIn: Errand = { _, app in
        var phone = app.phone
        let token = try await phone.proveKey()
        try await phone.send(phone.proved(AppRequest("/sign-in", json: ["password": "right"]), token: token))
    }

    private static let pay: Errand = { _, app in
        try await app.phone.send(app.sign(Payout.request, stepUp: true))
    }

    private static let reportLockout: Errand = { bench, app in
        let event = try LockoutEvent(
            .frida, appVersion: "1.0.0-rc.1+5", buildNumber: "1", deviceDigest: .zero, time: bench.clock.now,
            environment: .production)
        try await app.phone.send(app.phone.proved(AppRequest(LockoutEvent.path, body: event.body), token: app.token))
    }

    private static let askForCode: Errand = { _, app in
        try await app.phone.send(app.phone.proved(AppRequest("/v1/account/phones/code", json: [:]), token: app.token))
    }

    private static let approvePhone: Errand = { bench, app in
        try await app.approve(newPhone: bench.signedInApp("ann"))
    }

    private static let confirm: Errand = { bench, app in
        let asked = try await bench.askToConfirm("ann")
        for shown in try await app.confirmations() { try await app.approve(shown, code: asked.code) }
    }

    private static let handOff: Errand = { bench, app in
        let linked = try await bench.appSignedInFromBrowser("ann", on: app.phone)
        for method in ["GET", "DELETE"] {
            let request = AppRequest(HandoffNames().sessionPath, method: method)
            _ = try await linked.phone.transport(linked.phone.proved(request, token: linked.token))
        }
    }

    private static let fetchAssociation: Errand = { _, app in
        _ = try await app.phone.transport(
            DeviceRequest(
                method: "GET", target: "/.well-known/assetlinks.json", headers: [], body: [], clientAddress: nil))
    }
}

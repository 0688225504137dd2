import NecessaryServer

/// Finds each request's route, and logs and counts how it ended.
struct Router {
    let gate: DeviceGate
    private let pathPrefix: String
    private let demo: DemoRoutes
    private let devices: DevicesPage?
    private let payout: WebPayout?
    private let operators: OperatorRoutes?
    private let controls: TestControls?
    private let metrics: Metrics
    private let log: CallLog?

    init(_ setup: GateSetup) async throws {
        gate = try await setup.makeGate()
        pathPrefix = setup.options.pathPrefix
        demo = DemoRoutes(gate: gate, accounts: setup.accounts)
        devices = gate.handoff.flatMap { $0.site.isEnabled ? DevicesPage(handoff: $0, web: setup.web) : nil }
        payout = gate.confirmations.map { [gate] in
            WebPayout(gate: gate, confirmations: $0, web: setup.web, ledger: setup.payouts)
        }
        operators = try setup.operatorPassword.map { [gate] in try OperatorRoutes(gate: gate, password: $0) }
        controls = setup.controls
        metrics = setup.metrics
        log = setup.options.isQuiet ? nil : CallLog()
    }

    func answer(_ request: DeviceRequest) async -> DeviceAnswer {
        let notes = CallNotes()
        let answer: DeviceAnswer
        do {
            answer = try await CallNotes.$current.withValue(notes) { try await route(request) }
        } catch {
            let failure =
                error as? any CheckError ?? CouldNotCheck(.dependencyFailed, "a route failed", underlyingError: error)
            notes.failure = failure
            answer = failure.answer
        }
        return record(answer, to: request, notes: notes)
    }

    func refuse(_ request: DeviceRequest, for reason: RefusalReason) -> DeviceAnswer {
        let notes = CallNotes()
        let refusal = Refusal(reason)
        notes.failure = refusal
        return record(refusal.answer, to: request, notes: notes)
    }

    private func route(_ request: DeviceRequest) async throws -> DeviceAnswer {
        // Health, metrics and the controls answer with the prefix or without it.
        let isUnderPrefix = request.path.hasPrefix(pathPrefix + "/")
        let path = isUnderPrefix ? String(request.path.dropFirst(pathPrefix.count)) : request.path
        if request.method == "GET" || request.method == "HEAD" {
            if path == "/health" { return DeviceAnswer(json: ["ok": true]) }
            if path == "/metrics" { return metrics.answer }
        }
        if request.path == DevicesPage.path, let devices { return await devices.answer(request) }
        if request.path == WebPayout.path, let payout { return try await payout.answer(request) }
        if let page = try await operators?.answer(request) { return page }
        let isPost = request.method == "POST"
        if isPost, let json = try await controls?.answer(request, at: path, of: gate) {
            return DeviceAnswer(json: json)
        }
        if isPost, isUnderPrefix { try await controls?.intercept(request, at: path) }

        var answer = await gate.answer(request)
        if answer == nil, isPost, isUnderPrefix {
            answer = try await demo.answer(request, at: path).map { DeviceAnswer(json: $0) }
        }
        guard let answer else { throw Refusal(.noSuchPath) }
        try await controls?.noteSession(in: answer)
        return answer
    }

    private func record(_ answer: DeviceAnswer, to request: DeviceRequest, notes: CallNotes) -> DeviceAnswer {
        metrics.count(status: answer.status)
        log?.write(request, status: answer.status, notes: notes)
        return answer
    }
}

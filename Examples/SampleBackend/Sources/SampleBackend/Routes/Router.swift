import NecessaryRisk

/// Finds each request's route, and logs and counts how it ended.
struct Router: HTTPResponder {
    let pathPrefix: String
    let verifier: DeviceVerifier
    let demo: DemoRoutes
    let risk: RiskRoutes
    let signIn: SignInRoutes
    let attestation: AttestationRoutes
    let audit: LockoutAudit
    let controls: TestControls?
    let metrics: Metrics
    let log: CallLog?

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
        let (notes, refusal) = (CallNotes(), Refusal(reason))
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
        if let answer = await signIn.answer(request, verifier: verifier) { return answer }
        guard request.method == "POST" else { throw Refusal(.noSuchPath) }
        if let json = try await controls?.answer(request, at: path, verifier: verifier) {
            return DeviceAnswer(json: json)
        }
        guard isUnderPrefix else { throw Refusal(.noSuchPath) }

        try await controls?.intercept(request, at: path)
        var answer = await verifier.answer(request)
        if answer == nil { answer = try await demo.answer(request, at: path).map { DeviceAnswer(json: $0) } }
        if answer == nil {
            answer = try await risk.answer(request, at: path, verifier: verifier).map { DeviceAnswer(json: $0) }
        }
        if answer == nil { answer = try await attestation.answer(request, at: path, verifier: verifier) }
        if answer == nil { answer = await audit.answer(request) }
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

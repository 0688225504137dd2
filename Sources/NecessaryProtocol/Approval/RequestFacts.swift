/// What is found out about one request. Each proof is checked, each closure run and each decision made at most once,
/// when it is first called for.
struct RequestFacts {
    /// Where a requirement stands among those of the route, as an index at each depth.
    typealias Place = [Int]

    private let request: ProvedRequest
    private let requirements: Requirements
    private let approver: Approver
    private let enforcement: Enforcement
    private let event: CheckEvent

    private var known: KnownRecords?
    private var scan: Result<ActionScans.Scan?, Refusal>?
    private var stepUp: Result<StepUpApproval?, Refusal>?
    private var pin: Result<Timestamp?, Refusal>?
    private var answers: [Place: Answer] = [:]
    private var made: [(subject: Decider.Subject, decision: Decision)] = []

    /// What a closure said: what more the request needs, or why it falls short.
    enum Answer {
        case needs(Requirements)
        case fallsShort(Shortfall)
    }

    init(
        of request: ProvedRequest, for requirements: Requirements, by approver: Approver,
        enforcing enforcement: Enforcement, in event: CheckEvent
    ) {
        self.request = request
        self.requirements = requirements
        self.approver = approver
        self.enforcement = enforcement
        self.event = event
    }

    /// The report, if one was called for and approves the request.
    var report: ReportRecord? { goodScan?.report }
    var decisions: [Decision] { made.map(\.decision) }

    mutating func checkedScan() async throws -> Result<ActionScans.Scan?, Refusal> {
        if let scan { return scan }
        let known = try await knownRecords()
        let result = try await Result(refusing: { try await approver.scans.scan(of: request, knowing: known) })
        scan = result
        return result
    }

    mutating func checkedStepUp() async throws -> Result<StepUpApproval?, Refusal> {
        if let stepUp { return stepUp }
        let known = try await knownRecords()
        let result = try await Result(refusing: {
            try await approver.stepUps.approval(of: request, in: event, knowing: known)
        })
        stepUp = result
        return result
    }

    /// When the PIN was set, if the request proves it.
    mutating func checkedPIN() async throws -> Result<Timestamp?, Refusal> {
        if let pin { return pin }
        let known = try await knownRecords()
        let result = try await Result(refusing: { try await approver.pins.proved(by: request, knowing: known)?.setAt })
        pin = result
        return result
    }

    /// Whether a service on the phone may be typing.
    mutating func needsBiometric() async throws -> Bool {
        if let goodScan { return goodScan.needsBiometric }
        return try await approver.scans.needsBiometric(for: request, knowing: knownRecords())
    }

    func timeOfPIN() async throws -> Timestamp? {
        try await approver.pins.summary(of: request.account).flatMap { $0.isLocked ? nil : $0.setAt }
    }

    mutating func answer(at place: Place, of condition: Requirement.Condition) async throws -> Answer {
        if let answer = answers[place] { return answer }
        let refusal = try await condition(request, enforcement, knownRecords())
        let answer: Answer = refusal.map { .fallsShort(.unmet($0)) } ?? .needs([])
        answers[place] = answer
        return answer
    }

    mutating func answer(at place: Place, of closure: (ProvedRequest) async throws -> Requirements) async throws
        -> Answer
    {
        if let answer = answers[place] { return answer }
        // A host's closure may take long, or change a record, so what follows it is read afresh.
        known = nil
        let answer: Answer
        do {
            answer = .needs(try await closure(request))
        } catch let refusal as Refusal {
            // No alternative can stand in for a body that cannot be read.
            let isUnreadable = refusal.reason == .bodyNotAnObject || refusal.reason == .memberMalformed
            answer = .fallsShort(isUnreadable ? .final(refusal) : .unmet(refusal))
        } catch {
            guard let refusal = Refusal(unreadableBody: error) else { throw error }
            answer = .fallsShort(.final(refusal))
        }
        answers[place] = answer
        return answer
    }

    mutating func decision(by decider: Decider) async throws -> Decision {
        if let known = made.first(where: { $0.subject == decider.subject.value }) { return known.decision }
        let basis = Decider.Basis(
            report: report, findings: goodScan?.findings ?? [], enforcement: enforcement, known: known ?? KnownRecords()
        )
        let decision = try await decider.decide(request, basis)
        made.append((decider.subject.value, decision))
        return decision
    }

    /// Gives back what the decisions allowed, and has them made again if they are called for. If the store fails here,
    /// an action counts until it lapses.
    mutating func withdrawDecisions() async {
        for giveBack in decisions.compactMap(\.giveBack) { try? await despiteCancellation(giveBack) }
        made = []
    }

    private var goodScan: ActionScans.Scan? { try? scan?.get() }

    private mutating func knownRecords() async throws -> KnownRecords {
        if let known { return known }
        let read = try await approver.readAhead(for: request, withTrust: requirements.contains(where: \.mayReadTrust))
        known = read
        return read
    }
}

extension Result where Failure == Refusal {
    /// Keeps a refusal as a value. Any other error is thrown on.
    fileprivate init(refusing check: () async throws -> Success) async throws {
        do {
            self = .success(try await check())
        } catch let refusal as Refusal {
            self = .failure(refusal)
        }
    }
}

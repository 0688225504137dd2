import Foundation
import NecessaryTesting
import Testing

/// `make stress` runs these at full size, with the PIN's lease waited out.
@Suite(.serialized) struct DurabilityTests {
    static let isFullSize = ProcessInfo.processInfo.environment["NECESSARY_STRESS"] != nil
    let pin = "918273"

    @Test(arguments: DurableStore.Kind.allCases) func twoProcessesAcceptEachProofOnce(kind: DurableStore.Kind)
        async throws
    {
        let store = try DurableStore(kind)
        async let second = store.backend()
        let backends = try await [store.backend(), second]
        let (phone, token) = try await backends[0].signedInPhone()
        let lanes = 20
        let each = Self.isFullSize ? 500 : 10

        let pairs = try await inLanes(lanes) { _ in
            let connections = try backends.map { try $0.connect() }
            var pairs: [[String]] = []
            for _ in 0..<each {
                let request = try phone.proved(echo, token: token).wire()
                async let other = connections[1].answer(request)
                pairs.append(try await [connections[0].answer(request).outcome, other.outcome].sorted())
            }
            return pairs
        }
        let exact = pairs.count { $0 == ["200", "401 proof_reused"] }
        print("\(kind): \(exact) of \(lanes * each) proofs were accepted by exactly one process")
        // A busy machine may answer 503, which only the full run rules out.
        #expect(!pairs.contains(["200", "200"]) && exact >= (Self.isFullSize ? lanes * each : 1))

        let customer = try await eventuallyMade { try await Customer(at: backends[0]) }
        for _ in 0..<(Self.isFullSize ? 200 : 3) {
            let report = try await eventuallyMade { try await customer.scan(at: backends[1]) }
            let outcomes = try await inLanes(2) {
                [try await backends[$0].answer(customer.payout(with: report)).outcome]
            }
            let paid = outcomes.count { $0 == "200" }
            #expect(Self.isFullSize ? paid == 1 : paid <= 1, "\(outcomes)")
        }

        try await phone.setPIN(pin, token: token)
        var guesses: [String] = []
        for _ in 0..<10 where !guesses.contains("403 app_pin_locked") {
            guesses += try await inLanes(32) {
                [try await backends[$0 % 2].answer(entry("000000", phone, token)).outcome]
            }
        }
        #expect(guesses.count { $0 == "403 app_pin_invalid" } <= 4 && guesses.contains("403 app_pin_locked"))
        #expect(try await backends[1].answer(entry(pin, phone, token)).outcome == "403 app_pin_locked")
        withExtendedLifetime(store) {}
    }

    enum Crash: CaseIterable { case backendOnSQLite, backendOnPostgres, postgres }

    @Test(arguments: Crash.allCases) func aCrashUnderLoadLosesNothingAcknowledged(crash: Crash) async throws {
        let store = try DurableStore(crash == .backendOnSQLite ? .sqlite : .postgres)
        var backend = try await store.backend()
        let (setter, setterToken) = try await backend.signedInPhone()
        let (phone, token) = try await backend.signedInPhone()
        try await phone.setPIN(pin, token: token)
        var totals = (registrations: 0, proofs: 0, payouts: 0)

        for round in 0..<(Self.isFullSize ? 20 : 2) {
            let acknowledged = Acknowledged()
            let customer = try await eventuallyMade { try await Customer(at: backend) }
            let load = Task { [backend] in
                try await inLanes(7) { lane in
                    try await lane == 6
                        ? acknowledged.pay(at: backend, as: customer)
                        : acknowledged.load(backend, lane: lane, phone, token, pin)
                    return [] as [Int]
                }
            }
            try await eventually { await acknowledged.isUnderWay }
            // The crash comes straight after a PIN is acknowledged, while the rest of the load goes on.
            let newPIN = String(100_000 + round)
            try await eventually {
                try await backend.answer(setter.setPINCall(newPIN, token: setterToken)).status == 200
            }
            if crash == .postgres { try store.postgres("crash") } else { backend.send(SIGKILL) }
            await acknowledged.stop()
            _ = try await load.value
            if crash == .postgres { try store.postgres("start") } else { backend = try await store.backend() }

            for call in await acknowledged.keyChallenges { #expect(try await backend.settledOutcome { call } == "200") }
            for proof in await acknowledged.proofs {
                #expect(try await backend.settledOutcome { proof } == "401 proof_reused")
            }
            #expect(try await backend.settledOutcome { try entry(newPIN, setter, setterToken) } == "200")
            for report in await acknowledged.payouts {
                #expect(
                    try await backend.settledOutcome { try await customer.payout(with: report) } == "403 needs_scan")
            }
            let report = try await eventuallyMade { try await customer.scan(at: backend) }
            #expect(try await backend.settledOutcome { try await customer.payout(with: report) } == "200")
            totals.registrations += await acknowledged.keyChallenges.count
            totals.proofs += await acknowledged.proofs.count
            totals.payouts += await acknowledged.payouts.count
        }
        print(
            "\(crash): \(totals.registrations) registrations kept; \(totals.proofs) proofs and \(totals.payouts) payouts refused again"
        )
        guard Self.isFullSize else { return }
        try await eventually { try await backend.answer(entry(pin, phone, token)).status == 200 }
    }

    @Test(arguments: [("crash", "start"), ("freeze", "thaw")])
    func whileTheDatabaseIsAwayNothingPassesAndThenServiceResumes(away: String, back: String) async throws {
        let store = try DurableStore(.postgres)
        let backend = try await store.backend()
        let (phone, token) = try await backend.signedInPhone()
        try store.postgres(away)
        let start = ContinuousClock.now
        let outcomes = try await inLanes(64) { lane in
            [
                try await backend.answer(lane % 2 == 0 ? phone.proved(echo, token: token) : phone.registrationCall())
                    .outcome
            ]
        }
        print("\(away): 64 requests were answered in \(start.duration(to: .now))")
        try store.postgres(back)
        #expect(Set(outcomes) == ["503 unavailable"])
        #expect(try await backend.settledOutcome { try phone.proved(echo, token: token) } == "200")
    }

    func entry(_ pin: String, _ phone: SimulatedPhone, _ token: String) throws -> DeviceRequest {
        try phone.provePINCall(pin, unlocking: echo, nonce: SecureRandomSource().bytes32(), token: token)
    }
}

/// What the backend said yes to before it crashed.
private actor Acknowledged {
    var keyChallenges: [DeviceRequest] = []
    var proofs: [DeviceRequest] = []
    var payouts: [ReportID] = []
    var isStopped = false

    var isUnderWay: Bool { !keyChallenges.isEmpty && !proofs.isEmpty && !payouts.isEmpty }

    func stop() { isStopped = true }

    /// Fewer than a store keeps of one phone's reports.
    func pay(at backend: RunningBackend, as customer: Customer) async throws {
        while !isStopped, payouts.count < 40 {
            guard let report = try? await customer.scan(at: backend) else { continue }
            if (try? await backend.answer(customer.payout(with: report)))?.status == 200 { payouts.append(report) }
        }
    }

    func load(_ backend: RunningBackend, lane: Int, _ phone: SimulatedPhone, _ token: String, _ pin: String)
        async throws
    {
        for _ in 0..<5000 where !isStopped {
            if lane == 0 {
                let nonce = try SecureRandomSource().bytes32()
                _ = try? await backend.answer(phone.provePINCall(pin, unlocking: echo, nonce: nonce, token: token))
                try await Task.sleep(for: .milliseconds(5))
            } else if lane < 3 {
                let new = try SimulatedPhone(transport: backend.answer)
                if (try? await backend.answer(new.registrationCall()))?.status == 200 {
                    keyChallenges.append(new.keyChallengeCall())
                }
            } else {
                let proof = try phone.proved(echo, token: token)
                if (try? await backend.answer(proof))?.status == 200 { proofs.append(proof) }
            }
        }
    }
}

extension RunningBackend {
    /// The first outcome that is not "could not check".
    fileprivate func settledOutcome(of request: () async throws -> DeviceRequest) async throws -> String {
        var outcome = ""
        try await eventually {
            outcome = try await answer(request()).outcome
            return !outcome.hasPrefix("503")
        }
        return outcome
    }
}

/// For steps that a busy machine, or a database that has just come back, can answer with 503.
private func eventuallyMade<Value>(_ make: () async throws -> Value) async throws -> Value {
    for _ in 0..<20 {
        if let value = try? await make() { return value }
        try await Task.sleep(for: .milliseconds(100))
    }
    return try await make()
}

private func inLanes<Value: Sendable>(_ count: Int, _ work: @escaping @Sendable (Int) async throws -> [Value])
    async throws -> [Value]
{
    try await withThrowingTaskGroup(of: [Value].self) { group in
        for lane in 0..<count { group.addTask { try await work(lane) } }
        return try await group.reduce([], +)
    }
}

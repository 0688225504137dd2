import NecessarySQL
import NecessaryTesting
import TestSupport
import Testing

/// PostgreSQL takes several steps of a payout in one call, which must change no answer.
struct PayoutCallTests {
    /// Notes each call, and lets a test act just before one.
    final class NotingDriver: StoreDriver {
        let inner: any StoreDriver
        let calls = Locked<[[String]]>([])
        private let pending = Locked<(text: String, step: @Sendable () async throws -> Void)?>(nil)

        var dialect: StoreDialect { inner.dialect }

        init(_ inner: any StoreDriver) {
            self.inner = inner
        }

        /// Runs `step` once, before the next statement that has this text.
        func before(_ text: String, _ step: @escaping @Sendable () async throws -> Void) {
            pending.withLock { $0 = (text, step) }
        }

        func execute(_ statement: StoreStatement) async throws -> [[StoreValue]] {
            calls.withLock { $0.append([statement.sql]) }
            try await pending.withLock { $0.map { statement.sql.contains($0.text) } == true ? $0.take() : nil }?.step()
            return try await inner.execute(statement)
        }

        func execute(inTransaction statements: [StoreStatement]) async throws -> [[StoreValue]] {
            calls.withLock { $0.append(statements.map(\.sql)) }
            return try await inner.execute(inTransaction: statements)
        }
    }

    static let hasPostgres = StoreKind.sql.contains(.postgres)

    private func withNotedGate(_ body: (TestGate, NotingDriver) async throws -> Void) async throws {
        let database = try TestDatabase(.postgres)
        let driver = NotingDriver(try database.sharedDriver())
        try await body(TestGate(store: database.store(driver)), driver)
    }

    /// After eight days the scan also renews the phone's standing.
    @Test(.enabled(if: hasPostgres), arguments: PhonePlatform.allCases, [3600, 8 * day])
    func aGuardedPayoutTakesTwentyStatements(platform: PhonePlatform, secondsSinceLast: Int) async throws {
        try await withNotedGate { bench, driver in
            let app = try await bench.customer("ann", on: platform)
            try await bench.attest(app)
            let needs: Requirements = [try bench.gate.attested(.hardware), .scan, .stepUp(.biometric), .appPIN]
            for _ in 0..<2 {
                bench.clock.advance(seconds: secondsSinceLast)
                driver.calls.withLock { $0 = [] }
                try await bench.approve(app.sign(Payout().request, stepUp: true, pin: pin), requiring: needs)
            }
            let calls = driver.calls.withLock { $0 }
            #expect(calls.map(\.count) == Array(repeating: 1, count: 20))
            #expect(calls.count { $0.joined().contains(/INSERT|UPDATE|DELETE/) } == 12)
        }
    }

    @Test(.enabled(if: hasPostgres)) func aRouteThatNeedsOnlyItsProofReadsNothingAhead() async throws {
        try await withNotedGate { bench, driver in
            let app = try await bench.customer("ann")
            let request = try await app.sign(Payout().request, stepUp: true, pin: pin)
            driver.calls.withLock { $0 = [] }
            _ = try await bench.gate.verify(request)
            #expect(driver.calls.withLock { $0.count } == 2)
        }
    }

    @Test(arguments: StoreKind.all) func whatFollowsAHostsClosureIsReadAfresh(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let app = try await bench.customer("ann")
            let newPIN = Requirement.custom { _, _ in try await app.phone.setPIN("135791", token: app.token) }
            let request = try await app.sign(Payout().request, pin: pin)
            let end = await bench.end { _ = try await bench.gate.verify(request, requiring: [.scan, newPIN, .appPIN]) }
            #expect(end == RefusalReason.pinProofOutdated.id)
        }
    }

    @Test(.enabled(if: hasPostgres)) func aHoldThatIsPlacedWhileAScanIsDecidedAnswersThatScan() async throws {
        try await withNotedGate { bench, driver in
            let app = try await bench.customer("ann")
            driver.before("WITH used") { _ = try await app.rooted.sign(Payout().request) }
            #expect(await bench.end { try await bench.pay(app) } == RefusalReason.reportHeld.id)
            #expect(bench.log.events.filter { $0.check == .report }.map(\.decision) == ["allow", "review", "review"])
        }
    }

    @Test(.enabled(if: hasPostgres)) func aWrongTryThatComesBeforeAClaimIsKept() async throws {
        try await withNotedGate { bench, driver in
            let app = try await bench.customer("ann")
            @Sendable func guess() async -> String {
                await bench.end { _ = try await app.phone.sign(Payout().request, token: app.token, pin: "000000") }
            }
            driver.before("WITH counted") { #expect(await guess() == RefusalReason.pinWrong.id) }
            #expect(await guess() == RefusalReason.pinWrong.id)
            #expect(try await bench.gate.verifier.pin(of: "ann")?.wrongTries == 2)
        }
    }

    @Test(arguments: StoreKind.sql) func ofManyGuessesAtOnceNoMoreThanTheLimitAreCompared(kind: StoreKind) async throws
    {
        try await kind.withGate {
            $0.verifier.pin.concurrentChecks = 5
        } _: { bench, _ in
            let app = try await bench.customer("ann")
            let ends = await race(in: bench.log) { _ in
                _ = try await app.phone.sign(Payout().request, token: app.token, pin: "000000")
            }
            #expect(ends[RefusalReason.pinWrong.id] == 4)
            #expect(ends[RefusalReason.pinWrongAndLocked.id] == 1)
        }
    }

    @Test(arguments: StoreKind.sql) func ofManyScansAtOnceTheLimitPasses(kind: StoreKind) async throws {
        try await kind.withGate { bench, store in
            let app = try await bench.customer("ann")
            let ends = await race(in: bench.log) { _ in _ = try await app.sign(Payout().request) }
            #expect(ends == ["accepted": 20, RefusalReason.tooManyScans.id: 44])
            #expect(try await store.reports(of: app.key, limit: 100).count == 21)

            // The history keeps twenty scans an hour.
            bench.clock.advance(seconds: 60)
            _ = try await app.sign(Payout().request)
            let query = RiskEventQuery(.subject(.installation(app.key)), kind: "scan", limit: 100)
            #expect(try await store.events(matching: [query], at: bench.clock.now).first?.count == 21)
        }
    }

    @Test(arguments: StoreKind.sql, [false, true])
    func ofManyCopiesOfAReportOneIsStored(kind: StoreKind, isRooted: Bool) async throws {
        try await kind.withGate { bench, store in
            let customer = try await bench.customer("ann")
            let app = isRooted ? customer.rooted : customer
            let verifier = bench.gate.verifier
            let caller = try await verifier.prove(app.phone.proved(Payout().request, token: app.token)).caller
            let challenge = try await verifier.scanChallenge(for: caller, approving: nil)
            let payload = try app.phone.report(for: challenge.json).serialized()
            let report = SignedReport(
                payload: Base64URL.encode(payload), signature: try app.phone.key.signature(for: payload))

            let ends = await race { _ in _ = try await verifier.acceptReport(report, from: caller) }
            #expect(ends == ["accepted": 1, RefusalReason.scanChallengeUsed.id: 63])
            #expect(try await store.reports(of: app.key, limit: 100).count == 2)
            #expect(try await store.standing(of: app.key)?.holdsPlaced == (isRooted ? 1 : 0))
        }
    }

    @Test(.enabled(if: hasPostgres)) func aHistoryReadsTheSameInOneCallAsInFive() async throws {
        try await StoreKind.postgres.withGate { bench, store in
            let app = try await bench.customer("ann")
            _ = try await bench.signedInApp("bob", on: app.phone)
            _ = try await bench.release(for: app)
            _ = await bench.end { try await bench.pay(app.sharingScreen, Payout(amount: 46_000, payee: "other")) }

            let subjects: [RiskSubject] = [.account("ann"), .account("nobody"), .installation(app.key)]
            let events = subjects.map { RiskEventQuery(.subject($0), limit: 2) }
            let query = HistoryQuery(
                notes: subjects, events: (events, bench.clock.now), links: (subjects, 100), records: subjects,
                holds: ("ann", []))
            let apart = try await HistoryRecords(for: query, from: store, store)
            let together = try #require(await combiningStore(of: store)?.history(for: query))
            #expect(together.events == apart.events)
            #expect(together.links == apart.links)
            #expect(together.holds == apart.holds)
            // Notes and records come in any order.
            #expect(together.notes.count == apart.notes.count && together.notes.allSatisfy(apart.notes.contains))
            #expect(together.records.count == 2 && together.records.allSatisfy(apart.records.contains))
            #expect(apart.links.map(\.count) == [1, 0, 2])
            #expect(apart.holds.map(\.review) == [.waiting, .released])

            let nothing = HistoryQuery(
                notes: [], events: ([], bench.clock.now), links: ([], 1), records: [], holds: nil)
            #expect(try await combiningStore(of: store)?.history(for: nothing) == HistoryRecords())
        }
    }
}

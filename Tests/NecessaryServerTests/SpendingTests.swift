import NecessarySQL
import NecessaryTesting
import TestSupport
import Testing

struct SpendingTests {
    struct Outage: Error {}

    @Test(arguments: StoreKind.all) func aReleaseOutlastsARequestThatAHostsCheckRefuses(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let app = try await bench.customer("ann")
            let hold = try await bench.release(for: app)
            let noFunds = Requirement.custom { _, _ in throw Refusal(RefusalReason("BANK-1", .badRequest, "no funds")) }
            #expect(await bench.end { try await bench.pay(app.sharingScreen, .scam, requiring: [noFunds]) } == "BANK-1")
            #expect(try await bench.review(of: hold) == .released)
            #expect(await bench.end { try await bench.pay(app.sharingScreen, .scam) } == "passed")
            #expect(try await bench.review(of: hold) == .passed)
        }
    }

    @Test(arguments: StoreKind.all) func aReleaseIsGivenBackIfTheReportIsLost(kind: StoreKind) async throws {
        try await kind.withGate { bench, store in
            let app = try await bench.customer("ann")
            let hold = try await bench.release(for: app)
            let rival = Requirement.custom { _, approvals in
                _ = try await store.spendReport(#require(approvals.report).id, at: bench.clock.now)
            }
            #expect(await bench.end { try await bench.pay(app, .scam, requiring: [.scan, rival]) } == "ACTION-5")
            #expect(try await bench.review(of: hold) == .released)
        }
    }

    @Test(arguments: StoreKind.all) func bothAreGivenBackIfTheLastStepFails(kind: StoreKind) async throws {
        let isDown = Locked(false)
        let recorder: CheckRecorder = { if $0.check == .requirements, isDown.withLock({ $0 }) { throw Outage() } }
        try await kind.withGate({ $0.verifier.recorder = recorder }) { bench, store in
            let app = try await bench.customer("ann")
            let hold = try await bench.release(for: app)
            let request = try await app.sign(Payout.scam.request)
            isDown.withLock { $0 = true }
            #expect(await bench.end { try await bench.approve(request) } == "dependency_failed")
            #expect(try await bench.review(of: hold) == .released)
            #expect(try await store.reports(of: app.key, limit: 1).map(\.spentAt) == [nil])
        }
    }

    @Test(arguments: StoreKind.all) func ofRequestsSentTogetherOneSpendsTheReleaseAndItsReport(kind: StoreKind)
        async throws
    {
        try await kind.withGate({
            $0.risk?.ownRules = [.exact("large", above: 9000, answer: .hold) { $0.amount.map(Double.init) }]
        }) {
            bench, store in
            let app = try await bench.customer("ann")
            _ = try await bench.release(for: app)
            var signed: [DeviceRequest] = []
            for _ in 0..<16 { signed.append(try await app.sign(Payout.scam.request)) }
            let requests = signed

            #expect(await race(16) { try await bench.approve(requests[$0]) } == ["accepted": 1, "RISK-2": 15])
            #expect(try await store.reports(of: app.key, limit: 99).count { $0.spentAt == bench.clock.now } == 1)
            #expect(try await payouts(of: "ann", in: store) == [45_000, 5000])
            #expect(try await bench.risk.reviewQueue().count == 1)
        }
    }

    @Test(arguments: StoreKind.all) func oneReportSentManyTimesRecordsOnePayout(kind: StoreKind) async throws {
        try await kind.withGate { bench, store in
            var app = try await bench.customer("ann")
            let report = try await app.phone.scan(token: app.token, approving: Payout().request).reportID
            let endings = await race(16) { [app] _ in
                try await bench.approve(app.phone.sign(Payout().request, token: app.token, report: report))
            }
            #expect(endings == ["accepted": 1, "ACTION-5": 15])
            #expect(try await payouts(of: "ann", in: store) == [5000, 5000])
        }
    }

    @Test(.enabled(if: !StoreKind.sql.isEmpty), arguments: StoreKind.sql)
    func theHostsTransactionTakesTheReleaseOfAnOlderApp(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        defer { withExtendedLifetime(database) {} }
        let store = try await database.store(database.sharedDriver())
        let bench = try await TestGate(store: store) {
            $0.mode = .observing
            $0.risk?.ownRules = [.exact("always", above: 0, answer: .hold) { _ in 1 }]
            $0.risk?.modes["always"] = .enforcing
        }
        let token = try bench.accounts.signIn("ann", on: nil)
        let request = DeviceRequest(
            method: "POST", target: "/payouts", headers: [("Authorization", "Bearer \(token)")],
            body: Payout().request.body, clientAddress: nil)
        let hold = try #require(await #require(throws: Refusal.self) { try await bench.approve(request) }.decisionID)
        try await bench.risk.release(hold, by: "reviewer")

        let transaction = try database.driver()
        let pending = try await bench.gate.prove(request, as: Payout.self)
        _ = try await transaction.execute(StoreStatement("BEGIN"))
        _ = try await pending.approve(
            pending.value.event, requiring: [], spendingIn: store.reports(through: transaction.execute))
        _ = try await transaction.execute(StoreStatement("ROLLBACK"))
        #expect(try await bench.review(of: hold) == .released)
    }

    @Test(.enabled(if: !StoreKind.sql.isEmpty), arguments: StoreKind.sql)
    func theHostsTransactionTakesTheReportTheReleaseAndTheHistory(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        defer { withExtendedLifetime(database) {} }
        let store = try await database.store(database.sharedDriver())
        let bench = try await TestGate(store: store)
        let app = try await bench.customer("ann")
        let hold = try await bench.release(for: app)
        let request = try await app.sign(Payout.scam.request)
        let pending = try await bench.gate.prove(request, as: Payout.self)

        let transaction = try database.driver()
        for (end, isKept) in [("ROLLBACK", false), ("COMMIT", true)] {
            _ = try await transaction.execute(StoreStatement("BEGIN"))
            _ = try await pending.approve(
                pending.value.event, requiring: [], spendingIn: store.reports(through: transaction.execute))
            _ = try await transaction.execute(StoreStatement(end))

            #expect(try await bench.review(of: hold) == (isKept ? .passed : .released))
            #expect(try await (store.report(#require(request.reportID))?.spentAt != nil) == isKept)
            // After a rollback the payout is still pending, and lapses. The second try takes its place.
            #expect(try await payouts(of: "ann", in: store) == [45_000, 5000])
            let pendingEvents = try await store.events(of: [.account("ann")], limit: 100)[0].count {
                $0.pendingFor != nil
            }
            #expect(pendingEvents == (isKept ? 0 : 1))
        }
        #expect(await bench.end { _ = try await pending.approve(pending.value.event, requiring: []) } == "ACTION-5")
    }

    @Test(arguments: StoreKind.all) func theSecondStageSeesASessionThatHasEnded(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let own = try await bench.customer("ann")
            let handed = try await bench.appSignedInFromBrowser("ann", on: own.phone)
            var pending: [PendingAction<Payout>] = []
            for app in [own, handed] {
                pending.append(try await bench.gate.prove(app.sign(Payout().request), as: Payout.self))
            }
            bench.accounts.setSession(nil, forBearerToken: own.token)
            try await bench.gate.handoff?.revoke(.account("ann"))
            #expect(await bench.end { _ = try await pending[0].approve(nil, requiring: []) } == "SESSION-7")
            #expect(await bench.end { _ = try await pending[1].approve(nil, requiring: []) } == "HANDOFF-29")
        }
    }

    private func payouts(of account: AccountID, in store: any FullStore) async throws -> [Int64?] {
        try await store.events(of: [.account(account)], limit: 100)[0].filter { $0.kind == "payout" }.map(\.amount)
    }
}

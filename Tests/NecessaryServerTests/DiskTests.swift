import NecessaryTesting
import TestSupport
import Testing

/// What one phone or account can make a store keep.
struct DiskTests {
    static let padding = String(repeating: "x", count: 50_000)

    func reports(of phone: SimulatedPhone, on bench: TestGate) async throws -> [ReportRecord] {
        try await bench.gate.verifier.scans(of: phone.identity, limit: 1000)
    }

    func scan(_ phone: inout SimulatedPhone, token: String, times: Int, on bench: TestGate) async throws -> [ReportID] {
        var ids: [ReportID] = []
        for _ in 0..<times {
            bench.clock.advance(seconds: 4)
            ids.append(try await phone.scan(token: token).reportID)
        }
        return ids
    }

    @Test(arguments: StoreKind.all) func aPhoneWithNoAccountKeepsFourReportsForADay(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let bench = try await TestGate(store: store)
            var phone = try await bench.startedPhone()
            let ids = try await scan(&phone, token: phone.proveKey(), times: 7, on: bench)
            #expect(try await reports(of: phone, on: bench).map(\.id) == ids.suffix(4).reversed())

            var app = try await bench.signedInApp("ann")
            let kept = try await scan(&app.phone, token: app.phone.proveKey(), times: 7, on: bench)
            bench.clock.advance(seconds: 86_400 + 301)
            try await bench.gate.sweep()
            #expect(try await store.reports(of: phone.identity.thumbprint, limit: 9) == [])
            #expect(try await reports(of: app.phone, on: bench).prefix(7).map(\.id) == kept.reversed())
        }
    }

    @Test(arguments: StoreKind.all) func aFloodOfScansKeeps64AndPushesOutNoneThatMatters(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let bench = try await TestGate(store: store)
            var app = try await bench.signedInApp("ann")
            let paid = try await app.phone.scan(token: app.token, approving: AppRequest("/payouts")).reportID
            #expect(try await store.spendReport(paid, at: bench.clock.now))
            let live = try await app.phone.scan(token: app.token, approving: AppRequest("/payouts")).reportID

            var flood: [ReportID] = []
            var copy = try #require(await store.report(live))
            copy.origin.operationDigest = nil
            for _ in 0..<80 {
                copy.id = try ReportID(random: SecureRandomSource())
                flood.append(copy.id)
                try await store.insert(copy)
            }
            #expect(
                try await reports(of: app.phone, on: bench).map(\.id) == flood.suffix(62).reversed() + [live, paid])
        }
    }

    @Test(arguments: StoreKind.all, [true, false])
    func noFloodPushesOutTheReportThatHoldsAPhone(kind: StoreKind, hasAccount: Bool) async throws {
        try await kind.withStore { store in
            let bench = try await TestGate(store: store)
            var phone = try await hasAccount ? bench.signedInApp("ann").phone : bench.startedPhone()
            let token = try await phone.proveKey()
            var traced = phone
            traced.measurements["tracer"]?["tracer_pid"] = 7
            traced.measurements["debugger"]?["traced"] = true
            let held = try await traced.scan(token: token).reportID

            let flood = try await scan(&phone, token: token, times: 66, on: bench)
            #expect(
                try await reports(of: phone, on: bench).map(\.id) == flood.suffix(hasAccount ? 63 : 3).reversed() + [
                    held
                ])
        }
    }

    @Test(arguments: StoreKind.sql) func scansAtOnceAllSucceedAndTheNextRestoresTheBound(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let origin = try SampleRecords().report().origin
            @Sendable func insert() async throws {
                var report = try SampleRecords().report()
                report.origin = origin
                try await store.insert(report)
            }
            for _ in 0..<4 { #expect(await race(40) { _ in try await insert() } == ["accepted": 40]) }
            try await insert()
            #expect(try await store.reports(of: origin.installation.thumbprint, limit: 999).count == 64)
        }
    }

    static let paddings: [(String, JSONValue)] = [
        ("padding", .string(padding)), ("probe_results.padding", ["status": .string(padding)]),
        ("probe_results.device.padding", .string(padding)), ("enabled_measurements", [.string(padding)]),
        ("probe_results.device.release", .string(padding)),
        ("probe_results.device.reason", .object(JSONObject([(padding, .null)]))),
        ("probe_results.network.interfaces", .array(Array(repeating: [[1]], count: 8000))),
        ("probe_results.root_files.found_paths", [.string(padding), "/sbin/su"]),
    ]

    @Test(arguments: paddings.indices) func paddingIsNotKeptAndChangesNoFinding(index: Int) async throws {
        let (member, value) = Self.paddings[index]
        let bench = try await TestGate()
        var app = try await bench.signedInApp("ann")
        _ = try await app.phone.scan(token: app.token, spoiling: .member(member, of: .report, to: value))
        let stored = try #require(await reports(of: app.phone, on: bench).first)
        #expect(try #require(stored.measurements).count < 5000)

        let again = try #require(stored.judgedReport)
        let findings = ScanAssessment(again, releases: try .simulated(), lastAllowed: nil).findings
        #expect(again.judgement == stored.judgement && findings.map(\.code) == stored.findings.map(\.code))
        #expect(findings.isEmpty != member.contains("root_files"))
    }

    @Test(arguments: PhonePlatform.allCases) func anHonestReportIsKeptWhole(platform: PhonePlatform) async throws {
        let bench = try await TestGate()
        var phone = try await bench.startedPhone(platform)
        _ = try await phone.scan(token: phone.proveKey())
        let stored = try #require(await reports(of: phone, on: bench).first?.judgedReport?.report)
        let probes = try #require(stored.json["probe_results"]?.object?.members)
        #expect(probes.count > 8)
        for (name, answer) in probes { #expect(answer == phone.measurements[name], "\(name)") }
    }

    @Test func measurementsThatCannotBeShortenedAreLeftOut() async throws {
        let bench = try await TestGate()
        var app = try await bench.signedInApp("ann")
        let digests = JSONValue.array(Array(repeating: .string(String(repeating: "a", count: 64)), count: 500))
        _ = try await app.phone.scan(
            token: app.token, spoiling: .member("probe_results.app_identity.cert_sha256", of: .report, to: digests))
        let stored = try #require(await reports(of: app.phone, on: bench).first)
        #expect(stored.judgement == .complete && stored.measurements == nil && stored.payloadSHA256 != .zero)
    }

    @Test func wrongPasswordsAreKeptUpToABoundBehindWhichNobodyCanHide() async throws {
        let store = InMemoryStore()
        let bench = try await TestGate(store: store)
        var phone = try await bench.startedPhone()
        let token = try await phone.proveKey()
        func guess(at account: AccountID, times: Int) async throws -> Int {
            for _ in 0..<times {
                let request = try phone.proved(AppRequest("/sign-in"), token: token)
                let outcome = await ending {
                    _ = try await bench.gate.signIn(request, as: [String: String].self) { _ in .wrong(for: account) }
                }
                #expect(outcome == "GATE-1")
            }
            return store.events(of: [.installation(phone.identity.thumbprint)], limit: 9999)[0].count {
                $0.kind == "wrong_password"
            }
        }
        #expect(try await guess(at: "decoy", times: 510) == 50)
        for victim in 1...9 { #expect(try await guess(at: AccountID("\(victim)"), times: 50) == 50 + 50 * victim) }
        #expect(try await guess(at: "more", times: 1) == 500)
    }

    @Test(arguments: [AccountID?.some("ann"), nil]) func nobodysHoldsFillTheMemory(account: AccountID?) async throws {
        var capacity = InMemoryStore.Capacity()
        capacity.riskDecisions = 10
        let store = InMemoryStore(capacity: capacity)
        @Sendable func decide(_ review: ReviewStatus?, of account: AccountID?) throws -> DecisionID {
            var decision = RiskDecisionRecord(
                id: try DecisionID(random: SecureRandomSource()), time: SampleRecords.time,
                keepUntil: SampleRecords.time,
                action: "payout", response: .hold, grounds: "")
            decision.account = account
            decision.review = review
            #expect(try store.insert(decision))
            return decision.id
        }
        let released = try decide(.waiting, of: "bob")
        #expect(
            store.advanceReview(
                of: released, from: .waiting, to: .released,
                noting: ReviewNote(reviewer: "eve", time: SampleRecords.time)))

        #expect(await race(20) { _ in _ = try decide(.waiting, of: account) } == ["accepted": 5, "store_full": 15])
        for _ in 0..<20 { _ = try decide(nil, of: account) }
        #expect(store.decision(try decide(.waiting, of: "bob"))?.review == .waiting)
        #expect(store.decision(released)?.review == .released)
    }
}

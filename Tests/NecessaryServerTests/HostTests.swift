import Foundation
import NecessaryTesting
import TestSupport
import Testing

/// Swift as hosts write it.
struct HostTests {
    @Test(arguments: [
        (#"{"amount": "MarkedValue", "payee": "x"}"#, "MESSAGE-3", "amount"), (#"{"amount": 1}"#, "MESSAGE-3", "payee"),
        (#"{"amount": null, "payee": "x"}"#, "MESSAGE-3", "amount"), ("", "MESSAGE-3", "amount"),
        (#"{"amount": 1.5, "payee": "x"}"#, "MESSAGE-3", nil), (#"{"amount": -1, "payee": "x"}"#, "MESSAGE-3", nil),
        (#"{"amount": 99999999999999999999, "payee": "x"}"#, "MESSAGE-3", nil), ("[]", "MESSAGE-3", nil),
        (#"{"amount": 1, "amount": 9, "payee": "x"}"#, "MESSAGE-2", nil), ("MarkedValue", "MESSAGE-2", nil),
    ])
    func aBodyThatDoesNotDecodeIsA400(body: String, rule: String, field: String?) async throws {
        let bench = try await TestGate()
        let request = try await bench.customer("ann").sign(AppRequest("/payouts", body: Array(body.utf8)))
        let refusal = try await #require(throws: Refusal.self) { try await bench.approve(request) }
        #expect(refusal.reason.id == rule && refusal.answer.status == 400)
        #expect(refusal.detailsForPhone["field"]?.string == field)
        #expect(try bench.lastEvent(.body).rule == rule && !"\(bench.log.events)".contains("MarkedValue"))
    }

    @Test func soIsOneThatAClosureDecodesAndNoAlternativeHidesIt() async throws {
        let bench = try await TestGate()
        let app = try await bench.customer("ann")
        let decoding = Requirement.deferred { request, _ in
            try JSONDecoder().decode(Payout.self, from: Data(request.body)).amount > 1 ? [.appPIN] : []
        }
        let parsing = Requirement.custom { request, _ in _ = try JSONObject(parsing: request.body) }
        for (requirement, rule) in [(decoding, "MESSAGE-3"), (parsing, "MESSAGE-2")] {
            let request = try await app.sign(AppRequest("/payouts", body: Array("{".utf8)))
            let requirements = [Requirement.anyOf([.scan, requirement])]
            #expect(
                await bench.end { _ = try await bench.gate.verifier.verify(request, requiring: requirements) } == rule)
        }
    }

    @Test(arguments: PhonePlatform.allCases) func aHostTestsItsOwnGateAndSignIn(platform: PhonePlatform) async throws {
        let accounts = TestAccounts()
        let platforms = try TestAttestations(at: SystemWallClock().now)
        let apps = try PhoneApp.all(in: .simulated())
        let gate = try await DeviceGate(keys: .generate(), store: InMemoryStore(), accounts: accounts, apps: apps) {
            $0.verifier.pin.hasher = InsecureFastPINHasher()
            $0.attestation = .simulated(by: platforms)
        }
        let phone = try SimulatedPhone(platform) { request in
            if let answer = await gate.answer(request) { return answer }
            let signedIn = try await gate.signIn(request, as: [String: String].self) { _ in .accepted("ann") }
            return DeviceAnswer(json: ["session": .string(try accounts.signIn("ann", on: signedIn.installation))])
        }
        let login = AppRequest("/sign-in", json: [:])
        let unread = await #expect(throws: ErrorAnswer.self) { try await SimulatedApp(on: phone, signingInWith: login) }
        #expect(unread?.description == "200 invalid_backend_answer: it has no token")

        let app = try await SimulatedApp(on: phone, signingInWith: login, tokenMember: "session")
        func paying() async -> String? {
            await ending {
                _ = try await gate.verify(app.sign(Payout().request), requiring: [gate.attested(.hardware)])
            }
        }
        #expect(await paying() == "ADMIT-17")
        try await app.attest(by: platforms)
        #expect(await paying() == nil)
    }

    @Test func aBodyOverTheLimitIsRefusedBeforeItsProof() async throws {
        let bench = try await TestGate()
        var request = DeviceRequest(method: "POST", target: "/payouts", headers: [], body: [], clientAddress: nil)
        for (extra, rule) in [(0, "SESSION-1"), (1, "MESSAGE-1")] {
            request.body = Array(repeating: 32, count: DeviceGate.longestBody + extra)
            #expect(await bench.end { try await bench.approve(request) } == rule)
        }
        #expect(DeviceGate.longestBody >= DeviceVerifier.longestCallBody)
    }

    @Test func theHostsDecoderIsUsedAndItsValueIsNotPrinted() async throws {
        struct Transfer: Decodable { let payeeName: String }
        let bench = try await TestGate { $0.decoder.keyDecodingStrategy = .convertFromSnakeCase }
        let request = try await bench.customer("ann").sign(AppRequest("/t", json: ["payee_name": "MarkedValue"]))
        let pending = try await bench.gate.prove(request, as: Transfer.self)
        let approved = try await pending.approve(nil, requiring: [.scan])
        #expect(approved.value.payeeName == "MarkedValue")

        var shown = "\(pending) \(approved)"
        dump((pending, approved), to: &shown)
        #expect(shown.contains("ann") && !shown.contains("MarkedValue"))
    }

    @MainActor @Test func callsThatTakeAClosureRunItOnTheMainActor() async throws {
        final class Notes { var lines: [String] = [] }
        let notes = Notes()
        func note(_ line: String) {
            MainActor.assertIsolated()
            notes.lines.append(line)
        }
        let bench = try await TestGate { _ in note("configure") }
        var phone = try await bench.startedPhone()
        _ = await bench.gate.verifier.answer(phone.keyChallengeCall()) { _ in
            note("answer")
            return [:]
        }
        let login = try await phone.proved(AppRequest("/sign-in"), token: phone.proveKey())
        let signedIn = try await bench.gate.signIn(login, as: [String: String].self) { _ in
            await Task.yield()
            note("check")
            return .accepted("ann")
        }
        let app = SimulatedApp(phone: phone, token: try bench.accounts.signIn("ann", on: signedIn.installation))
        _ = try await bench.gate.approve(app.sign(Payout().request, stepUp: true), as: Payout.self, requiring: []) {
            note("action")
            return $0.event
        }
        #expect(notes.lines == ["configure", "answer", "check", "action"])
    }

    @Test func anEventLastsAtLeastAsLongAsWhatItWaitedFor() async throws {
        let bench = try await TestGate()
        let slow = Requirement.custom { _, _ in try await Task.sleep(for: .milliseconds(20)) }
        let approved = try await bench.pay(bench.customer("ann"), requiring: [slow])
        let event = try bench.lastEvent(.requirements)
        #expect(event.duration >= .milliseconds(20) && event.decisionID == approved.decisionID)
    }

    @Test func aHostCanMakeWhatItsOwnCodeIsGiven() throws {
        let failure = CouldNotCheck(.init("ledger_down"), "no answer")
        let event = CheckEvent(.signIn, at: ManualClock().now, outcome: .couldNotCheck(failure), account: "ann")
        #expect("\(event)".hasPrefix("sign_in could not check 503 unavailable: ledger_down (no answer)"))
        #expect(DeviceAnswer(failure: SpendingTests.Outage()).status == 503)
        #expect(DeviceAnswer(failure: Refusal(.proofReplayed)).status == 401)

        let phone = try SimulatedPhone { _ in throw CancellationError() }
        let evidence = try ScanEvidence(
            reportID: ReportID(uuid: UUID()), installation: phone.identity, plan: ProbePlan(required: [], optional: []),
            judged: CleanMeasurements.judgedReport(on: .ios), time: event.time)
        #expect(evidence.report.platform == .ios)
    }

    @Test func valuesCrossToFoundationAndBack() throws {
        let uuid = try #require(UUID(uuidString: "00112233-4455-6677-8899-AABBCCDDEEFF"))
        #expect(DecisionID(uuid: uuid).description == "00112233-4455-6677-8899-aabbccddeeff")
        #expect(DecisionID(uuid: uuid).uuid == uuid)

        let seconds = [1.9, -0.1, .infinity, -1e300].map {
            Timestamp(date: Date(timeIntervalSince1970: $0)).unixSeconds
        }
        #expect(seconds == [1, -1, .max, .min])
        #expect(Timestamp(unixSeconds: 7).date == Date(timeIntervalSince1970: 7))

        let digest = try Bytes32(sha256Of: "a")
        #expect(Bytes32(digest.data) == digest)
        let answer = try DeviceAnswer(status: 201, encoding: Payout())
        #expect(try answer.status == 201 && JSONDecoder().decode(Payout.self, from: answer.data) == Payout())
        #expect(
            DeviceRequest(method: "PUT", target: "/", headers: [], data: answer.data, clientAddress: nil).body
                == answer.body)
    }

    @Test(arguments: StoreKind.all) func oneSweepReachesEveryModule(kind: StoreKind) async throws {
        try await kind.withGate { bench, store in
            let app = try await bench.appSignedInFromBrowser("ann")
            try await bench.attest(app)
            try await bench.pay(app)
            let event = try LockoutEvent(
                .frida, appVersion: "1.0.0", buildNumber: "1", deviceDigest: .zero, time: bench.clock.now,
                environment: .production)
            try await app.phone.send(
                app.phone.proved(AppRequest(LockoutEvent.path, body: event.body), token: app.token))
            func held() async throws -> [Bool] {
                try await [
                    store.reports(of: app.key, limit: 1).isEmpty, store.trust(of: app.key) == nil,
                    store.decisions(after: 0, limit: 1).isEmpty, store.handoffs(of: "ann").isEmpty,
                    store.auditEvents(keptAfter: Timestamp(unixSeconds: 0), limit: 1).isEmpty,
                ].map { !$0 }
            }
            #expect(try await held() == [true, true, true, true, true])
            bench.clock.advance(seconds: 401 * day)
            try await bench.gate.sweep()
            #expect(try await held() == [false, false, false, false, false])
        }
    }
}

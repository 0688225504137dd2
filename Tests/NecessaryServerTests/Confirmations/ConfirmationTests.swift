import Foundation
import NecessaryConsole
import NecessarySQL
import NecessaryTesting
import TestSupport
import Testing

/// Asking, deciding and spending. The vectors have each rule's edges.
struct ConfirmationTests {
    @Test(arguments: StoreKind.all) func eachFaultIsRefusedByItsOwnRule(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let app = try await bench.customer("ann")
            let stranger = try await bench.customer("bob")
            let new = try await bench.signedInApp("ann")
            let asked = try await bench.ask()
            let shown = try await app.shown(asked)
            #expect(try await stranger.confirmations().isEmpty)
            func approving(
                on phone: SimulatedApp = app, code: String = asked.code, _ change: (inout JSONObject) -> Void = { _ in }
            )
                async -> String
            {
                var sent = shown
                change(&sent.details)
                return await bench.end { try await phone.approve(sent, code: code) }
            }
            #expect(await approving(on: stranger) == "CONFIRM-2")
            #expect(await approving(on: new) == "CONFIRM-7")
            #expect(await approving { $0["To"] = nil } == "CONFIRM-5")
            #expect(await approving { $0["To"] = "mule" } == "CONFIRM-6")
            #expect(await approving(code: asked.wrongCode) == "CONFIRM-8")
            let bare = try app.phone.proved(shown.approval(code: asked.code), token: app.token)
            #expect(await bench.end { try await app.phone.send(bare) } == "APPROVAL-1")
            #expect(try await bench.state(of: asked) == .waiting)
            #expect(await [approving(), approving()] == ["passed", "CONFIRM-3"])

            let late = try await bench.ask()
            let stale = try await app.shown(late)
            bench.clock.advance(seconds: 300)
            #expect(await bench.end { try await app.approve(stale, code: late.code) } == "CONFIRM-4")
            #expect(try await bench.state(of: late) == .expired)
        }
    }

    @Test(arguments: StoreKind.all) func of64DecisionsOneWins(kind: StoreKind) async throws {
        try await kind.withGate({ $0.verifier.rateLimits = RateLimits(.off) }) { bench, _ in
            let app = try await bench.customer("ann")
            let asked = try await bench.ask()
            let shown = try await app.shown(asked)
            var requests: [DeviceRequest] = []
            for number in 0..<64 {
                let body = number % 2 == 0 ? shown.approval(code: asked.code) : shown.refusal
                requests.append(try await app.phone.sign(body, token: app.token, stepUp: true))
            }
            let told = Locked<[String?]>([])
            let endings = await race(in: bench.log) { [requests] in
                let answer = try await app.phone.send(requests[$0])
                told.withLock { $0.append(answer["state"]?.string) }
            }
            #expect(endings == ["accepted": 1, "CONFIRM-3": 63])
            #expect(try await [bench.state(of: asked).rawValue] == told.withLock { $0 })
        }
    }

    @Test(arguments: StoreKind.all) func codesThatAreSentTogetherHaveThreeTries(kind: StoreKind) async throws {
        try await kind.withGate({ $0.verifier.rateLimits = RateLimits(.off) }) { bench, _ in
            let app = try await bench.customer("ann")
            let asked = try await bench.ask()
            let shown = try await app.shown(asked)
            let endings = await race(in: bench.log) { _ in try await app.approve(shown, code: asked.wrongCode) }
            #expect(endings == ["CONFIRM-8": 2, "CONFIRM-9": 1, "CONFIRM-3": 61])
        }
    }

    @Test(arguments: StoreKind.all) func anApprovalIsSpentOnceAndAFloodIsStopped(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let app = try await bench.customer("ann")
            let asked = try await bench.ask()
            try await app.approve(asked)
            let endings = await race { _ in
                try await bench.confirmations.spend(asked.id, of: "ann", on: Payout().subject)
            }
            #expect(endings == ["accepted": 1, "CONFIRM-12": 63])
            #expect(await race { _ in _ = try await bench.ask() } == ["accepted": 10, "CONFIRM-10": 54])
        }
    }

    @Test(arguments: StoreKind.sql) func anotherServerAwaitsItAndSpendsItInATransaction(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        let store = try await database.store()
        let bench = try await TestGate(store: store)
        let app = try await bench.customer("ann")
        let asked = try await bench.begin(Payout())
        async let outcome = bench.confirmations.outcome(of: asked.id, within: .seconds(600))
        try await app.approve(asked)
        #expect(try await outcome == .approved)

        let transaction = try database.driver()
        for end in ["ROLLBACK", "COMMIT"] {
            _ = try await transaction.execute(StoreStatement("BEGIN"))
            _ = try await bench.gate.approve(
                Payout().onTheWeb(), confirmedBy: asked.id, spendingIn: store.reports(through: transaction.execute))
            _ = try await transaction.execute(StoreStatement(end))
        }
        #expect(await bench.finish(Payout(), asked) == "CONFIRM-12")
    }

    @Test func theHookHearsAndItsFailureStopsNothing() async throws {
        let heard = Locked<[ConfirmationID]>([])
        let bench = try await TestGate {
            $0.confirmations?.hook = { confirmation in
                heard.withLock { $0.append(confirmation.id) }
                throw CancellationError()
            }
        }
        let asked = try await bench.ask()
        #expect(heard.withLock { $0 } == [asked.id])
        #expect(try await bench.state(of: asked) == .waiting)
    }

    @Test func whatOperatorsStopCannotBeSpent() async throws {
        let stops: [(rule: String, call: (OperatorCalls, SimulatedApp) async throws -> TrailEntry)] = [
            ("SESSION-13", { calls, _ in try await calls.freeze("ann") }),
            ("CONFIRM-15", { try await $0.reportLost($1.key) }),
            ("CONFIRM-15", { calls, _ in try await calls.markAsFraud("ann") }),
            ("CONFIRM-11", { calls, _ in try await calls.reportStolen("ann", thiefsPhones: []) }),
            ("CONFIRM-1", { calls, _ in try await calls.erase("ann", legalHoldUntil: nil) }),
        ]
        for stop in stops {
            let bench = try await TestGate()
            let app = try await bench.customer("ann")
            let asked = try await bench.begin(Payout())
            try await app.approve(asked)
            _ = try await stop.call(bench.calls, app)
            #expect(await bench.finish(Payout(), asked) == stop.rule)
        }
    }

    @Test func itIsEnforcedWhileTheGateObserves() async throws {
        let bench = try await TestGate { $0.mode = .observing }
        let app = try await bench.customer("ann")
        let new = try await bench.signedInApp("ann")
        let asked = try await bench.begin(Payout())
        let bare = try await app.phone.proved(app.shown(asked).approval(code: asked.code), token: app.token)
        #expect(await bench.end { try await app.phone.send(bare) } == "APPROVAL-1")
        #expect(await bench.end { try await new.approve(asked) } == "CONFIRM-7")
        #expect(await bench.finish(Payout(), asked) == "CONFIRM-11")
    }

    @Test func neitherTheCodeNorADetailIsPrinted() async throws {
        let bench = try await TestGate()
        let app = try await bench.customer("ann")
        let asked = try await bench.begin(Payout(payee: "secret-payee"))
        try await app.approve(asked)
        var printed = ""
        dump((asked, try await bench.confirmations.confirmation(asked.id), bench.log.events), to: &printed)
        #expect(!printed.contains("\"\(asked.code)\"") && !printed.contains("secret-payee"))
    }

    @Test func supportAsksACallerToConfirm() async throws {
        let bench = try await TestGate()
        let app = try await bench.customer("ann")
        let desk = try Desk(bench, .review)
        let page = try await desk.act(.askToConfirm, "ann", ["request": "Change <my> address"])
        let code = try String(#require(page.words.firstMatch(of: /once\. (\d{3} \d{3})/)).1)
        let shown = try #require(await app.confirmations().first)
        #expect(shown.details == ["Request": "Change <my> address"] && !page.text.contains("<my>"))
        try await app.approve(shown, code: code, pin: pin)
        #expect(await desk.search("\(shown.id)").contains("State Approved"))
        #expect(await desk.search("ann").contains("Confirmation: support call Approved"))
        #expect(await !desk.search("\(shown.id)").contains("Do not act"))
        try await bench.calls.markAsFraud(phone: app.key)
        #expect(
            await desk.search("\(shown.id)").contains(
                "Do not act on this any more: the approving phone no longer counts."))
        let file = try await desk.act(.exportReceipt, shown.id)
        #expect(try CheckedReceipt(verifying: JSONObject(parsing: file.body)).installation == app.phone.identity)
        #expect(
            try await desk.act(.askToConfirm, "bob", ["request": "x"]).words.contains("no phone that could approve"))
    }

    @Test func everyRouteIsInTheOpenAPIDocument() async throws {
        let document = try String(contentsOf: projectFile("docs/openapi.yaml"), encoding: .utf8)
        let described = document.split(separator: "\n  /").dropFirst().flatMap { entry in
            entry.matches(of: /\n    (get|post|delete):/).map { "\($0.1.uppercased()) /\(entry.prefix { $0 != ":" })" }
        }
        #expect(Set(described) == Set(try await TestGate().gate.routes.map { "\($0.method) \($0.path)" }))
    }
}

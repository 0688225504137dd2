import NecessaryTesting
import TestSupport
import Testing

@testable import NecessaryConsole

/// What the pages say.
struct ConsolePageTests {
    @Test(arguments: StoreKind.all) func oneBoxFindsEachKindOfThing(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let app = try await bench.customer("ann lee")
            let sent = try await #require(throws: Refusal.self) {
                try await bench.pay(app.sharingScreen, Payout(amount: 270_000, payee: "mule"))
            }
            let hold = try #require(sent.decisionID)
            let desk = try Desk(bench, .view) { settings in
                settings.findAccount = { $0 == "4711" ? "ann lee" : nil }
                settings.recordAddress = { "/payments/\($0.id)" }
            }
            let why = "54 times this customer's usual payout, to a payee first seen today, while the screen was shared."
            for text in [sent.reference, "\(hold)"] { #expect(await desk.search(text).contains(why)) }
            for text in [" ann lee ", "4711"] { #expect(await desk.search(text).contains("Account ann lee")) }
            #expect(await desk.send("GET", "/staff/desk?q=ann+lee").words.contains("Account ann lee"))
            for text in ["\(app.key)", "\(app.phone.identity.id)"] {
                #expect(await desk.search(text).contains("Latest scans"))
            }
            #expect(await desk.search("bob").contains("Nothing found"))

            let home = await desk.get()
            #expect(
                home.words.contains("Waiting for review: 1") && home.words.contains("Payout of 2,700.00 EUR \(why)"))
            #expect(home.links.contains("/payments/\(hold)"))
            _ = try await bench.signedInApp(AccountID("\(hold)"))
            #expect(await desk.search("\(hold)").contains("Several things match"))
        }
    }

    @Test(arguments: StoreKind.all) func theQueueIsFilteredAndPagedWithoutLosingAHold(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            var holds: [String] = []
            for number in 0..<45 {
                let payout = RiskEvent.payout(number % 2 == 0 ? 2_000_000 : 3_000_050, to: "p")
                holds.append(
                    "\(try await bench.risk.decide(payout, by: RiskContext(account: AccountID("c\(number)"))).id)")
            }
            let desk = try Desk(bench)
            func listed(_ filter: [String: String]) async -> [[String]] {
                var pages: [[String]] = []
                var page = await desk.get("", filter)
                while true {
                    pages.append(page.links.compactMap { $0.firstMatch(of: /decision\?id=(.*)/).map { String($0.1) } })
                    guard let next = page.links.first(where: { $0.contains("after=") }) else { return pages }
                    page = await desk.send("GET", next)
                }
            }
            #expect(await desk.get().words.contains("Waiting for review: 45"))
            #expect(await listed([:]) == [Array(holds[..<20]), Array(holds[20..<40]), Array(holds[40...])])
            let large = holds.indices.filter { $0 % 2 == 1 }.map { holds[$0] }
            #expect(
                await listed(["amount": "30000.50", "rule": "payee_delay", "action": "payout"]).flatMap { $0 } == large)
            for filter in [["rule": "scam"], ["action": "bonus_claim"], ["amount": "30000.51"]] {
                #expect(await listed(filter) == [[]])
            }
        }
    }

    @Test func theSecondReviewerIsToldWhoCameFirst() async throws {
        let bench = try await TestGate()
        let app = try await bench.customer("ann")
        let hold = try await bench.hold(for: app)
        let first = try Desk(bench, .review)
        var second = first
        second.staff = ConsoleOperator("op-2", may: .review)
        let next = try #require(await first.act(.release, hold).header("Location"))
        #expect(await first.send("GET", next).words.contains("Done. Released it."))
        #expect(await !second.send("GET", next).words.contains("Done."))
        let late = try await second.act(.reject, hold)
        #expect(late.status == 409 && late.words.contains("op-1 has already released it."))
        #expect(await bench.paying(app.sharingScreen, .scam) == "passed")
    }

    @Test(arguments: StoreKind.all) func aPhoneThatAScanHeldIsOnTheHomePage(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let app = try await bench.customer("ann").rooted
            _ = await bench.paying(app)
            let desk = try Desk(bench)
            #expect(await desk.get().words.contains("ann Review Root files"))
            try await desk.act(.clearScanHold, app.key)
            #expect(await desk.get().words.contains("No customer's phone is held."))
        }
    }

    @Test func aReferenceSaysWhatStandsInTheWayAndOffersToEndIt() async throws {
        let bench = try await TestGate()
        _ = try await bench.customer("ann")
        let new = try await bench.signedInApp("ann").rooted
        let sent = try await #require(throws: Refusal.self) { try await bench.pay(new) }
        try await bench.calls.freeze("ann")
        let stops = [
            "The account is frozen. Unfreeze", "The account does not yet trust the phone. Approve",
            "A scan holds the phone: Root files. Clear the scan's hold Exempt",
        ]
        #expect(try await Desk(bench).search(sent.reference).contains(stops.joined(separator: " ")))
    }

    @Test func aLimitOnAnAmountIsTypedAsAmountsAreShown() async throws {
        let bench = try await TestGate()
        let desk = try Desk(bench)
        for rule in ["large_amount", "scam"] { try await desk.act(.setRule, rule, ["limit": " 1234.56 "]) }
        #expect(bench.gate.policy.rules.compactMap(\.storedLimit) == [1234.56, 123_456])
        #expect(await desk.get("/act", ["do": "set_rule", "id": "large_amount"]).text.contains(#"value="1234.56""#))
    }

    @Test func everyStandardRuleHasItsWords() {
        #expect(Set(RuleWords.standard.keys) == Set(RiskRule.standard.map(\.name)))
    }

    @Test func aHostsRuleIsNotExplainedAsTheStandardOneOfItsName() async throws {
        let bench = try await TestGate {
            $0.risk?.ownRules = [.exact("scam", above: 1, answer: .hold) { $0.amount == 45_000 ? 7 : nil }]
        }
        _ = try await bench.hold(for: bench.customer("ann"))
        #expect(try await Desk(bench).get().words.contains("The rule scam measured 7, which is above its limit of 1."))
    }

    @Test func withEveryOptionalModuleOffEachPageStillOpens() async throws {
        let bench = try await TestGate { settings in
            settings.risk = nil
            settings.attestation = nil
            settings.browserSignIn = nil
            settings.scans = .own(.judgementOnly())
        }
        #expect(try await bench.paying(bench.signedInApp("ann")) == "passed")
        let pages = try await Desk(bench).crawl(from: ["/staff/desk/account?id=ann"])
        #expect(pages.count > 10 && pages.values.allSatisfy { $0.status == 200 })
    }

    @Test(
        arguments: [
            (123_456_705, "EUR", 2, "1,234,567.05 EUR"), (5, "KWD", 3, "0.005 KWD"), (1000, "JPY", 0, "1,000 JPY"),
            (-5, "EUR", 2, "-0.05 EUR"), (45_000, nil, 2, "45,000"), (.min, "X", 18, "-9.223372036854775808 X"),
        ] as [(Int64, String?, Int, String)])
    func amountsHaveTheirUnit(units: Int64, currency: String?, decimals: Int, expected: String) {
        var settings = ConsoleSettings()
        settings.currency = currency
        settings.currencyDecimals = decimals
        #expect(Words(settings: settings, now: ManualClock().now).amount(units) == expected)
    }
}

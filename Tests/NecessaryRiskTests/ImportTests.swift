import NecessaryRisk
import NecessaryTesting
import TestSupport
import Testing

struct ImportTests {
    @Test(arguments: StoreKind.all) func customersComeWithTheirPhonesAmountAndPayees(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try RiskWorld(store)
            let own = try await world.phone()
            let lastYear = world.server.clock.now.adding(seconds: -365 * day)
            var customers = (0..<400).map {
                ExistingCustomer(
                    AccountID("\($0)"), openedAt: lastYear, usualAmount: 900_000, payees: ["landlord": lastYear])
            }
            customers[399].phones = [own.identity.thumbprint: lastYear]
            for _ in 0..<2 { try await world.engine.importCustomers(customers + [customers[399]]) }

            #expect(await ending { try await world.device("399").pay() } == "RISK-1")
            let decision = try await world.device("399", on: own).decide(.payout(950_000, to: "landlord"))
            #expect(decision.rulesAboveLimit == [] && decision.evidence.exact.usualAmount == 900_000)
            #expect(!"\(customers[0])".contains("landlord"))
        }
    }

    @Test func aHistoryGivesItsCustomersLessItsFraud() throws {
        let own = String(repeating: "a", count: 64)
        let thief = String(repeating: "b", count: 64)
        let history = """
            {"time": "2026-01-01", "kind": "sign_up", "account": "ann", "installation": "\(own)"}
            {"time": "2026-01-02", "kind": "payout", "account": "ann", "amount": 700, "counterparty": "shop"}
            {"time": "2026-01-03", "kind": "wrong_password", "account": "nobody"}
            {"time": "2026-01-04", "kind": "payout", "account": "ann", "amount": 9000, "counterparty": "mule", \
            "installation": "\(thief)", "outcome": "fraud"}
            """
        let customers = try ExistingCustomer.all(inHistory: history.split(separator: "\n"))
        let ann = try #require(customers.first)
        #expect(
            customers.count == 1 && ann.openedAt == Timestamp(rfc3339: "2026-01-01T00:00:00Z") && ann.usualAmount == 700
        )
        #expect(Array(ann.payees.keys) == ["shop"] && ann.phones.keys.map(\.description) == [own])
    }

    @Test func aNegativeUsualAmountIsRefused() async throws {
        let world = try RiskWorld()
        await #expect(throws: ConfigurationError("the usual amount of a is below 0")) {
            try await world.engine.importCustomers([
                ExistingCustomer("a", openedAt: world.server.clock.now, usualAmount: -1)
            ])
        }
    }

    @Test(arguments: [("2026-01-30", 0), ("2026-01-31", 1)])
    func whatLedToFraudIsLeftOutButNotTheVictimsOwnPhone(time: String, phones: Int) throws {
        let key = String(repeating: "b", count: 64)
        let history = """
            {"time": "2026-01-01", "kind": "sign_in", "account": "ann", "installation": "\(key)"}
            {"time": "2026-01-02", "kind": "new_payee", "account": "ann", "counterparty": "mule"}
            {"time": "\(time)", "kind": "payout", "account": "ann", "amount": 9000, "counterparty": "mule", \
            "installation": "\(key)", "outcome": "fraud"}
            """
        let ann = try #require(ExistingCustomer.all(inHistory: history.split(separator: "\n")).first)
        #expect(ann.phones.count == phones && ann.payees.isEmpty)
    }

    @Test func aFraudulentSignUpMakesNoOldCustomer() throws {
        let history = [
            #"{"time": "2026-01-01", "kind": "sign_up", "account": "a", "outcome": "fraud"}"#,
            #"{"time": "2026-01-02", "kind": "sign_in", "account": "a"}"#,
        ]
        #expect(
            try ExistingCustomer.all(inHistory: history).map(\.openedAt) == [Timestamp(rfc3339: "2026-01-01T00:00:00Z")]
        )
    }
}

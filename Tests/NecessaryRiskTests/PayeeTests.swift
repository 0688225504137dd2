import NecessaryRisk
import NecessaryTesting
import TestSupport
import Testing

struct PayeeTests {
    @discardableResult
    func pay(_ world: RiskWorld, from account: String, to payee: String = "shop") async throws -> RiskDecision {
        let browser = RiskContext(account: AccountID(account))
        let decision = try await world.engine.decide(.payout(100, to: payee), by: browser)
        try await world.engine.record(.payout(100, to: payee), by: browser)
        return decision
    }

    func isSuspect(_ world: RiskWorld, _ payee: String = "shop") async throws -> Bool {
        let decision = try await world.engine.decide(.payout(100, to: payee), by: RiskContext(account: "anyone"))
        try await world.engine.giveBack(decision.id)
        return decision.rulesAboveLimit.contains("payee_fraud")
    }

    @Test(arguments: StoreKind.all) func fraudToAPayeeCountsForEveryCustomerUntilItIsTakenBack(kind: StoreKind)
        async throws
    {
        try await kind.withStore { store in
            let world = try RiskWorld(store)
            let id = try await pay(world, from: "victim").id
            try await world.engine.recordOutcome(.fraud, of: id)
            #expect(try await [isSuspect(world), isSuspect(world, "other")] == [true, false])
            try await world.engine.recordOutcome(.honest, of: id)
            #expect(try await !isSuspect(world))
        }
    }

    @Test(arguments: [(7 * day, false), (7 * day - 1, true)])
    func oneBadPaymentDoesNotCondemnAShopWhosePaymentsHaveStood(age: Int, isCondemned: Bool) async throws {
        let world = try RiskWorld()
        for number in 0..<5 { try await pay(world, from: "\(number)") }
        world.wait(age)
        try await world.engine.recordOutcome(.fraud, of: pay(world, from: "victim").id)
        #expect(try await isSuspect(world) == isCondemned)
    }

    @Test func oneAccountCanNeitherCondemnNorClearAPayee() async throws {
        let world = try RiskWorld()
        for _ in 0..<9 { try await pay(world, from: "friend") }
        world.wait(7 * day)
        for _ in 0..<9 { try await world.engine.recordOutcome(.fraud, of: pay(world, from: "liar").id) }
        let standing = try await pay(world, from: "anyone").evidence.payee
        #expect([standing.defrauded, standing.undisputed] == [1, 1])
    }

    @Test(arguments: StoreKind.all) func aPayeeRecovers(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try RiskWorld(store)
            for number in 0..<4 {
                try await world.engine.recordOutcome(.fraud, of: pay(world, from: "victim \(number)").id)
            }
            world.wait(60)
            for number in 0..<3 { try await pay(world, from: "\(number)") }
            #expect(try await isSuspect(world))
            world.wait(7 * day)
            #expect(try await !isSuspect(world))
        }
    }

    @Test func confirmedFraudIsNoPartOfTheUsualAmount() async throws {
        let world = try RiskWorld(enforcing: [])
        let device = try await world.customer("a")
        for _ in 0..<3 {
            let id = try await device.decide(.payout(90_000, to: "mule")).id
            try await device.record(.payout(90_000, to: "mule"))
            try await world.engine.recordOutcome(.fraud, of: id)
        }
        world.wait(2 * day)
        #expect(try await device.decide(.payout(1, to: "x")).evidence.exact.usualAmount == 1000)
    }

    @Test(arguments: [(1, false, true), (2, false, false), (2, true, true)])
    func oneAccompliceOrAMarkedOneClearsNoPayee(payers: Int, isOneMarked: Bool, staysSuspect: Bool) async throws {
        let world = try RiskWorld()
        for number in 0..<payers { try await pay(world, from: "\(number)") }
        if isOneMarked { try await world.engine.markAsFraud("0") }
        world.wait(8 * day)
        try await world.engine.recordOutcome(.fraud, of: pay(world, from: "victim").id)
        #expect(try await isSuspect(world) == staysSuspect)
    }

    @Test(arguments: StoreKind.all) func onlyAPayoutThatStandsMakesItsPayeeKnown(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try RiskWorld(store, enforcing: [])
            let payees = ["paid", "given back", "fraud", "cleared", "paid twice", "old"]
            try await pay(world, from: "a", to: "old")
            world.wait(day)
            var ids: [DecisionID] = []
            for payee in payees { ids.append(try await pay(world, from: "a", to: payee).id) }
            world.wait(60)
            try await pay(world, from: "a", to: "paid twice")
            for index in [1, 4] { try await world.engine.giveBack(ids[index]) }
            for index in [2, 3, 5] { try await world.engine.recordOutcome(.fraud, of: ids[index]) }
            try await world.engine.recordOutcome(.honest, of: ids[3])
            world.wait(100)
            var ages: [Int64?] = []
            for payee in payees {
                ages.append(try await pay(world, from: "a", to: payee).evidence.exact.payeeAgeSeconds)
            }
            #expect(ages == [160, 0, 0, 160, 100, 86_560])
        }
    }
}

import NecessaryRisk
import NecessaryTesting
import TestSupport
import Testing

struct HoldTests {
    func world(_ store: any FullStore = InMemoryStore()) throws -> RiskWorld {
        let large = RiskRule.exact("large", above: 5000, answer: .hold) { $0.amount.map(Double.init) }
        let rules = try (RiskRule.standard + [large]).enforcing(["large", "rejected_payee"])
        return try RiskWorld(store) { $0.rules = rules }
    }

    func hold(_ device: Device, _ amount: Int64 = 9000, to payee: String = "x") async throws -> DecisionID {
        let refusal = try await #require(throws: Refusal.self) { try await device.pay(amount, to: payee) }
        try #require(refusal.reason.id == "RISK-2")
        return try #require(refusal.decisionID)
    }

    @Test(arguments: StoreKind.all) func anActionHasOneHoldHoweverItIsEntered(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try world(store)
            let device = try await world.customer("a")
            let id = try await hold(device)
            let otherBytes = world.engine.requirement(for: .payout(9000, to: "x"))
            #expect(await ending { _ = try await device.proved().require([otherBytes]) } == "RISK-2")
            #expect(try await device.decide(.payout(9000, to: "x")).id == id)
            #expect(try await world.engine.reviewQueue().map(\.id) == [id])

            try await world.engine.release(id, by: "r")
            #expect(await ending { _ = try await device.proved().require([otherBytes]) } == nil)
            #expect(try await hold(device) != id)
        }
    }

    @Test(arguments: StoreKind.all) func aBrowsersReleaseServesOneOfManyDecisions(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let engine = try world(store).engine
            let browser = RiskContext(account: "a")
            try await engine.release(engine.decide(.payout(9000, to: "x"), by: browser).id, by: "r")
            let endings = await race(16) { _ in
                guard try await engine.decide(.payout(9000, to: "x"), by: browser).response == .allow else {
                    throw Refusal(.riskHeld)
                }
            }
            #expect(endings == ["accepted": 1, "RISK-2": 15])
            #expect(try await engine.reviewQueue().count == 1)
            #expect(
                try await engine.decide(.signIn, by: browser).evidence.exact.account.count(of: .payout, in: .day) == 1)
        }
    }

    @Test(arguments: StoreKind.all) func aReleaseCanBeWithdrawnUntilItIsUsed(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try world(store)
            let device = try await world.customer("a")
            let id = try await hold(device)
            #expect(try await !world.engine.withdraw(id, by: "r"))
            try await world.engine.release(id, by: "r")
            #expect(try await world.engine.withdraw(id, by: "supervisor"))
            #expect(try await hold(device) == id)
            try await world.engine.release(id, by: "r")
            try await device.pay(9000, to: "x")
            #expect(try await !world.engine.withdraw(id, by: "supervisor"))
        }
    }

    @Test(arguments: StoreKind.all) func endingTheLinkVoidsItsRelease(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try world(store)
            let device = try await world.customer("a")
            let id = try await hold(device)
            try await world.engine.release(id, by: "r")
            try await world.engine.endLink(of: "a", to: device.phone.identity.thumbprint)
            #expect(try await hold(device) == id)
        }
    }

    @Test(arguments: StoreKind.all) func aRejectionSticksToTheAccountAndPayee(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try world(store)
            let device = try await world.customer("a")
            let other = try await world.customer("b")
            let id = try await hold(device)
            try await world.engine.reject(id, by: "r")
            #expect(await ending { try await device.pay(1, to: "x") } == "RISK-4")
            #expect(await ending { try await world.device("a").pay(1, to: "x") } == "RISK-4")
            #expect(
                try await world.engine.decide(.payout(1, to: "x"), by: RiskContext(account: "a")).response == .block)
            #expect(await ending { try await device.pay(1, to: "y") } == nil)
            #expect(await ending { try await other.pay(1, to: "x") } == nil)

            world.wait(7 * day)
            #expect(await ending { try await device.pay(2, to: "x") } == "RISK-2")
            try await world.engine.recordOutcome(.honest, of: id)
            #expect(await ending { try await device.pay(3, to: "x") } == nil)
        }
    }

    @Test func aRejectionOutweighsAnEarlierReleaseToThatPayee() async throws {
        let world = try world()
        let device = try await world.customer("a")
        let released = try await hold(device, 9000)
        let rejected = try await hold(device, 9001)
        try await world.engine.release(released, by: "r")
        try await world.engine.reject(rejected, by: "r")
        #expect(await ending { try await device.pay(9000, to: "x") } == "RISK-4")
    }

    @Test(arguments: StoreKind.all) func anAccountHasFewHoldsAndTheQueueHasPages(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try world(store)
            let noisy = try await world.customer("noisy")
            let quiet = try await world.customer("quiet")
            #expect(await race(20) { try await noisy.pay(9000 + Int64($0)) } == ["RISK-2": 20])
            _ = try await hold(quiet)
            let first = try await world.engine.reviewQueue(limit: 4)
            let second = try await world.engine.reviewQueue(after: #require(first.last).id, limit: 4)
            #expect(first.count == 4 && second.map(\.record.account) == ["noisy", "quiet"])
        }
    }

    @Test(arguments: StoreKind.all) func aWaitingHoldOutlastsItsRetention(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try world(store)
            let device = try await world.customer("a")
            let id = try await hold(device)
            world.wait(500 * day)
            try await world.engine.sweep()
            #expect(try await world.engine.release(id, by: "r"))
            try await world.engine.sweep()
            try await device.pay(9000, to: "x")
            world.wait(8 * day)
            try await world.engine.sweep()
            #expect(try await store.decision(id) == nil)
        }
    }

    @Test func aThiefCannotTakeEveryPlaceInTheQueue() async throws {
        let world = try world(InMemoryStore())
        let owner = try await world.customer("a")
        let thief = try await world.device("a")
        for amount: Int64 in 9001...9009 { #expect(await ending { try await thief.pay(amount) } == "RISK-2") }
        #expect(try await world.engine.release(hold(owner), by: "r"))
    }

    @Test func fraudWithdrawsARelease() async throws {
        let world = try world(InMemoryStore())
        let device = try await world.customer("a")
        let id = try await hold(device)
        try await world.engine.release(id, by: "r")
        try await world.engine.recordOutcome(.fraud, of: id)
        #expect(await ending { try await device.pay(9000, to: "x") } == "RISK-2")
    }
}

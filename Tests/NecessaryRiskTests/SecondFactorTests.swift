import NecessaryRisk
import NecessaryTesting
import TestSupport
import Testing

struct SecondFactorTests {
    let pin = "918273"

    func world(_ store: any FullStore = InMemoryStore()) throws -> RiskWorld {
        try RiskWorld(store, enforcing: ["new_payee"])
    }

    func pay(from device: Device, stepUp: Bool = false, pin: String? = nil) async -> String? {
        await ending { try await device.pay(50_000, to: "mule", stepUp: stepUp, pin: pin) }
    }

    @Test func anUntrustedPhonesOwnStepUpKeyShowsNothing() async throws {
        let (owner, thief) = try await world().customerAndNewPhone()
        #expect(await pay(from: thief, stepUp: true) == "RISK-1")
        try await owner.approve(thief.code())
        #expect(await pay(from: thief, stepUp: true) == nil)
    }

    @Test(arguments: StoreKind.all) func aPINCountsOnANewPhoneUnlessItWasSetThere(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try world(store)
            let (owner, new) = try await world.customerAndNewPhone()
            try await owner.phone.setPIN(pin, token: owner.token)
            #expect(await pay(from: new, stepUp: true) == "PINPROOF-1")
            #expect(await pay(from: new, pin: pin) == nil)
            world.wait(60)
            try await new.phone.setPIN("564738", token: new.token)
            #expect(await pay(from: new, pin: "564738") == "RISK-1")
        }
    }

    @Test func aPINThatAnotherUntrustedPhoneSetShowsNothing() async throws {
        let world = try world()
        let (_, first) = try await world.customerAndNewPhone()
        try await first.phone.setPIN(pin, token: first.token)
        world.wait(60)
        #expect(try await pay(from: world.device("a"), pin: pin) == "RISK-1")
    }

    @Test func aRulesAnswerCanBeChanged() async throws {
        let rules = try RiskRule.standard.answering(["new_payee": .hold]).enforcing(["new_payee"])
        #expect(try await pay(from: RiskWorld { $0.rules = rules }.customer("a"), stepUp: true) == "RISK-2")
    }

    @Test(arguments: [
        ("phone_farm", "phone_farm reads what others can copy or cause, and so cannot block"),
        ("new_payees", #"there is no rule called "new_payees""#),
    ])
    func anAnswerThatCannotBeIsRefused(name: String, message: String) {
        #expect(throws: ConfigurationError(message)) { try RiskRule.standard.answering([name: .block]) }
    }

    @Test(arguments: [true, false]) func aPINThatAMarkedPhoneSetShowsNothing(isMarked: Bool) async throws {
        let world = try world()
        let (_, first) = try await world.customerAndNewPhone()
        try await first.phone.setPIN(pin, token: first.token)
        if isMarked { try await world.engine.markAsFraud(installation: first.phone.identity.thumbprint) }
        world.wait(2 * day)
        #expect(try await pay(from: world.device("a"), pin: pin) == (isMarked ? "RISK-1" : nil))
    }

    @Test func aChallengeNamesItsDecision() async throws {
        let world = try world()
        let owner = try await world.customer("a")
        let refusal = await #expect(throws: Refusal.self) { try await owner.pay(50_000, to: "mule") }
        let decision = try await world.engine.decision(#require(refusal?.decisionID))
        #expect(decision?.record.response == .secondFactor)
    }
}

extension RiskWorld {
    fileprivate func customerAndNewPhone() async throws -> (Device, Device) { try await (customer("a"), device("a")) }
}

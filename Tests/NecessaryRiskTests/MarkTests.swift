import NecessaryRisk
import NecessaryTesting
import TestSupport
import Testing

struct MarkTests {
    @Test func aKeyThatIsMarkedApprovesNoOther() async throws {
        let world = try RiskWorld()
        let (owner, thief) = try await (world.customer("a"), world.device("a"))
        world.wait(2 * day)
        try await world.engine.markAsFraud(installation: thief.phone.identity.thumbprint)
        let code = try await world.device("a").code()
        #expect(await ending { try await thief.approve(code) } == "RISK-5")
        try await owner.approve(code)
    }

    @Test func markingAnAccountReachesEveryKey() async throws {
        let world = try RiskWorld()
        try await world.addLinks(100, to: "a")
        let latest = try await world.device("a")
        try await world.engine.markAsFraud("a")
        #expect(await ending { try await world.device("b", on: latest.phone).pay() } == "RISK-3")
    }

    @Test func aKeyStaysMarkedWhileAnotherOfItsAccountsIs() async throws {
        let world = try RiskWorld()
        let cleared = try await world.customer("a")
        _ = try await world.device("b", on: cleared.phone)
        for account: AccountID in ["a", "b"] { try await world.engine.markAsFraud(account) }
        try await world.engine.clearFraudMark("a")
        #expect(await ending { try await cleared.pay() } == "RISK-3")
        try await world.engine.clearFraudMark("b")
        #expect(await ending { try await cleared.pay() } == nil)
    }

    @Test func aHintStaysALeadWhileAnotherOfItsKeysIsMarked() async throws {
        let world = try RiskWorld()
        let first = try await world.device("a")
        _ = try await world.device("b", on: world.phone(hint: first.phone.reinstallHint))
        for account: AccountID in ["a", "b"] { try await world.engine.markAsFraud(account) }
        try await world.engine.clearFraudMark("a")
        #expect(try await first.decide(.signIn).evidence.isPhoneALead)
        try await world.engine.clearFraudMark("b")
        #expect(try await !first.decide(.signIn).evidence.isPhoneALead)
    }
}

import NecessaryRisk
import NecessaryTesting
import TestSupport
import Testing

struct MarkTests {
    @Test func aKeyThatIsMarkedApprovesNoOther() async throws {
        let world = try RiskWorld()
        let owner = try await world.customer("a")
        let thief = try await world.device("a")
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

    @Test(arguments: StoreKind.all, [true, false]) func eachMarkIsUndoneAlone(kind: StoreKind, clearsAccountFirst: Bool)
        async throws
    {
        try await kind.withStore { store in
            let world = try RiskWorld(store, enforcing: ["confirmed_fraud"])
            let thief = try await world.device("victim")
            let key = thief.phone.identity.thumbprint
            let onOther = try await world.device("other", on: thief.phone)
            try await world.engine.markAsFraud(installation: key)
            try await world.engine.markAsFraud("victim")
            var endings: [String?] = []
            for clearsAccount in [clearsAccountFirst, !clearsAccountFirst] {
                try await clearsAccount
                    ? world.engine.clearFraudMark("victim") : world.engine.clearFraudMark(installation: key)
                endings.append(await ending { try await onOther.pay() })
            }
            #expect(endings == ["RISK-3", nil])
        }
    }

    @Test(arguments: StoreKind.all) func aMarkOutlastsErasureAndCanStillBeUndone(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try RiskWorld(store, enforcing: ["confirmed_fraud"])
            let phone = try await world.device("a").phone
            try await world.engine.markAsFraud("a")
            try await world.server.verifier.erase(account: "a")
            let next = try await world.device("b", on: phone)
            #expect(await ending { try await next.pay() } == "RISK-3")
            try await world.engine.clearFraudMark("a")
            #expect(await ending { try await next.pay() } == nil)
            #expect(try await !next.decide(.signIn).evidence.isPhoneALead)
        }
    }

    @Test func aMarkedKeysHintOnTheSameAccountIsMoreThanAHint() async throws {
        let world = try RiskWorld(enforcing: ["fraud_lead"])
        let owner = try await world.customer("a")
        let thief = try await world.device("a", on: world.phone(hint: owner.phone.reinstallHint))
        try await world.engine.markAsFraud(installation: thief.phone.identity.thumbprint)
        world.wait(60)
        let reinstalled = try await world.device("a", on: world.phone(hint: thief.phone.reinstallHint))
        world.wait(3 * day)
        #expect(await ending { try await reinstalled.pay() } == "RISK-2")
        #expect(await ending { try await reinstalled.approve(world.device("a").code()) } == "RISK-5")
        #expect(await ending { try await owner.pay() } == nil)
    }

    @Test(arguments: StoreKind.all) func erasingAMarkedKeyDoesNotFreeItsReinstall(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try RiskWorld(store, enforcing: ["fraud_lead"])
            let owner = try await world.customer("a")
            let thief = try await world.device("a", on: world.phone(hint: owner.phone.reinstallHint))
            let identity = thief.phone.identity
            try await world.engine.markAsFraud(installation: identity.thumbprint)
            try await world.server.verifier.erase(identity)
            world.wait(60)
            let reinstalled = try await world.device("a", on: world.phone(hint: thief.phone.reinstallHint))
            #expect(
                await [ending { try await reinstalled.pay(7) }, ending { try await owner.pay() }] == ["RISK-2", nil])
            try await world.engine.clearFraudMark(installation: identity.thumbprint)
            #expect(await ending { try await reinstalled.pay() } == nil)
        }
    }

    @Test(arguments: StoreKind.all) func aMarkUndoesTheApprovalsSinceItsKeyCame(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try RiskWorld(store, enforcing: ["new_phone"])
            let owner = try await world.customer("a")
            let thief = try await world.device("a")
            world.wait(2 * day)
            let second = try await world.device("a")
            let third = try await world.device("a")
            try await thief.approve(second.code())
            try await second.approve(third.code())
            try await world.engine.markAsFraud(installation: thief.phone.identity.thumbprint)
            #expect(
                await [ending { try await second.pay() }, ending { try await third.pay() }] == ["RISK-1", "RISK-1"])
            try await owner.approve(third.code())
            try await world.engine.markAsFraud(installation: thief.phone.identity.thumbprint)
            #expect(await ending { try await third.pay() } == nil)
        }
    }
}

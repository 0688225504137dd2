import NecessaryRisk
import NecessaryTesting
import TestSupport
import Testing

struct PhoneTrustTests {
    @Test(arguments: StoreKind.all) func aNewPhoneIsLimitedUntilATrustedOneApprovesIt(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try RiskWorld(store)
            let old = try await world.customer("a")
            let new = try await world.device("a")
            #expect(await ending { try await new.pay() } == "RISK-1")
            let code = try await new.code()
            #expect(await ending { try await new.approve(code) } == "RISK-5")
            #expect(await ending { try await world.device("b").approve(code) } == "RISK-6")
            try await old.approve("\(code.prefix(4)) \(code.suffix(4))")
            #expect(await ending { try await new.pay() } == nil)
            #expect(await ending { try await old.approve(code) } == "RISK-6")
        }
    }

    @Test func orUntilTheWaitingPeriodEnds() async throws {
        let world = try RiskWorld()
        _ = try await world.customer("a")
        let new = try await world.device("a")
        world.wait(2 * day - 1)
        #expect(await ending { try await new.pay() } == "RISK-1")
        world.wait(1)
        #expect(await ending { try await new.pay() } == nil)
    }

    @Test func theWaitingPeriodStartsEvenIfTheSignInWasNotRecorded() async throws {
        let world = try RiskWorld()
        _ = try await world.customer("a")
        let new = try await world.device("a", by: .passwordReset)
        #expect(await ending { try await new.pay() } == "RISK-1")
        world.wait(2 * day)
        #expect(await ending { try await new.pay() } == nil)
    }

    @Test func onlyOnePhoneIsTheFirstEvenIfNoSignInWasRecorded() async throws {
        let world = try RiskWorld(enforcing: ["new_phone"])
        let first = try await world.device("a", by: .passwordReset)
        let second = try await world.device("a", by: .passwordReset)
        try await first.pay()
        #expect(await ending { try await second.pay() } == "RISK-1")
        #expect(await ending { try await first.pay() } == nil)
    }

    @Test(arguments: StoreKind.all) func aPhoneGainsTrustAfterAHundredOthers(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try RiskWorld(store, enforcing: ["new_phone"])
            try await world.addLinks(100, to: "a")
            let latest = try await world.device("a")
            #expect(await ending { try await latest.pay() } == "RISK-1")
            world.wait(2 * day)
            #expect(await ending { try await latest.pay() } == nil)
            #expect(await ending { try await latest.approve(world.device("a").code()) } == nil)
        }
    }

    @Test func aCodeMayBeTypedInArabicDigits() async throws {
        let world = try RiskWorld()
        let old = try await world.customer("a")
        let code = try await world.device("a").code()
        let arabic = code.compactMap(\.wholeNumberValue).map { Array("٠١٢٣٤٥٦٧٨٩")[$0] }
        #expect(await ending { try await old.approve(String(arabic)) } == nil)
    }

    @Test(arguments: [(599, nil), (600, "RISK-6")]) func aCodeLastsTenMinutes(seconds: Int, end: String?) async throws {
        let world = try RiskWorld()
        let old = try await world.customer("a")
        let code = try await world.device("a").code()
        world.wait(seconds)
        #expect(await ending { try await old.approve(code) } == end)
    }

    @Test(arguments: StoreKind.all) func concurrentTriesAtACodeAreFewAndOneWins(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try RiskWorld(store)
            let old = try await world.customer("a")
            let code = try await world.device("a").code()
            let endings = await race { _ in try await old.approve(code) }
            #expect(endings == ["accepted": 1, "RISK-6": 4, "RISK-7": 59])
        }
    }

    @Test func aLostPhoneLosesItsTrustAndStaysInTheHistory() async throws {
        let world = try RiskWorld()
        let lost = try await world.customer("a")
        try await world.engine.endLink(of: "a", to: lost.phone.identity.thumbprint)
        #expect(try await world.engine.connections(of: "a").links.map(\.isActive) == [false])
        #expect(await ending { try await lost.approve("0") } == "RISK-5")
        for _ in 0..<2 { #expect(await ending { try await lost.pay() } == "RISK-1") }
    }

    @Test(arguments: StoreKind.all) func aCopiedHintGainsNoTrust(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try RiskWorld(store)
            let honest = try await world.customer("a")
            let thief = try await world.device("a", on: world.phone(hint: honest.phone.reinstallHint))
            #expect(await ending { try await thief.pay() } == "RISK-1")
            #expect(await ending { try await thief.approve(thief.code()) } == "RISK-5")
            let evidence = try await thief.decide(.signIn).evidence
            #expect([evidence.exact.installation.ageSeconds, evidence.phone.ageSeconds] == [0, Int64(7 * day)])
        }
    }

    @Test(arguments: StoreKind.all) func aCopiedHintGetsNobodyBlocked(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try RiskWorld(store)
            let settled = try await world.customer("a")
            let newcomer = try await world.device("b", on: settled.phone, by: .signUp)
            world.wait(600)
            for number in 0..<8 {
                let phone = try await world.phone(hint: settled.phone.reinstallHint, address: "198.51.100.7")
                let fraudster = try await world.device(AccountID("fraud-\(number)"), on: phone, by: .signUp)
                let connections = try await world.engine.markAsFraud(AccountID("fraud-\(number)"))
                #expect(connections.sharingKeys == [] && connections.leads.contains { $0.account == "a" })
                #expect(await ending { try await fraudster.pay() } == "RISK-3")
            }
            #expect(await ending { try await settled.pay() } == nil)
            #expect(
                try await newcomer.decide(.payout(1, to: "x")).rulesAboveLimit == [
                    "phone_farm", "reinstalls", "fraud_lead",
                ])
            #expect(await ending { try await newcomer.pay() } == "RISK-2")
        }
    }

    @Test(arguments: StoreKind.all) func confirmedFraudSpreadsAlongKeysAndCanBeUndone(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try RiskWorld(store)
            let fraudster = try await world.customer("a")
            let sameKey = try await world.device("b", on: fraudster.phone)
            let elsewhere = try await world.device("b")
            world.wait(31 * day)
            #expect(try await world.engine.markAsFraud("a").sharingKeys.map(\.account) == ["b"])
            #expect(await ending { try await sameKey.pay() } == "RISK-3")
            #expect(await ending { try await elsewhere.pay() } == nil)
            try await world.engine.clearFraudMark("a")
            #expect(await ending { try await fraudster.pay() } == nil)
        }
    }
}

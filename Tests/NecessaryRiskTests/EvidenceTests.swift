import Fuzzing
import NecessaryRisk
import NecessaryTesting
import TestSupport
import Testing

struct EvidenceTests {
    @Test(arguments: StoreKind.all) func noFloodOfOneKindPushesOutAnother(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try RiskWorld(store)
            let device = try await world.customer("a")
            let context = try await device.context()
            for event in [RiskEvent.signIn, .wrongPassword, RiskEvent(.scan)] {
                for _ in 0..<110 { try await world.engine.record(event, by: context) }
            }
            let evidence = try await device.preview(.payout(5, to: "landlord")).evidence.exact
            #expect(evidence.usualAmount == 1000 && evidence.account.sum(of: .payout, in: .recently) == 1000)
        }
    }

    @Test(arguments: StoreKind.all) func smallPayoutsHideNeitherALargeOneNorTheUsualAmount(kind: StoreKind) async throws
    {
        try await kind.withStore { store in
            let world = try RiskWorld(store)
            let device = try await world.customer("a")
            let context = try await device.context()
            try await world.engine.record(.payout(9000, to: "mule"), by: context)
            for _ in 0..<150 { try await world.engine.record(.payout(1, to: "other"), by: context) }
            let evidence = try await device.preview(.payout(5, to: "mule")).evidence.exact
            #expect(evidence.account.sum(of: .payout, in: .day) == 9150)
            #expect([evidence.usualAmount, evidence.paidToPayee, evidence.paidToNewPayees] == [1000, 9000, 9150])
        }
    }

    @Test func aSumWithTooManyPartsToReadIsAboveEveryLimit() async throws {
        let world = try RiskWorld()
        let browser = RiskContext(account: "a")
        for _ in 0..<2000 { try await world.engine.record(.payout(0, to: "x"), by: browser) }
        #expect(try await world.engine.decide(.payout(1, to: "x"), by: browser).rulesAboveLimit.contains("large_day"))
    }

    @Test(arguments: [true, false]) func splittingASumGainsNothing(toOnePayee: Bool) async throws {
        let device = try await RiskWorld(enforcing: ["new_payee"]).customer("a")
        var endings: [String?] = []
        for part in 0..<4 {
            endings.append(await ending { try await device.payAndRecord(4000, to: toOnePayee ? "x" : "\(part)") })
        }
        #expect(endings == [nil, nil, "APPROVAL-1", "APPROVAL-1"])
    }

    @Test func anAccountWithNoPayoutHasTheDefaultUsualAmountAndCannotRaiseItInADay() async throws {
        let world = try RiskWorld { $0.defaultUsualAmount = 700 }
        let device = try await world.device("a")
        #expect(try await device.preview(.payout(5, to: "x")).evidence.exact.usualAmount == 700)
        try await device.record(.payout(9000, to: "x"))
        #expect(try await device.preview(.payout(5, to: "x")).evidence.exact.usualAmount == 700)
        world.wait(day)
        #expect(try await device.preview(.payout(5, to: "x")).evidence.exact.usualAmount == 9000)
    }

    @Test(arguments: StoreKind.all, [true, false])
    func bonusesAreCountedOnAKeyWithoutAHintAndAfterErasure(kind: StoreKind, erases: Bool) async throws {
        try await kind.withStore { store in
            let world = try RiskWorld(store, enforcing: ["bonus_abuse"])
            var phone = try world.server.newPhone()
            phone.reinstallHint = nil
            try await phone.start()
            var responses: [RiskResponse] = []
            for account: AccountID in ["a", "b", "c", "d"] {
                let device = try await world.device(account, on: phone, by: .signUp)
                responses.append(try await device.decide(.bonusClaim).response)
                try await device.record(.bonusClaim)
                if erases { try await world.server.verifier.erase(account: account) }
            }
            #expect(responses == [.allow, .allow, .allow, .hold])
            #expect(try await world.device("e", on: phone).preview(.signIn).evidence.exact.accountsOnInstallation == 5)
        }
    }

    @Test(arguments: [(TrustLevel?.none, true), (.degraded, true), (.hardware, false)])
    func noAttestationIsNoBetterThanADegradedOne(trust: TrustLevel?, fires: Bool) async throws {
        let device = try await RiskWorld { $0.describe = { $0.trust = trust } }.device("a")
        #expect(try await device.decide(.payout(1, to: "x")).rulesAboveLimit == (fires ? ["unattested"] : []))
    }

    @Test func aBrowserIsNoTrustedPhoneForATakeover() async throws {
        let world = try RiskWorld()
        _ = try await world.customer("a")
        let browser = RiskContext(account: "a")
        try await world.engine.record(.passwordReset, by: browser)
        #expect(try await world.engine.decide(.payout(5000, to: "mule"), by: browser).rulesAboveLimit == ["takeover"])
        #expect(try await world.engine.decide(.payout(1000, to: "landlord"), by: browser).rulesAboveLimit == [])
    }

    @Test func whatStrangersCauseIsNotTheAccountsOwn() async throws {
        let world = try RiskWorld()
        let owner = try await world.customer("a")
        for _ in 0..<5 {
            var stranger = try await world.device("stranger").context()
            stranger.account = "a"
            for _ in 0..<20 { try await world.engine.record(.wrongPassword, by: stranger) }
        }
        let decision = try await owner.decide(.payout(1000, to: "landlord"))
        let account = decision.evidence.exact.account
        #expect([account.distinct(.installations, in: .recently), account.events(in: .day)] == [1, 0])
        #expect(account.count(of: .wrongPassword, in: .day) == 100 && decision.rulesAboveLimit == [])
    }

    @Test func settingAPINAndReenrollingAreEvents() async throws {
        let device = try await RiskWorld().device("a")
        var phone = device.phone
        try await phone.setPIN("918273", token: device.token)
        try await phone.reenrol(token: device.token)
        let account = try await device.decide(.signIn).evidence.exact.account
        #expect([account.count(of: .pinSet, in: .day), account.count(of: .reenrolment, in: .day)] == [1, 1])
    }

    @Test(.enabled(if: !StoreKind.sql.isEmpty), arguments: StoreKind.sql)
    func theStoresGiveTheSameEvidence(kind: StoreKind) async throws {
        func evidence(from store: any FullStore) async throws -> [RiskEvidence] {
            let world = try RiskWorld(store, enforcing: [])
            let dice = Dice(seed: 15)
            let shared = try await world.phone()
            let devices = try await [
                world.device("a", on: shared), world.device("b", on: shared, by: .signUp), world.device("a"),
            ]
            var seen: [RiskEvidence] = []
            for step in 0..<400 {
                let device = devices[dice.roll(3)]
                let payout = RiskEvent.payout(Int64(dice.roll(9000)), to: "\(dice.roll(4))")
                let event = try #require(
                    dice.pick([
                        payout, payout, payout, payout, .bonusClaim, .incomingPayment(5, from: "\(step)"),
                        .wrongPassword,
                    ]))
                if step.isMultiple(of: 4) {
                    let decision = try await device.decide(event)
                    seen.append(decision.evidence)
                    if dice.roll(9) == 0 { try await world.engine.recordOutcome(.fraud, of: decision.id) }
                }
                if dice.roll(9) > 0 { try await device.record(event) }
                world.wait(step == 150 ? 8 * day : [0, 0, 60, 900][dice.roll(4)])
            }
            return seen
        }
        let expected = try await evidence(from: InMemoryStore())
        let found = try await kind.withStore(evidence)
        #expect(zip(expected, found).first { $0 != $1 }.map { "\($0)\n\($1)" } == nil)
        #expect(expected.contains { $0.payee.undisputed > 0 || $0.payee.defrauded > 1 })
    }
}

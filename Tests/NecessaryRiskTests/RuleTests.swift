import NecessaryRisk
import NecessaryTesting
import TestSupport
import Testing

struct RuleTests {
    let world: RiskWorld

    init() throws { world = try RiskWorld() }

    /// Irregular, so that no test but the one for automation looks like a script.
    func pause(_ step: Int) { world.wait(700 + step * step * 97) }

    @Test func anOrdinaryPayoutIsAboveNoLimit() async throws {
        let decision = try await world.customer("a").decide(.payout(1500, to: "landlord"))
        #expect(decision.rulesAboveLimit == [] && decision.response == .allow)
    }

    @Test func everyRuleStartsByObserving() async throws {
        let world = try RiskWorld(enforcing: [])
        let device = try await world.customer("a")
        try await world.engine.markAsFraud("a")
        let decision = try await device.decide(.payout(1, to: "landlord"))
        #expect(decision.rulesAboveLimit == ["confirmed_fraud"] && decision.response == .allow)
    }

    @Test func aFarmShowsOnItsHintAndOnItsAddress() async throws {
        let hint = try Bytes32(sha256Of: "one phone")
        var seen: [[String]] = []
        for step in 0..<13 {
            let device = try await world.device(AccountID("\(step)"), on: world.phone(hint: hint), by: .signUp)
            pause(step)
            seen.append(try await device.decide(.payout(1, to: "x")).rulesAboveLimit.filter { $0.contains("farm") })
        }
        #expect([seen[4], seen[5], seen[12]] == [[], ["phone_farm"], ["phone_farm", "farm_address"]])
    }

    @Test(arguments: [true, false]) func aTakeoverNeedsAnUntrustedPhone(isOwnPhone: Bool) async throws {
        let own = try await world.customer("a")
        try await world.engine.record(.passwordReset, by: RiskContext(account: "a"))
        let device = isOwnPhone ? own : try await world.device("a")
        let decision = try await device.decide(.payout(5000, to: "stranger"))
        #expect(decision.rulesAboveLimit == (isOwnPhone ? [] : ["takeover", "new_phone"]))
        #expect(decision.response == (isOwnPhone ? .allow : .hold))
    }

    @Test(arguments: [("stranger", ["scam", "watched_payout"]), ("landlord", [])])
    func aScamIsALargeSumToANewPayeeWhileWatched(payee: String, rules: [String]) async throws {
        var context = try await world.customer("a").context()
        context.findings = [.remoteControlApp]
        #expect(try await world.engine.decide(.payout(5000, to: payee), by: context).rulesAboveLimit == rules)
    }

    @Test(arguments: [(5, 900, ["mule"]), (1, 900, []), (5, 89, [])])
    func aMuleIsPaidByManyStrangers(senders: Int, each: Int64, rules: [String]) async throws {
        let device = try await world.device("a", by: .signUp)
        for step in 0..<5 {
            pause(step)
            try await world.engine.record(
                .incomingPayment(each, from: "\(step % senders)"), by: RiskContext(account: "a"))
        }
        #expect(try await device.decide(.payout(4500, to: "x")).rulesAboveLimit == rules)
    }

    @Test func bonusesAreCountedAcrossReinstalls() async throws {
        let hint = try Bytes32(sha256Of: "one phone")
        var responses: [RiskResponse] = []
        for step in 0..<4 {
            let phone = try await world.phone(hint: hint, address: "192.0.2.\(step)")
            let device = try await world.device(AccountID("\(step)"), on: phone, by: .signUp)
            responses.append(try await device.decide(.bonusClaim).response)
            try await device.record(.bonusClaim)
        }
        #expect(responses == [.allow, .allow, .allow, .hold])
    }

    @Test func wrongPasswordsAreCountedAcrossAccounts() async throws {
        var context = try await world.device("own").context()
        var seen: [[String]] = []
        for step in 0..<5 {
            context.account = AccountID("\(step)")
            seen.append(try await world.engine.decide(.signIn, by: context).rulesAboveLimit)
            try await world.engine.record(.wrongPassword, by: context)
        }
        #expect(seen == [[], [], [], [], ["credential_stuffing"]])
        #expect(try await world.engine.connections(of: "0").links == [])
    }

    @Test(arguments: [true, false]) func aScriptIsRegular(isRegular: Bool) async throws {
        let device = try await world.customer("a")
        for step in 0..<6 {
            try await device.record(.payout(1000, to: "landlord"))
            if isRegular { world.wait(300) } else { pause(step) }
        }
        #expect(
            try await device.decide(.payout(1000, to: "landlord")).rulesAboveLimit == (isRegular ? ["automation"] : []))
    }

    @Test func aSharedAccountIsOnManyPhonesInOneDay() async throws {
        var devices: [Device] = []
        for _ in 0..<4 { devices.append(try await world.device("a")) }
        let first = try await devices[0].decide(.signIn)
        let last = try await devices[3].decide(.signIn)
        #expect(last.rulesAboveLimit == ["shared_account"])
        #expect([first.response, last.response] == [.secondFactor, .trustedPhone])
    }

    @Test func whatIsNewCoolsOff() async throws {
        let old = try await world.customer("old")
        #expect(try await old.decide(.payout(10_001, to: "stranger")).rulesAboveLimit == ["new_payee"])
        let new = try await world.device("new", by: .signUp)
        #expect(try await new.decide(.payout(100_001, to: "x")).rulesAboveLimit == ["new_account", "hasty_payout"])
        world.wait(3 * day)
        #expect(try await new.decide(.payout(100_001, to: "x")).rulesAboveLimit == [])
    }

    @Test func theHostAddsWhatItKnows() async throws {
        let world = try RiskWorld {
            $0.describe = { context in
                context.addressLabels = [.vpn, .farFromHome]
                context.trust = .degraded
                context.appleRiskMetric = 21
                context.findings = [.fridaPort]
            }
        }
        #expect(
            try await world.device("a").decide(.payout(1, to: "x")).rulesAboveLimit == [
                "tampering", "unattested", "apple_risk_metric", "odd_address",
            ])
    }

    @Test func aFloodOfEventsIsItselfASign() async throws {
        let device = try await world.customer("a")
        for _ in 0..<61 { try await device.record(.signIn) }
        #expect(try await device.decide(.payout(1, to: "landlord")).rulesAboveLimit == ["busy_account"])
    }

    @Test func extremeAmountsAndMeasuresAreStoredAndReadBack() async throws {
        let world = try RiskWorld {
            $0.rules += [Double.infinity, .nan].map { (value: Double) in
                .exact("\(value)", above: 0, answer: .hold) { _ in value }
            }
        }
        let device = try await world.device("a")
        try await device.record(.payout(.min, to: ""))
        let decision = try await device.decide(.payout(.max, to: "x"))
        #expect(try await world.engine.decision(decision.id)?.results == decision.results)
        #expect(try await world.engine.operatorPage(world.engine.report()).contains("<td>inf "))
    }

    @Test func settingsThatCannotWorkAreRefused() throws {
        let spoils: [(String, (inout RiskSettings) -> Void)] = [
            ("two rules have one name", { $0.rules.append($0.rules[0]) }),
            ("the limit of phone_farm is no number", { $0.rules[0].limit = .nan }),
        ]
        for (message, spoil) in spoils {
            #expect(throws: ConfigurationError(message)) { try RiskWorld(configure: spoil) }
        }
        #expect(throws: ConfigurationError(#"there is no rule called "mules""#)) { try RiskWorld(enforcing: ["mules"]) }
    }
}

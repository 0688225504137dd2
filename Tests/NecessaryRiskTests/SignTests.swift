import NecessaryRisk
import NecessaryTesting
import TestSupport
import Testing

/// The rules that read the lesser signs: mishaps, reinstalls, batches, speed and places.
struct SignTests {
    @Test(arguments: [
        (RiskEvent.Kind.replay, "replays"), (.refusedScan, "refused_scans"), (.failedSecondFactor, "failed_factors"),
    ])
    func mishapsCountAgainstAllButARoutinePayout(kind: RiskEvent.Kind, rule: String) async throws {
        let device = try await RiskWorld().customer("a")
        for _ in 0..<5 { try await device.record(RiskEvent(kind)) }
        #expect(try await device.preview(.payout(1000, to: "new")).rulesAboveLimit == [])
        try await device.record(RiskEvent(kind))
        #expect(try await device.preview(.payout(1000, to: "new")).rulesAboveLimit == [rule])
        #expect(try await device.preview(.payout(1000, to: "landlord")).rulesAboveLimit == [])
    }

    @Test func reinstallsShowOnTheirHint() async throws {
        let world = try RiskWorld()
        let hint = try Bytes32(sha256Of: "one phone")
        var fired: [Bool] = []
        for _ in 0..<5 {
            let device = try await world.device("a", on: world.phone(hint: hint))
            fired.append(try await device.preview(.payout(1, to: "x")).rulesAboveLimit.contains("reinstalls"))
            world.wait(day)
        }
        #expect(fired == [false, false, false, false, true])
    }

    @Test(arguments: [(60, true), (4000, false)]) func phonesArriveInABatch(gap: Int, fires: Bool) async throws {
        let world = try RiskWorld()
        var devices: [Device] = []
        for number in 0..<7 {
            devices.append(try await world.device(AccountID("\(number)"), by: .signUp))
            world.wait(gap)
        }
        world.wait(10 * day)
        #expect(try await devices[3].decide(.bonusClaim).rulesAboveLimit == (fires ? ["phone_batch"] : []))
    }

    @Test(arguments: [(0, ["pass_through"]), (day, [])])
    func aNewAccountPaysOutWhatItJustReceived(delay: Int, rules: [String]) async throws {
        let world = try RiskWorld()
        let device = try await world.device("a", by: .signUp)
        world.wait(4 * day)
        try await world.engine.record(.incomingPayment(150_000, from: "victim"), by: RiskContext(account: "a"))
        world.wait(delay)
        #expect(try await device.decide(.payout(140_000, to: "x")).rulesAboveLimit == rules)
    }

    @Test func aLargeSumWaitsUntilItsPayeeIsADayOld() async throws {
        let world = try RiskWorld(enforcing: ["payee_delay"])
        let device = try await world.customer("a")
        try await device.record(.newPayee("builder"))
        world.wait(day - 1)
        #expect(await ending { try await device.pay(1_000_001, to: "builder") } == "RISK-2")
        world.wait(1)
        #expect(await ending { try await device.pay(1_000_002, to: "builder") } == nil)
    }

    @Test(arguments: [("192.0.2.2", nil), ("198.51.100.1", 1.0), ("203.0.113.1", 2.0)])
    func aPlaceIsNewToAnAccount(address: String, measure: Double?) async throws {
        let world = try RiskWorld {
            $0.locate = { AddressPlace(country: $0.hasPrefix("203") ? "NZ" : "DE", network: String($0.prefix(3))) }
        }
        var context = try await world.customer("a").context()
        context.clientAddress = address
        try await world.engine.record(.signIn, by: context)
        let results = try await world.engine.decide(.payout(1000, to: "new"), by: context).results
        #expect(try #require(results.first { $0.name == "new_place" }).value == measure)
    }
}

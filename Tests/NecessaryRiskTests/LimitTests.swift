import NecessaryRisk
import NecessaryTesting
import TestSupport
import Testing

struct LimitTests {
    static func threeADay(_ settings: inout RiskSettings) {
        settings.rules = [.exact("three", above: 2, answer: .block) { Double($0.account.count(of: .payout, in: .day)) }]
        settings.rules[0].isEnforced = true
    }

    func payouts(of device: Device) async throws -> Int {
        try await device.decide(.signIn).evidence.exact.account.count(of: .payout, in: .day)
    }

    @Test(arguments: StoreKind.all) func payoutsSentTogetherToSeveralServersMeetTheLimit(kind: StoreKind) async throws {
        try await RiskWorld.withServers(on: kind, configure: Self.threeADay) { servers in
            let device = try await servers[0].customer("a")
            let endings = await race(24) {
                try await device.calling(servers[$0 % servers.count]).payAndRecord(Int64($0 % 2))
            }
            #expect(endings == ["accepted": 3, "RISK-3": 21])
            #expect(try await payouts(of: device) == 3)
        }
    }

    @Test(arguments: StoreKind.all) func accountsThatClaimTogetherOnOneHintMeetTheLimit(kind: StoreKind) async throws {
        try await RiskWorld.withServers(on: kind, enforcing: ["bonus_abuse"]) { servers in
            let hint = try Bytes32(sha256Of: "one phone")
            var made: [RiskContext] = []
            for number in 0..<12 {
                made.append(
                    try await servers[0].device(AccountID("\(number)"), on: servers[0].phone(hint: hint), by: .signUp)
                        .context())
            }
            let endings = await race(12) { [made] in
                let decision = try await servers[$0 % servers.count].engine.decide(.bonusClaim, by: made[$0])
                guard decision.response == .allow else { throw Refusal(.riskHeld) }
            }
            #expect(endings == ["accepted": 3, "RISK-2": 9])
        }
    }

    @Test(arguments: StoreKind.all) func ofPhonesThatArriveTogetherOneIsFirst(kind: StoreKind) async throws {
        try await RiskWorld.withServers(on: kind, enforcing: ["new_phone"]) { servers in
            for account: AccountID in ["a", "b", "c", "d"] {
                var made: [Device] = []
                for number in 0..<8 {
                    let world = servers[number % servers.count]
                    let phone = try await servers[0].phone()
                    made.append(
                        try Device(
                            world: world, phone: phone, token: world.server.accounts.signIn(account, on: phone.identity)
                        ))
                }
                for _ in 0..<2 {
                    let endings = await race(8) { [made] in try await made[$0].pay() }
                    #expect(endings == ["accepted": 1, "RISK-1": 7])
                }
            }
        }
    }

    @Test(arguments: StoreKind.all) func anAllowedActionCountsOnceUntilItLapsesOrIsGivenBack(kind: StoreKind)
        async throws
    {
        try await kind.withStore { store in
            let world = try RiskWorld(store, configure: Self.threeADay)
            let device = try await world.customer("a")
            try await device.payAndRecord()
            try await device.pay()
            let cancelled = try await device.decide(.payout(5, to: "x"))
            var counts = [try await payouts(of: device)]
            #expect(try await world.engine.giveBack(cancelled.id))
            counts.append(try await payouts(of: device))
            for seconds in [900, 1] {
                world.wait(seconds)
                counts.append(try await payouts(of: device))
            }
            #expect(counts == [3, 2, 2, 1])
        }
    }

    @Test func aRequestThatFailsAfterItsDecisionDoesNotCount() async throws {
        let world = try RiskWorld(configure: Self.threeADay)
        let device = try await world.customer("a")
        let noFunds = Requirement.custom { _, _ in throw Refusal(RefusalReason("BANK-1", .badRequest, "no funds")) }
        let requirement = world.engine.requirement(for: .payout(5, to: "x"))
        #expect(await ending { _ = try await device.proved().require([requirement, noFunds]) } == "BANK-1")
        #expect(try await payouts(of: device) == 0)
    }

    @Test func aRequestThatIsDecidedTwiceCountsOnce() async throws {
        let world = try RiskWorld(configure: Self.threeADay)
        let device = try await world.customer("a")
        let request = try await device.proved()
        for _ in 0..<5 { _ = try await request.require([world.engine.requirement(for: .payout(5, to: "x"))]) }
        #expect(try await payouts(of: device) == 1)
    }
}

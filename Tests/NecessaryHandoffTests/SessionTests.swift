import NecessaryHandoff
import NecessaryTesting
import TestSupport
import Testing

struct SessionTests {
    @Test(arguments: StoreKind.all) func aSessionLastsTwelveHoursAndIsThenSwept(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind, change: { $0.auditRetentionSeconds = 86_400 }) { world in
            let token = try await world.signIn()
            _ = try await world.exchange()
            world.clock.advance(seconds: 12 * 3600 - 1)
            try await world.handoff.sweep()
            #expect(try await world.store.handoffs(of: "alice").count == 1)
            #expect(await world.outcome(use(token)) == nil)
            world.clock.advance(seconds: 1)
            #expect(await world.outcome(use(token)) == "HANDOFF-28")
            #expect(try await world.sessionCount() == 0)
            world.clock.advance(seconds: 86_400)
            #expect(try await world.handoff.sweep() == 4)
            #expect(await world.outcome(use(token)) == "HANDOFF-27")
        }
    }

    @Test(arguments: StoreKind.all) func revocationInBulkTakesCodesToo(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind) { world in
            let tokens = try await [
                world.signIn(version: "1"), world.signIn(.android, version: "1"), world.signIn(), world.signIn(in: bob),
            ]
            let exchange = try await world.exchange()
            let selections: [HandoffSelection] = [
                .appVersion("1", on: .ios), .platform(.android), .account("alice"), .everyone,
            ]
            for (selection, token) in zip(selections, tokens) {
                #expect(await world.outcome(use(token)) == nil)
                #expect(try await world.handoff.revoke(selection) == 1)
                #expect(await world.outcome(use(token)) == "HANDOFF-29")
            }
            #expect(await world.outcome(exchange) == "HANDOFF-21")
        }
    }

    @Test(arguments: StoreKind.all) func revocationGoesOnPastOneBatch(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind) { world in
            _ = try await world.signIn()
            var record = try #require(try await world.store.handoffs(of: "alice").first)
            for _ in 0..<500 {
                let digest = try SecureRandomSource().bytes32()
                record.id = try HandoffID(random: SecureRandomSource())
                record.codeSHA256 = digest
                record.session?.tokenSHA256 = digest
                try await world.store.insert(record)
            }
            #expect(try await world.handoff.revoke(.everyone) == 501)
            #expect(try await world.audit().count { $0 == "revoked" } == 501)
        }
    }

    @Test(arguments: StoreKind.all) func noExchangeSlipsPastARevocation(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind) { world in
            var made: [DeviceRequest] = []
            for _ in 0..<10 { made.append(try await world.exchange()) }
            let endings = await race(12) { [made] index in
                if index % 6 == 3 {
                    try await world.handoff.revoke(.account("alice"))
                } else {
                    try await world.send(made[index % 10])
                }
            }
            #expect(Set(endings.keys).isSubset(of: ["accepted", "HANDOFF-21"]))
            #expect(try await world.sessionCount() == 0)
        }
    }

    @Test(arguments: StoreKind.all) func erasingAnAccountTakesItsSessionsAndAudit(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind) { world in
            let token = try await world.signIn()
            try await world.verifier.erase(account: "alice")
            #expect(await world.outcome(use(token)) == "HANDOFF-27")
            #expect(try await world.audit() == [])
        }
    }

    @Test(arguments: [("1.4.0+52", false), ("1.4", false), ("1.3.99+99", false), ("1.4+53", true), ("1.10", true)])
    func aMinimumVersionHoldsAtEveryStage(minimum: String, refuses: Bool) async throws {
        let old = try HandoffWorld()
        let opened = try await old.begin().opened
        let exchange = try await old.exchange()
        let token = try await old.signIn()
        let world = try old.restarted { $0.minimumAppVersions[.ios] = ClientVersion(minimum) }
        let outcomes = await [world.outcome(opened, in: nil), world.outcome(exchange), world.outcome(use(token))]
        #expect(outcomes.compactMap { $0 } == (refuses ? ["HANDOFF-9", "HANDOFF-25", "HANDOFF-31"] : []))
        #expect(await ending { _ = try await world.begin() }?.contains("CONFIG-7") == (refuses ? true : nil))
        _ = try await world.signIn(.android, version: "0.1")
    }

    @Test func aFullMemoryStoreRefusesAndDropsNothingLive() async throws {
        var capacity = InMemoryStore.Capacity()
        capacity.handoffCodes = 1
        capacity.appSessions = 1
        capacity.auditEvents = 2
        let world = try HandoffWorld(store: InMemoryStore(capacity: capacity))
        let token = try await world.signIn()
        let second = try await world.exchange()
        #expect(await world.outcome(second) == "store_full")
        #expect(await ending { _ = try await world.exchange() } == "store_full")
        world.clock.advance(seconds: 121)
        _ = try await world.exchange()
        #expect(await world.outcome(use(token)) == nil)
        #expect(try await world.audit().count == 2)
    }

    @Test(arguments: StoreKind.all) func theSampleRecordsAreReadBack(kind: StoreKind) async throws {
        try await HandoffWorld.on(kind) { world in
            let sample = SampleRecords(seed: "handoff")
            #expect(await ending { try await sample.verifyHandoff(world.store) } != nil)
            try await sample.populateHandoff(world.store)
            try await sample.verifyHandoff(world.store)
        }
    }
}

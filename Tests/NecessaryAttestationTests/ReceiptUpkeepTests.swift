import NecessaryTesting
import TestSupport
import Testing

private let day = 86_400

struct ReceiptUpkeepTests {
    /// Apple's service, which trades each receipt that it knows for a new one.
    struct Bench: Sendable {
        let clock = ManualClock()
        let keys = Locked<[[UInt8]: TestAppAttestKey]>([:])
        let status = Locked(200)
        let riskMetric = Locked<Int?>(5)
        let calls = Locked(0)

        func world(on store: any AdmissionStore, change: (inout AdmissionSettings) -> Void = { _ in }) async throws
            -> AdmissionWorld
        {
            let apple = try AppleServices(
                teamID: "EXAMPLE001", keyID: "KEY1", privateKeyPEM: p8(), clock: clock, http: answer)
            func configure(_ settings: inout AdmissionSettings) {
                settings.apple = apple
                change(&settings)
            }
            return try await AdmissionWorld(store: store, clock: clock, change: configure)
        }

        func register(in world: AdmissionWorld, on store: any AdmissionStore) async throws -> Bytes32 {
            let key = try await world.registeredKey()
            let receipt = try await #require(store.appAttestKey(key.id)).receipt
            keys.withLock { $0[receipt] = key }
            return try key.id
        }

        /// How many calls a sweep made after this time.
        func sweep(_ world: AdmissionWorld, after seconds: Int = 0) async -> Int {
            clock.advance(seconds: seconds)
            calls.withLock { $0 = 0 }
            _ = try? await world.admission.sweep()
            return calls.withLock { $0 }
        }

        @Sendable private func answer(_ request: ServiceRequest) throws -> DeviceAnswer {
            calls.withLock { $0 += 1 }
            let status = status.withLock { $0 }
            let sent = Base64.decode(String(decoding: request.body, as: UTF8.self)) ?? []
            guard status == 200, let key = keys.withLock({ $0.removeValue(forKey: sent) }) else {
                return DeviceAnswer(status: status == 200 ? 400 : status, headers: [], body: [])
            }
            let receipt = try key.receipt(at: clock.now, riskMetric: riskMetric.withLock { $0 })
            keys.withLock { $0[receipt] = key }
            return DeviceAnswer(status: 200, headers: [], body: Array(Base64.encode(receipt).utf8))
        }
    }

    let bench = Bench()

    @Test(arguments: StoreKind.all) func aReceiptIsRefreshedAtOnceAndThenWeekly(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try await bench.world(on: store)
            let id = try await bench.register(in: world, on: store)
            #expect(
                await [bench.sweep(world), bench.sweep(world, after: 7 * day - 1), bench.sweep(world, after: 1)] == [
                    1, 0, 1,
                ])
            let key = try await store.appAttestKey(id)
            #expect(key?.riskMetric == 5 && key?.riskMetricTime == bench.clock.now)
        }
    }

    @Test(arguments: StoreKind.all) func aReceiptWithNoMetricLeavesTheLastOneAndItsTime(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try await bench.world(on: store)
            let id = try await bench.register(in: world, on: store)
            let givenAt = bench.clock.now
            #expect(await bench.sweep(world) == 1)
            let earlier = try await store.appAttestKey(id)?.receipt

            bench.riskMetric.withLock { $0 = nil }
            #expect(await bench.sweep(world, after: 7 * day) == 1)
            let key = try #require(await store.appAttestKey(id))
            #expect(key.receipt != earlier)
            #expect(key.riskMetric == 5 && key.riskMetricTime == givenAt)
        }
    }

    @Test(arguments: [(3600, day), (300 * day, 45 * day)]) func applesWindowBoundsTheHostsInterval(set: Int, kept: Int)
        async throws
    {
        let store = InMemoryStore()
        let world = try await bench.world(on: store) { $0.receiptRefreshSeconds = set }
        _ = try await bench.register(in: world, on: store)
        #expect(
            await [bench.sweep(world), bench.sweep(world, after: kept - 1), bench.sweep(world, after: 1)] == [1, 0, 1])
    }

    @Test(arguments: StoreKind.all) func serversShareOneRateAndAskOnceForEachKey(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try await bench.world(on: store) { $0.receiptRefreshes.count = 4 }
            for _ in 0..<10 { _ = try await bench.register(in: world, on: store) }
            for total in [4, 8, 10, 10] {
                #expect(await race(8) { _ in try await world.admission.sweep() } == ["accepted": 8])
                #expect(bench.calls.withLock { $0 } == total)
                bench.clock.advance(seconds: 60)
            }
        }
    }

    @Test(arguments: [(503, 1), (429, 1), (401, 1), (400, 3), (404, 3), (304, 3)])
    func onlyAFailureOfTheServiceEndsTheRound(status: Int, calls: Int) async throws {
        let store = InMemoryStore()
        let world = try await bench.world(on: store)
        for _ in 0..<3 { _ = try await bench.register(in: world, on: store) }
        bench.status.withLock { $0 = status }
        #expect(await bench.sweep(world) == calls)
        #expect(world.log.events.contains { $0.outcome.error != nil } == ![304, 404].contains(status))
        bench.status.withLock { $0 = 200 }
        #expect(await bench.sweep(world, after: day) == 3)
    }

    @Test func aMetricThatCannotBeRefreshedKeepsItsTimeAndAnExpiredReceiptIsNotSent() async throws {
        let store = InMemoryStore()
        let world = try await bench.world(on: store)
        let id = try await bench.register(in: world, on: store)
        _ = await bench.sweep(world)
        bench.status.withLock { $0 = 503 }
        #expect(await [bench.sweep(world, after: 90 * day - 3600), bench.sweep(world, after: 3600)] == [1, 0])
        #expect(store.appAttestKey(id)?.riskMetric == 5 && store.appAttestKey(id)?.riskMetricTime == now)
    }

    @Test func aReceiptThatTheFirstReleaseRefreshedWaitsForItsWindowAndGetsItsTime() async throws {
        let store = InMemoryStore()
        let world = try await bench.world(on: store)
        let key = try await world.registeredKey()
        try store.setReceipt(key.receipt(at: now, riskMetric: 9), riskMetric: 9, ofKey: key.id)
        #expect(await bench.sweep(world, after: day - 1) == 0)
        #expect(try store.appAttestKey(key.id)?.riskMetricTime == now)
        #expect(await bench.sweep(world, after: 1) == 1)
    }
}

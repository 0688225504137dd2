import NecessaryTesting
import TestSupport
import Testing

@Suite(.timeLimit(.minutes(15))) struct PINRaceTests {
    let hasher = GatedHasher()

    func world(configure: (inout PINSettings) -> Void = { _ in }) async throws -> World {
        let world = try await World {
            $0.pin.hasher = hasher
            $0.pin.hashThreads = 6
            $0.pin.hashQueueLength = 64
            $0.rateLimits.pinChecksPerAccount.mode = .off
            configure(&$0.pin)
        }
        try await world.phone.setPIN(rightPIN, token: world.token)
        return world
    }

    /// Starts a check, and returns once it is inside the hasher, which holds it.
    func heldCheck(of pin: String, in world: World) async throws -> Task<String?, Never> {
        hasher.hold()
        let before = hasher.comparisons
        let check = Task { await world.outcome(entering: pin) }
        try await hasher.waitForComparisons(before + 1)
        return check
    }

    func state(_ world: World) -> [Int]? { world.store.pin(of: "alice").map { [$0.wrongTries, $0.claims.count] } }

    @Test(arguments: [1, 5]) func ofSixtyFourWrongPINsAtOnceNoMoreThanFiveAreCompared(concurrent: Int) async throws {
        let world = try await world { $0.concurrentChecks = concurrent }
        var endings: [String: Int] = [:]
        for _ in 0..<5 where world.store.pin(of: "alice")?.isLocked == false {
            world.spy.holdAll(64, at: "replacePIN(_:ifAtVersion:)")
            let round = await race(in: world.server.log) { _ in _ = try await world.signed(pin: wrongPIN) }
            endings.merge(round, uniquingKeysWith: +)
        }
        #expect(hasher.comparisons == 5)
        #expect(endings[RefusalReason.pinWrong.id] == 4 && endings[RefusalReason.pinWrongAndLocked.id] == 1)
        #expect(
            Set(endings.keys).isSubset(
                of: [RefusalReason.pinWrong, .pinWrongAndLocked, .pinBusy, .pinLocked].map(\.id)))
    }

    @Test func aSecondCheckIsToldToWaitAndCountsNothing() async throws {
        let world = try await world()
        let check = try await heldCheck(of: rightPIN, in: world)
        let busy = await #expect(throws: ErrorAnswer.self) { try await world.signed(pin: wrongPIN) }
        #expect(busy?.description == "429 pin_busy" && busy?.retryAfterSeconds == 1)
        hasher.release()
        #expect(await check.value == nil)
        #expect(state(world) == [0, 0])
    }

    @Test func runningChecksHoldTheTriesThatAreLeft() async throws {
        let world = try await world { $0.concurrentChecks = 5 }
        for _ in 0..<3 { _ = await world.outcome(entering: wrongPIN) }
        let checks = [try await heldCheck(of: wrongPIN, in: world), try await heldCheck(of: wrongPIN, in: world)]
        #expect(await world.outcome(entering: rightPIN) == RefusalReason.pinBusy.id)
        hasher.release()
        #expect(
            await Set([checks[0].value, checks[1].value]) == [
                RefusalReason.pinWrong.id, RefusalReason.pinWrongAndLocked.id,
            ])
    }

    @Test(arguments: [rightPIN, wrongPIN]) func aCheckThatOutlivesItsPINChangesNothing(pin: String) async throws {
        let world = try await world()
        let check = try await heldCheck(of: pin, in: world)
        try await world.phone.setPIN(rightPIN, token: world.token)
        let replacement = world.store.pin(of: "alice")
        #expect(replacement?.claims == [])
        hasher.release()
        #expect(await check.value == RefusalReason.pinReplacedDuringCheck.id)
        #expect(world.store.pin(of: "alice") == replacement)
    }

    @Test func aCheckThatCouldNotRunGivesItsTryBack() async throws {
        let world = try await world()
        hasher.release(failing: true)
        #expect(
            await #expect(throws: ErrorAnswer.self) { try await world.signed(pin: wrongPIN) }?.description
                == "503 pin_unavailable")
        #expect(state(world) == [0, 0])
    }

    @Test(arguments: [(59, nil), (60, "pin_hash_unavailable")]) func aClaimSettlesOnlyWithinItsLease(
        age: Int, expected: String?
    ) async throws {
        let world = try await world()
        let check = try await heldCheck(of: rightPIN, in: world)
        world.clock.advance(seconds: age)
        hasher.release()
        #expect(await check.value == expected)
    }

    @Test(arguments: [rightPIN, wrongPIN]) func noVerdictGetsOutWithoutItsSettlement(pin: String) async throws {
        let world = try await world()
        let check = try await heldCheck(of: pin, in: world)
        world.spy.hook(before: { if $0 == "replacePIN(_:ifAtVersion:)" { throw Outage() } })
        hasher.release()
        #expect(await check.value == "dependency_failed")

        world.spy.hook()
        world.clock.advance(seconds: 59)
        #expect(await world.outcome(entering: rightPIN) == RefusalReason.pinBusy.id)
        world.clock.advance(seconds: 1)
        #expect(await world.outcome(entering: rightPIN) == nil)
    }

    @Test func aCancelledComparisonStillCounts() async throws {
        let world = try await world()
        world.spy.hook(before: { _ in try Task.checkCancellation() })
        let check = try await heldCheck(of: wrongPIN, in: world)
        check.cancel()
        hasher.release()
        _ = await check.value
        #expect(state(world) == [1, 0])
    }

    @Test func aFullQueueClaimsNothing() async throws {
        let world = try await world {
            $0.hashThreads = 1
            $0.hashQueueLength = 1
            $0.concurrentChecks = 2
        }
        let check = try await heldCheck(of: rightPIN, in: world)
        #expect(await world.outcome(entering: wrongPIN) == "pin_hash_unavailable")
        #expect(
            await world.outcome { try await world.phone.setPIN(wrongPIN, token: world.token) } == "pin_hash_unavailable"
        )
        #expect(state(world) == [0, 1])
        // Other requests go on while the hash's thread is blocked.
        #expect(await world.outcome(verifying: try await world.signed()) == nil)
        hasher.release()
        #expect(await check.value == nil)
        #expect(await world.outcome(entering: rightPIN) == nil)
    }
}

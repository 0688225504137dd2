import NecessaryTesting
import TestSupport
import Testing

@testable import NecessaryLockout

@Suite(.timeLimit(.minutes(15))) struct LockingTests {
    let phone = FakePhone { $0.finding = .success([.codeSignature, .frida]) }

    func firstDelivery() async -> LockoutTrace? {
        await phone.deliveries.stream.first { _ in true }
    }

    @Test func noChangeLeadsOutOfALockout() {
        let changes = LockoutStatus.allCases.filter(\.isLocked).map { LockoutStatus.allCases.filter($0.canBecome) }
        #expect(changes == [[.lockedPersistent], []])
        #expect(!LockoutStatus.monitored.canBecome(.lockedPersistent))
        #expect(LockoutStatus.allCases.filter(\.allowsUse) == [.inactive, .monitored])
    }

    @Test func theFlagAndTheEventComeBeforeThePurge() async throws {
        #expect(await phone.start() == .lockedPersistent)
        #expect(
            Array(phone.now.steps.drop { $0 != "detect" }) == [
                "detect", "write flag", "write firstLaunchMarker", "prepare", "purge tokens", "purge decryptedFiles",
                "write flag", "write firstLaunchMarker",
            ])
        #expect(
            try JSONObject(parsing: #require(phone.now.events.first).body) == [
                "event_type": "ANTI_TAMPERING_LOCKOUT", "reason_code": "FRIDA_DETECTED", "app_version": "3.2.0",
                "build_number": "3200", "device_id_pseudo": .string(String(repeating: "07", count: 32)),
                "timestamp": "2027-01-01T00:00:00Z", "environment": "PRODUCTION",
            ])
        #expect(
            phone.now.traces.first?.description
                == "2027-01-01T00:00:00Z cold_start detected reasons=FRIDA_DETECTED,CODESIGN_INVALID")
        #expect(await firstDelivery()?.step == .eventSent)
    }

    @Test func everyListenerHearsEveryChange() async {
        phone.change { $0.finding = .success([]) }
        let lockout = phone.launch()
        let early = await lockout.statuses()
        await lockout.run()
        await lockout.checkOnForeground()
        let later = await lockout.statuses()
        phone.change { $0.finding = .success([.jailbreak]) }
        await lockout.checkOnForeground()

        let all: [LockoutStatus] = [.blocked, .monitored, .tamperedSession, .lockedPersistent]
        for (stream, missed) in [(early, 0), (later, 1), (await lockout.statuses(), 3)] {
            let heard = await stream.reduce(into: [LockoutStatus]()) { $0.append($1) }
            #expect(heard == Array(all.dropFirst(missed)))
        }
    }

    @Test func aDetectorsErrorLocksAndIsNotQuoted() async {
        phone.change { $0.finding = .failure(Fault()) }
        #expect(await phone.start() == .lockedPersistent)
        #expect(phone.now.events.map(\.reason) == [.detectorError])
        #expect(phone.details(of: .detected) == ["Fault"])
    }

    @Test func aDetectorThatWasCancelledOnlyBlocks() async {
        let lockout = phone.launch()
        var statuses: [LockoutStatus] = []
        for finding: Result<Set<TamperReason>, any Error> in [
            .success([]), .failure(CancellationError()), .success([]),
        ] {
            phone.change { $0.finding = finding }
            statuses.append(await lockout.checkOnForeground())
        }
        #expect(statuses == [.monitored, .blocked, .monitored])
    }

    @Test func cancellingTheCallerDoesNotReachTheDetector() async {
        let entered = Barrier(2)
        let cancelled = Barrier(2)
        let detector = ClosureDetector {
            await entered.arrive()
            await cancelled.arrive()
            if Task.isCancelled { throw Fault() }
            return []
        }
        let lockout = phone.launch(detector: detector)
        let running = Task { await lockout.run() }
        await entered.arrive()
        running.cancel()
        await cancelled.arrive()
        await running.value
        #expect(await lockout.status == .monitored)
    }

    @Test func simultaneousChecksTakeTurnsAndLockOnce() async {
        let calls = Locked((begun: 0, ended: 0, overlaps: 0))
        let detector = ClosureDetector {
            let number = calls.withLock {
                if $0.begun != $0.ended { $0.overlaps += 1 }
                $0.begun += 1
                return $0.begun
            }
            for _ in 0..<20 { await Task.yield() }
            calls.withLock { $0.ended += 1 }
            return number == 10 ? [.frida] : []
        }
        let lockout = phone.launch(detector: detector)
        _ = await race { _ in await lockout.checkOnForeground() }
        #expect(calls.withLock { [$0.begun, $0.overlaps] } == [10, 0])
        #expect(phone.details(of: .statusChanged) == ["MONITORED", "TAMPERED_SESSION", "LOCKED_PERSISTENT"])
        #expect(["read flag", "prepare", "purge tokens"].map(phone.count) == [1, 1, 1])
    }

    @Test func aTargetThatFailsIsTriedThreeTimesAndAgainAtTheNextStart() async {
        phone.change { $0.failing = ["purge tokens"] }
        #expect(await phone.start() == .lockedPersistent)
        #expect(
            phone.now.steps.filter { $0.hasPrefix("purge") || $0.hasPrefix("wait") } == [
                "purge tokens", "purge decryptedFiles", "wait 1", "purge tokens", "wait 1", "purge tokens",
            ])
        #expect(phone.details(of: .purgeIncomplete) == ["tokens"])
        phone.change { $0.failing = [] }
        await phone.start()
        #expect(phone.details(of: .purged) == [nil])
    }

    @Test func aFlagThatCannotBeWrittenIsTriedAtEachCheck() async {
        phone.change { $0.failing = ["write flag"] }
        let lockout = phone.launch()
        #expect(await lockout.checkOnForeground() == .tamperedSession)
        phone.change { $0.finding = .success([]) }
        #expect(await lockout.checkOnForeground() == .tamperedSession)
        phone.change { $0.failing = [] }
        #expect(await lockout.checkOnForeground() == .lockedPersistent)
        #expect(["detect", "prepare", "purge tokens"].map(phone.count) == [1, 1, 1])
    }

    @Test func aTargetThatEmptiesTheKeychainDoesNotUnlock() async {
        await phone.launch(purging: [PurgeTarget(.storedSecrets) { phone.change { $0.items = [:] } }]).run()
        phone.change { $0.finding = .success([]) }
        #expect(await phone.start() == .lockedPersistent)
    }

    @Test(arguments: ["prepare", "send"]) func aSenderThatFailsChangesNothing(step: String) async {
        phone.change { $0.failing = [step] }
        #expect(await phone.start() == .lockedPersistent)
        #expect(await firstDelivery()?.description == "2027-01-01T00:00:00Z cold_start event_not_sent (Fault)")
        #expect(["prepare", "purge tokens"].map(phone.count) == [1, 1])
    }

    @Test func nothingWaitsForTheNetwork() async {
        let network = AsyncStream.makeStream(of: Void.self)
        let lockout = phone.launch(sender: ClosureSender { _ in { for await _ in network.stream {} } })
        #expect(await lockout.checkOnForeground() == .lockedPersistent)
        network.continuation.finish()
        #expect(await firstDelivery()?.step == .eventSent)
    }

    @Test(arguments: [("three", true, RefusalReason.auditVersionMalformed), ("3.2.0", false, .auditDeviceMalformed)])
    func anInvalidEventStaysOnThePhone(version: String, knowsDevice: Bool, reason: RefusalReason) async {
        if !knowsDevice { phone.change { $0.device = nil } }
        #expect(await phone.launch(version: version).checkOnForeground() == .lockedPersistent)
        #expect(phone.details(of: .eventInvalid) == [reason.description])
        #expect(phone.now.events.isEmpty)
    }

    @Test func aVersionOfTwoNumbersGainsAThird() async {
        await phone.launch(version: "3.2").run()
        #expect(phone.now.events.map(\.appVersion) == ["3.2.0"])
    }
}

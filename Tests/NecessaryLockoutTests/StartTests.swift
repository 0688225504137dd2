import NecessaryLockout
import Testing

struct StartTests {
    let phone = FakePhone()

    @Test func aCleanPhoneIsBlockedUntilItsFirstCheckAndWritesOnlyOnce() async {
        #expect(await phone.launch().status == .blocked)
        #expect(await [phone.start(), phone.start()] == [.monitored, .monitored])
        #expect(phone.now.steps.filter { $0.hasPrefix("write") } == ["write firstLaunchMarker", "write launchRecord"])
    }

    @Test(arguments: BuildEnvironment.allCases, [false, true])
    func onlyBuildsForUsersAreChecked(environment: BuildEnvironment, checksQA: Bool) async {
        phone.change { $0.finding = .success([.jailbreak]) }
        let lockout = phone.launch(environment) { $0.checksQABuilds = checksQA }
        await lockout.run()
        let isChecked = [.release, .testFlight, .production].contains(environment) || (environment == .qa && checksQA)
        #expect(await lockout.checkOnForeground() == (isChecked ? .lockedPersistent : .inactive))
        #expect(phone.now.steps.isEmpty == !isChecked)
    }

    @Test(
        arguments: [
            (LockoutItem.flag, "LOCKED_PERSISTENT", "flag"), (.flag, "TAMPERED_SESSION", "died_between_states"),
            (.flag, "", "corrupt_flag"), (.flag, "MONITORED", "corrupt_flag"), (.flag, "false", "corrupt_flag"),
            (.firstLaunchMarker, "tru", "spoiled_marker"), (.firstLaunchMarker, nil, "missing_marker"),
        ] as [(LockoutItem, String?, String)])
    func oneSpoiledItemLocksAndPurgesWithoutACheck(item: LockoutItem, value: String?, cause: String) async {
        await phone.start()
        phone.change {
            $0.items[item] = value.map { Array($0.utf8) }
            $0.steps = []
            $0.traces = []
        }
        #expect(await phone.start() == .lockedPersistent)
        #expect(phone.details(of: .foundLocked) == [cause])
        #expect(phone.details(of: .statusChanged) == ["LOCKED_PERSISTENT"])
        #expect(["detect", "prepare", "purge tokens"].map(phone.count) == [0, 0, 1])
        #expect(phone.text(of: .flag) == "LOCKED_PERSISTENT")
    }

    @Test(arguments: ["read", "write"], LockoutItem.allCases)
    func unavailableStorageOnlyBlocks(verb: String, item: LockoutItem) async {
        // A clean start does not write the flag.
        let isNeeded = (verb, item) != ("write", .flag)
        phone.change { $0.failing = ["\(verb) \(item)"] }
        let lockout = phone.launch()
        await lockout.run()
        #expect(await lockout.status == (isNeeded ? .blocked : .monitored))
        #expect(["detect", "purge tokens"].map(phone.count) == [isNeeded ? 0 : 1, 0])
        phone.change { $0.failing = [] }
        #expect(await lockout.checkOnForeground() == .monitored)
    }

    @Test func aReinstallLocksNoCleanPhone() async {
        await phone.start()
        phone.change { $0.items[.launchRecord] = nil }
        #expect(await phone.start() == .monitored)
    }

    @Test func aRecordThatCameFromAnOldPhoneDoesNotLockTheNewOne() async {
        await phone.start()
        phone.change {
            $0.items[.firstLaunchMarker] = nil
            $0.device = nil
        }
        #expect(await phone.start() == .blocked)
        phone.change { $0.device = Bytes32(repeatElement(8, count: 32)) }
        #expect(await phone.start() == .monitored)
        phone.change { $0.items[.firstLaunchMarker] = nil }
        #expect(await phone.start() == .lockedPersistent)
    }

    @Test(arguments: [(Int.min, 30), (29, 30), (31, 31), (nil, 45), (60, 60), (61, 60)] as [(Int?, Int)])
    func checksRepeatAtTheClampedIntervalUntilOneLocks(interval: Int?, expected: Int) async {
        let waits = Locked<[Int]>([])
        let lockout = phone.launch { settings in
            if let interval { settings.intervalSeconds = interval }
            settings.wait = { [phone] seconds in
                waits.withLock { $0.append(seconds) }
                if phone.count(of: "detect") == 2 { phone.change { $0.finding = .success([.frida]) } }
            }
        }
        await lockout.run()
        #expect(waits.withLock { $0 } == [expected, expected])
        let checks = phone.now.traces.filter { [.checkPassed, .detected].contains($0.step) }
        #expect(checks.map(\.trigger) == [.coldStart, .periodic, .periodic])
        #expect(await lockout.status == .lockedPersistent)
    }
}

import NecessaryTesting
import TestSupport
import Testing

struct OperatorTests {
    @Test func looksAnInstallationUp() async throws {
        var world = try await World()
        try await world.phone.scan()
        try await world.phone.reenrol(token: world.token)
        let last = try await world.report()
        let summary = try #require(await world.verifier.installation(world.phone.installationID))
        #expect(summary.status == .active && summary.record.key == world.phone.key.publicKey.coordinates)
        #expect(summary.links.map(\.account) == ["alice"])
        #expect(summary.links.first?.reenrolledKey?.key == world.phone.stepUpKey.publicKey.coordinates)
        #expect(summary.lastScan?.id == last && summary.lastScan?.judgement == .complete)
        #expect(try await world.verifier.installation(InstallationID(random: SecureRandomSource())) == nil)
    }

    @Test func listsAnAccountsInstallationsAndThoseThatShareAHint() async throws {
        let world = try await World()
        _ = try await world.report()
        var reinstall = try world.server.newPhone()
        var unproved = try world.server.newPhone()
        reinstall.reinstallHint = world.phone.reinstallHint
        unproved.reinstallHint = world.phone.reinstallHint
        try await reinstall.start()
        try await unproved.register()
        var second = try await world.server.startedPhone()
        try await second.scan(token: world.server.accounts.signIn("alice", on: second.identity))

        let own = try await world.verifier.installations(of: "alice")
        #expect(own.map(\.identity) == [world.phone.identity, second.identity])
        #expect(try await world.verifier.installations(sharingHintWith: own[0]).map(\.identity) == [reinstall.identity])

        try await world.verifier.switchOff(world.phone.identity, as: .deviceInactive)
        #expect(try await reinstall.scan().next == .allow)
    }

    @Test(arguments: [
        (SwitchOff.Code.installationInactive, RefusalReason.installationSwitchedOff),
        (.deviceInactive, .phoneSwitchedOff),
    ])
    func switchingOffStopsEveryCallUntilItIsUndone(code: SwitchOff.Code, reason: RefusalReason) async throws {
        let world = try await World()
        let phone = world.phone
        let calls = [
            phone.registrationCall(), phone.keyChallengeCall(),
            try await phone.keyAnswerCall(to: phone.send(phone.keyChallengeCall())),
            try phone.scanCall(token: #require(phone.installationToken)),
            try phone.setPINCall(rightPIN, token: world.token),
        ]
        try await world.verifier.switchOff(phone.identity, as: code)
        #expect(reason.code.name == code.rawValue)
        for call in calls { #expect(await world.outcome(sending: call) == reason.id) }
        #expect(await world.outcome(verifying: try await world.signed()) == reason.id)
        #expect(
            try await world.verifier.installation(phone.installationID)?.status
                == .switchedOff(SwitchOff(code: code, since: world.clock.now)))

        try await world.verifier.switchOn(phone.identity)
        for call in calls { #expect(await world.outcome(sending: call) == nil) }
    }

    @Test func aKeyStaysOffThroughErasureAndUnderANewID() async throws {
        var world = try await World()
        try await world.verifier.switchOff(world.phone.identity)
        try await world.verifier.erase(world.phone.identity)
        world.phone.installationID = try InstallationID(random: SecureRandomSource())
        #expect(
            await world.outcome(sending: world.phone.registrationCall()) == RefusalReason.installationSwitchedOff.id)
    }

    @Test func erasingAnInstallationLeavesNothingButItsNonces() async throws {
        var world = try await World()
        let report = try await world.report()
        let request = try await world.signed()
        #expect(await world.outcome(verifying: request) == nil)
        try await world.verifier.erase(world.phone.identity)
        #expect(try await world.verifier.installation(world.phone.installationID) == nil)
        #expect(world.store.links(of: "alice").isEmpty && world.store.report(report) == nil)
        #expect(world.store.sweepScans(before: Timestamp(unixSeconds: .max), limit: 9) == 0)

        #expect(try await world.phone.scan().next == .allow)
        #expect(await world.outcome(verifying: request) == RefusalReason.proofReplayed.id)
    }

    @Test func erasingAnAccountHarmsNobodyElseOnItsPhone() async throws {
        var world = try await World()
        var alices = world.phone
        try await alices.reenrol(token: world.token)
        let bob = try world.signIn("bob")
        try await world.phone.reenrol(token: bob)
        for token in [world.token, bob] { try await world.phone.setPIN(rightPIN, token: token) }
        let own = try await world.report()
        let bobs = try await world.report(token: bob)

        try await world.verifier.erase(account: "alice")
        #expect(try await world.verifier.pin(of: "alice") == nil && world.store.report(own) == nil)
        #expect(try await world.verifier.installations(of: "alice").isEmpty)
        #expect(try await alices.register()["stepup_key_matches"] == false)
        let request = try await world.signed(token: bob, report: bobs, stepUp: true, pin: rightPIN)
        #expect(
            await world.outcome(verifying: request, [.scan, .stepUp(.anyFactor, only: .reenrolled), .appPIN]) == nil)
    }

    @Test func sweepsAbandonedInstallationsAndNeverOneThatAnAccountUsed() async throws {
        let world = try await World()
        _ = try await world.report()
        let idle = try await world.server.startedPhone()
        var unproved = try world.server.newPhone()
        try await unproved.register()
        func held(after seconds: Int) async throws -> [Bool] {
            world.clock.now = Timestamp(unixSeconds: start + Int64(seconds))
            try await world.verifier.sweep()
            return [world.phone, idle, unproved].map {
                world.store.installation($0.installationID, linkedTo: nil) != nil
            }
        }
        let day = 86_400
        let margin = 300
        #expect(try await held(after: day + margin) == [true, true, true])
        #expect(try await held(after: day + margin + 1) == [true, true, false])
        #expect(try await held(after: 90 * day + margin) == [true, true, false])
        #expect(try await held(after: 90 * day + margin + 1) == [true, false, false])
    }

    @Test func reportsAreKeptForTheSetTimeWhetherOrNotAnyoneSweeps() async throws {
        let world = try await World { $0.reportRetentionSeconds = 1000 }
        let report = try await world.report()
        for (seconds, count) in [(1000, 1), (1, 0)] {
            world.clock.advance(seconds: seconds)
            #expect(try await world.verifier.scans(of: world.phone.identity).count == count)
        }
        world.clock.advance(seconds: 3600)
        // The sweep drops three nonces, a challenge, a report and five counters.
        #expect(try await world.verifier.sweep() == 10)
        #expect(world.store.report(report) == nil)
    }

    @Test(.timeLimit(.minutes(15))) func upkeepOutlivesAFailedSweepAndEndsWhenCancelled() async throws {
        let world = try await World()
        world.spy.hook(before: { _ in throw Outage() })
        let hasEnded = Locked(false)
        let upkeep = Task {
            await world.verifier.run()
            hasEnded.withLock { $0 = true }
        }
        while world.server.log.events.last?.check != .sweep { try await Task.sleep(for: .milliseconds(1)) }
        #expect(world.server.log.events.last?.outcome.error is CouldNotCheck && !hasEnded.withLock { $0 })
        upkeep.cancel()
        await upkeep.value
    }
}

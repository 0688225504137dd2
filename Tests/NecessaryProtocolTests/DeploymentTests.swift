import NecessaryTesting
import TestSupport
import Testing

/// A payout under scan, step-up and PIN, in the settings that real hosts have.
struct DeploymentTests {
    let everything: Requirements = [.scan, .stepUp(.biometric), .appPIN]

    @Test func theTokenIsRefreshedBetweenEveryTwoSteps() async throws {
        var world = try await World()
        func refreshed() throws -> String {
            world.token = try #require(try world.server.accounts.refresh(world.token))
            return world.token
        }
        let phone = world.phone
        try await phone.setPIN(rightPIN, token: refreshed())
        let challenge = try await phone.send(phone.scanCall(token: refreshed(), approving: payout))
        let scan = try await ScanAnswer(phone.send(phone.reportCall(to: challenge, token: refreshed())))
        let pin = try await phone.send(
            phone.provePINCall(rightPIN, unlocking: payout, nonce: .zero, token: refreshed()))
        let request = try phone.proved(payout, token: refreshed(), stepUp: true, nonce: .zero)
            .with("X-Integrity-Report", "\(scan.reportID)").with("X-App-PIN-Proof", pin["app_pin_proof"]?.string)
        #expect(await world.outcome(verifying: request, everything) == nil)
    }

    @Test func behindAPathPrefixAndAtChangedPaths() async throws {
        var world = try await World {
            $0.pathPrefix = "/api"
            $0.paths.setPIN = "/pin"
            $0.paths.provePIN = "/pin/check"
            $0.paths.reenrolStepUpKey = "/step-up"
        }
        try await world.phone.setPIN(rightPIN, token: world.token)
        try await world.phone.reenrol(token: world.token)
        var request = try await world.signed(report: world.report(), stepUp: true, pin: rightPIN)
        for target in ["/payouts?fast=1", "/apix/payouts?fast=1", "/api?fast=1"] {
            request.target = target
            #expect(await world.outcome(verifying: request, everything) == RefusalReason.pathOutsidePrefix.id)
        }
        request.target = "/api/payouts?fast=1"
        #expect(await world.outcome(verifying: request, everything) == nil)
        #expect(
            world.verifier.callPaths.suffix(4) == [
                "/api/v1/integrity/report", "/api/pin", "/api/pin/check", "/api/step-up",
            ])
    }

    @Test(arguments: 0..<3, [true, false]) func betweenTwoVerifiersInTheMiddleOfARotation(step: Int, newerFirst: Bool)
        async throws
    {
        let first = try Keyring.generate()
        let added = try first.addingKey()
        let switched = try added.makingCurrent(#require(added.keyIDs.last))
        let keyrings = [first, added, switched, try switched.retiring(first.currentKeyID)]
        let world = try await World(keys: keyrings[step])
        let pair = [world.server, try world.peer(keys: keyrings[step + 1])]
        let turn = Locked(newerFirst ? 0 : 1)
        let next: @Sendable () -> TestServer = {
            turn.withLock { turn in
                turn += 1
                return pair[turn % 2]
            }
        }
        var phone = try world.server.newPhone()
        phone.transport = { try await next().transport($0) }
        try await phone.start()
        try await phone.scan()
        let token = try world.server.accounts.signIn("bob", on: phone.identity)
        try await phone.setPIN(rightPIN, token: token)
        // The payout is made twice, in an odd number of calls, so that each server takes each part.
        for _ in 0..<2 {
            let scan = try await phone.scan(token: token, approving: payout)
            let request = try await phone.sign(payout, token: token, report: scan.reportID, stepUp: true, pin: rightPIN)
            #expect(try await next().verifier.verify(request, requiring: everything).account == "bob")
            try await phone.register()
        }
        #expect(pair.flatMap(\.log.events).compactMap(\.outcome.error?.description) == [])
    }

    @Test func aRightPINMovesToTheCurrentKeyAndHintsStayComparable() async throws {
        let old = try Keyring.generate()
        let added = try old.addingKey()
        let new = try added.makingCurrent(#require(added.keyIDs.last))
        var world = try await World(keys: old)
        try await world.phone.setPIN(rightPIN, token: world.token)

        world.phone.transport = try world.peer(keys: new).transport
        _ = await world.outcome(entering: wrongPIN)
        #expect(try await world.verifier.pinCountsByKey() == [old.currentKeyID: 1])
        #expect(await world.outcome(entering: rightPIN) == nil)
        #expect(try await world.verifier.pinCountsByKey() == [new.currentKeyID: 1])

        let last = try world.peer(keys: new.retiring(old.currentKeyID))
        world.phone.transport = last.transport
        #expect(await world.outcome(entering: rightPIN) == nil)
        var reinstall = try last.newPhone()
        reinstall.reinstallHint = world.phone.reinstallHint
        try await reinstall.start()
        let summary = try #require(await last.verifier.installation(reinstall.installationID))
        #expect(
            try await last.verifier.installations(sharingHintWith: summary).map(\.identity) == [world.phone.identity])
    }

    @Test(arguments: [true, false]) func aStoreFaultAtAnyCallIsNeverAPassOrARefusal(afterTheWrite: Bool) async throws {
        var faultyCall = 0
        while true {
            let world = try await World()
            let calls = Locked(0)
            let failed = Locked<String?>(nil)
            let fault: InterceptedStore.Hook = { [faultyCall] call in
                guard
                    calls.withLock({ count in
                        defer { count += 1 }
                        return count == faultyCall
                    })
                else { return }
                failed.withLock { $0 = call }
                throw Outage()
            }
            if afterTheWrite { world.spy.hook(after: fault) } else { world.spy.hook(before: fault) }
            let outcome = await world.outcome {
                var phone = try await world.server.startedPhone()
                let token = try world.server.accounts.signIn("bob", on: phone.identity)
                try await phone.setPIN(rightPIN, token: token)
                try await phone.reenrol(token: token)
                let scan = try await phone.scan(token: token, approving: payout)
                let request = try await phone.sign(
                    payout, token: token, report: scan.reportID, stepUp: true, pin: rightPIN)
                _ = try await world.verifier.verify(request, requiring: everything)
            }
            guard let call = failed.withLock({ $0 }) else { break }
            // Giving back an attempt that was right decides nothing.
            #expect(outcome == (call == "lower(_:)" ? nil : "dependency_failed"), "\(call)")
            faultyCall += 1
        }
        #expect(faultyCall > 40)
    }

    @Test func cancellationSurfacesAsItself() async throws {
        let world = try await World()
        let request = try await world.signed()
        world.spy.hook(before: { _ in throw CancellationError() })
        await #expect(throws: CancellationError.self) { try await world.verifier.verify(request, requiring: []) }
        #expect(await world.verifier.answer(world.phone.keyChallengeCall())?.status == 503)
    }

    @Test func unsafeSettingsAreRefusedWhenTheVerifierIsBuilt() {
        let changes: [(String, (inout VerifierSettings) -> Void)] = [
            ("nonceRetentionSeconds is 599", { $0.nonceRetentionSeconds = 599 }),
            ("reportRetentionSeconds", { $0.reportRetentionSeconds = .max }),
            ("pathPrefix", { $0.pathPrefix = "/api/" }), ("pathPrefix", { $0.pathPrefix = "api" }),
            ("the path", { $0.paths.setPIN = "/pin?set" }),
            ("two of the eight", { $0.paths.setPIN = $0.paths.provePIN }),
            ("pin.triesBeforeLock is 0", { $0.pin.triesBeforeLock = 0 }), ("pin.digits", { $0.pin.digits = 3 }),
            ("pin.concurrentChecks", { $0.pin.concurrentChecks = 6 }), ("pin.hashThreads", { $0.pin.hashThreads = 0 }),
            (
                "pin.leaseSeconds",
                {
                    $0.pin.hashThreads = 2
                    $0.pin.leaseSeconds = 24
                }
            ),
            ("the count of the limit on scans", { $0.rateLimits.scansPerInstallation.count = 0 }),
            ("the window of the limit on key_answers", { $0.rateLimits.keyAnswersPerAddress.windowSeconds = 0 }),
        ]
        for (start, change) in changes {
            #expect(
                #expect(throws: ConfigurationError.self) { try TestServer(configure: change) }?.description.hasPrefix(
                    start) == true)
        }
        let selections = [
            (ProbeSelection(varied: [.fridaPorts]), "frida_ports catches tampering, so it cannot be varied"),
            (ProbeSelection(varied: [.location]), "location is not a probe that a scan can require"),
            (ProbeSelection(personalForActions: [.tracer]), "tracer is not a personal probe"),
        ]
        for (probes, complaint) in selections {
            #expect(throws: ConfigurationError(complaint)) { try TestServer(scans: .judgementOnly(probes: probes)) }
        }
    }
}

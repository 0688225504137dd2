import NecessaryLockout
import NecessaryRisk
import NecessaryTesting
import TestSupport
import Testing

@Suite(.timeLimit(.minutes(15))) struct AuditTests {
    @Test(arguments: StoreKind.all) func anUnsignedEventIsOnlyALead(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try await AuditWorld(store) { $0.switchesOffFor = Set(TamperReason.allCases) }
            let other = try await world.server.startedPhone(.ios)
            // A stolen token proves nothing.
            var request = world.unsigned()
            request.setHeader("Authorization", to: "Bearer \(world.token)")
            #expect(await world.audit.answer(request)?.status == 202)
            #expect(world.server.log.events.last?.decision == "lead")

            let now = world.server.clock.now
            let lead = try LockoutAuditRecord(
                receivedAt: now, keepUntil: now.adding(seconds: 30 * 86_400), reason: .jailbreak, appVersion: "3.2.0",
                buildNumber: "3200", environment: .production, claimedAt: now.adding(seconds: -2),
                keyedHint: #require(
                    await world.server.verifier.installation(world.phone.installationID)?.record.keyedHint),
                provedBy: nil, account: nil)
            #expect(try await world.audit.leads(about: world.phone.identity) == [lead])
            #expect(try await world.audit.installations(suggestedBy: lead) == [world.phone.identity])
            #expect(try await world.audit.leads(about: other.identity) == [])
            #expect(try await world.audit.events(provedBy: world.phone.identity) == [])
            #expect(try await world.isActive(world.phone))
        }
    }

    @Test(arguments: StoreKind.all) func aProvedEventSwitchesOffItsSenderAndNotThePhoneItNames(kind: StoreKind)
        async throws
    {
        try await kind.withStore { store in
            let world = try await AuditWorld(store) { $0.switchesOffFor = [.jailbreak] }
            let sender = try await world.server.startedPhone(.ios)
            func request() throws -> DeviceRequest {
                try sender.proved(
                    AppRequest(LockoutEvent.path, json: world.event()), token: #require(sender.installationToken))
            }
            try await world.send(request())
            #expect(world.server.log.events.last?.decision == "switched_off")
            #expect(try await world.outcome(of: request()) == "INSTALLATION-3")
            #expect(try await world.audit.events(provedBy: sender.identity).map(\.account) == [nil])
            #expect(try await world.isActive(world.phone))
        }
    }

    @Test(arguments: [nil, [.frida]] as [Set<TamperReason>?])
    func nothingIsSwitchedOffUnlessTheHostChoseThatReason(reasons: Set<TamperReason>?) async throws {
        let world = try await AuditWorld { if let reasons { $0.switchesOffFor = reasons } }
        try await world.send(world.proved())
        #expect(world.server.log.events.last?.decision == "proved")
        #expect(try await world.isActive(world.phone))
    }

    @Test func aBadProofOrABadEventUnderAProofChangesNothing() async throws {
        let world = try await AuditWorld { $0.switchesOffFor = [.jailbreak] }
        let forged = try world.phone.proved(
            AppRequest(LockoutEvent.path, json: world.event()), token: world.token,
            spoiling: .signer(of: .requestProof, SimulatedKey()))
        #expect(await world.outcome(of: forged) == "REQUEST-13")
        for (header, rule) in [("X-Access-Proof", "REQUEST-2"), ("X-Access-Signature", "REQUEST-12")] {
            var request = try world.proved()
            request.setHeader(header, to: nil)
            #expect(await world.outcome(of: request) == rule)
        }
        #expect(try await world.outcome(of: world.proved(["environment": "?"])) == "AUDIT-8")
        #expect(try await world.audit.latestEvents() == [])
        #expect(try await world.isActive(world.phone))
    }

    @Test(arguments: StoreKind.all) func oneProofStoresOneEvent(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try await AuditWorld(store)
            let request = try world.proved()
            let endings = await race(in: world.server.log) { _ in try await world.send(request) }
            #expect(endings == ["accepted": 1, "REQUEST-14": 63])
            #expect(try await world.audit.latestEvents().map(\.account) == ["alice"])
        }
    }

    @Test(arguments: StoreKind.all) func limitsHoldInARaceAndStrangersCannotSilenceAPhone(kind: StoreKind) async throws
    {
        try await kind.withStore { store in
            let world = try await AuditWorld(store) {
                $0.unsignedEventsPerAddress.count = 3
                $0.unsignedEvents.count = 10
            }
            let log = world.server.log
            let address = try #require(world.phone.address)
            let fromOne = await race(in: log) { _ in try await world.send(world.unsigned(from: address)) }
            #expect(fromOne == ["accepted": 3, "AUDIT-9": 61])
            let fromMany = await race(in: log) { try await world.send(world.unsigned(from: "198.51.100.\($0)")) }
            #expect(fromMany == ["accepted": 7, "AUDIT-10": 57])
            let proved = await race(in: log) { _ in try await world.send(world.proved()) }
            #expect(proved == ["accepted": 5, "AUDIT-11": 59])
            #expect(try await world.audit.latestEvents().count == 15)
        }
    }

    @Test func aMalformedEventCountsAgainstItsAddressAlone() async throws {
        let world = try await AuditWorld {
            $0.unsignedEventsPerAddress.count = 1
            $0.unsignedEvents.count = 1
        }
        #expect(await world.outcome(of: world.unsigned(["extra": 1])) == "AUDIT-1")
        #expect(await world.outcome(of: world.unsigned()) == "AUDIT-9")
        #expect(await world.outcome(of: world.unsigned(from: "192.0.2.10")) == nil)
        world.server.clock.advance(seconds: 3600)
        #expect(await world.outcome(of: world.unsigned()) == nil)
    }

    @Test(arguments: StoreKind.all) func eventsExpireAndAreSwept(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try await AuditWorld(store) {
                $0.unsignedEvents.mode = .off
                $0.unsignedEventsPerAddress.mode = .off
                $0.eventsPerInstallation.mode = .off
            }
            _ = try await store.sweepCounters(before: Timestamp(unixSeconds: .max), limit: 99)
            try await world.send(world.unsigned())
            try await world.send(world.proved())
            for (seconds, listed, swept) in [(30 * 86_400 - 1, 2, 0), (1, 1, 0), (370 * 86_400, 0, 1), (301, 0, 1)] {
                world.server.clock.advance(seconds: seconds)
                #expect(try await world.audit.latestEvents().count == listed)
                #expect(try await world.audit.sweep() == swept)
            }
        }
    }

    @Test(arguments: StoreKind.all) func erasureReachesProvedEvents(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try await AuditWorld(store)
            try await world.send(world.proved())
            try await world.audit.erase(world.phone.identity)
            #expect(try await world.audit.latestEvents() == [])
            try await world.send(world.proved())
            try await world.server.verifier.erase(account: "alice")
            #expect(try await world.audit.latestEvents() == [])
        }
    }

    @Test func inAFullMemoryNoLeadPushesOutAProvedEvent() async throws {
        var capacity = InMemoryStore.Capacity()
        capacity.auditEvents = 2
        let world = try await AuditWorld(InMemoryStore(capacity: capacity))
        var outcomes: [String?] = []
        var kept: [[String]] = []
        for (build, isProved) in [true, false, false, true, false, true].enumerated() {
            let changes: [String: JSONValue?] = ["build_number": .string("\(build)")]
            outcomes.append(await world.outcome(of: isProved ? try world.proved(changes) : world.unsigned(changes)))
            kept.append(try await world.audit.latestEvents().map(\.buildNumber))
            world.server.clock.advance(seconds: 1)
        }
        #expect(outcomes == [nil, nil, nil, nil, "store_full", nil])
        #expect(kept == [["0"], ["1", "0"], ["2", "0"], ["3", "0"], ["3", "0"], ["5", "3"]])
    }

    @Test func aSettingThatCouldNotWorkIsRefused() async {
        let spoilers: [(inout LockoutAuditSettings) -> Void] = [
            { $0.unsignedEventsPerAddress.count = 0 }, { $0.unsignedEvents.windowSeconds = 0 },
            { $0.eventsPerInstallation.count = -1 }, { $0.unsignedRetentionSeconds = 599 },
            { $0.provedRetentionSeconds = .max },
        ]
        for spoil in spoilers {
            let outcome = await ending { _ = try await AuditWorld(configure: spoil) }
            #expect(outcome?.hasPrefix("ConfigurationError") == true)
        }
    }

    @Test func aPhoneThatLocksIsSwitchedOffByTheTokenThatItThenDestroys() async throws {
        let world = try await AuditWorld { $0.switchesOffFor = [.frida] }
        let token = Locked<String?>(world.token)
        let sender = ClosureSender { event in
            let request = try world.phone.proved(
                AppRequest(LockoutEvent.path, body: event.body), token: token.withLock { $0 } ?? "")
            return { try await world.send(request) }
        }
        let phone = FakePhone {
            $0.finding = .success([.frida])
            $0.device = world.phone.reinstallHint
        }
        await phone.launch(purging: [PurgeTarget(.tokens) { token.withLock { $0 = nil } }], sender: sender).run()

        let delivery = await phone.deliveries.stream.first { _ in true }
        #expect(delivery?.step == .eventSent && token.withLock { $0 } == nil)
        #expect(try await !world.isActive(world.phone))
        #expect(try await world.audit.leads(about: world.phone.identity).map(\.reason) == [.frida])
    }
}

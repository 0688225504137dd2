import NecessaryRisk
import NecessaryTesting
import TestSupport
import Testing

struct HistoryTests {
    @Test(arguments: StoreKind.all) func countsEventsAndPartiesInEachSpan(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try RiskWorld(store)
            let phone = try await world.phone()
            // Each event ends up exactly as old as a span, and so just outside it.
            for (account, pause) in [("a", day - 3600), ("b", 3540), ("c", 60)] {
                _ = try await world.device(AccountID(account), on: phone)
                world.wait(pause)
            }
            let evidence = try await world.device("a", on: phone).decide(.signIn).evidence
            for activity in [evidence.exact.installation, evidence.phone, evidence.address] {
                #expect(RiskActivity.Span.allCases.map { activity.count(of: .signIn, in: $0) } == [1, 2, 3, 4])
                #expect(RiskActivity.Span.allCases.map { activity.distinct(.accounts, in: $0) } == [1, 2, 3, 3])
                #expect(activity.ageSeconds == Int64(day))
            }
            #expect(evidence.exact.account.count(of: .signIn, in: .recently) == 2)
            #expect([evidence.exact.accountsOnInstallation, evidence.accountsOnPhone] == [3, 3])
        }
    }

    @Test(arguments: StoreKind.all) func keepsWhatTheVerifierSaw(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try RiskWorld(store)
            let device = try await world.device("a")
            var phone = device.phone
            try await phone.register()
            try await phone.scan(token: device.token)
            try await phone.setPIN("918273", token: device.token)
            let request = try phone.proved(AppRequest("/x"), token: device.token)
            let thief = try await world.phone()
            for sent in [request, request, try thief.proved(AppRequest("/x"), token: device.token)] {
                _ = try? await world.server.verifier.prove(sent)
            }
            _ = try? await phone.sign(AppRequest("/x"), token: device.token, pin: "111222")

            let evidence = try await device.decide(.signIn).evidence.exact
            let kinds: [RiskEvent.Kind] = [.registration, .scan, .replay, .copiedToken, .failedSecondFactor]
            #expect(kinds.map { evidence.installation.count(of: $0, in: .day) } == [1, 1, 1, 1, 1])
            #expect(kinds.map { evidence.account.count(of: $0, in: .day) } == [0, 1, 1, 1, 1])
        }
    }

    @Test func aRefusalThatIsOnlyObservedCountsAgainstNobody() async throws {
        let world = try RiskWorld()
        let device = try await world.device("a")
        let copied = try await world.phone().proved(AppRequest("/x"), token: device.token)
        await world.server.verifier.observe(copied, requiring: [])
        #expect(try await device.decide(.signIn).evidence.exact.account.count(of: .copiedToken, in: .day) == 0)
        _ = try? await world.server.verifier.prove(copied)
        #expect(try await device.decide(.signIn).evidence.exact.account.count(of: .copiedToken, in: .day) == 1)
    }

    @Test func aPhoneCannotFloodItsOwnHistoryWithReplays() async throws {
        let world = try RiskWorld()
        let device = try await world.device("a")
        let request = try device.phone.proved(AppRequest("/x"), token: device.token)
        for _ in 0..<120 { _ = try? await world.server.verifier.prove(request) }
        let account = try await device.decide(.signIn).evidence.exact.account
        #expect([account.count(of: .replay, in: .day), account.count(of: .signIn, in: .day)] == [20, 1])
    }

    @Test(arguments: StoreKind.all) func anImportedCustomerAndPayeeAreNotNew(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try RiskWorld(store)
            let device = try await world.device("a")
            let now = world.server.clock.now
            try await world.engine.importAccount(
                "a", openedAt: now.adding(seconds: -900), payees: ["landlord": now.adding(seconds: -500)])
            let known = try await device.decide(.payout(1, to: "landlord")).evidence.exact
            #expect([known.account.ageSeconds, known.payeeAgeSeconds, known.secondsSinceSignUp] == [900, 500, nil])
            #expect(try await world.device("b").decide(.payout(1, to: "landlord")).evidence.exact.payeeAgeSeconds == 0)
        }
    }

    @Test(arguments: StoreKind.all) func retentionCoversEventsDecisionsAndAges(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try RiskWorld(store)
            let device = try await world.device("a")
            let id = try await device.decide(.signIn).id
            let account = [RiskSubject.account("a")]
            var left: [[Int]] = []
            for days in [89, 2, 310, 5 * 365] {
                world.wait(days * day)
                try await world.engine.sweep()
                try await left.append([
                    store.events(of: account, limit: 9)[0].count, store.decision(id) == nil ? 0 : 1,
                    store.records(of: account).count, store.links(of: account, limit: 9)[0].count,
                ])
            }
            #expect(left == [[1, 1, 1, 1], [0, 1, 1, 1], [0, 0, 1, 1], [0, 0, 0, 1]])
        }
    }

    @Test func whatHasExpiredIsNotReadBeforeItIsSwept() async throws {
        let world = try RiskWorld()
        let device = try await world.device("a")
        let id = try await device.decide(.signIn).id
        world.wait(401 * day)
        #expect(try await world.engine.decision(id) == nil)
        #expect(try await world.engine.report().decisions == 0)
        #expect(try await device.decide(.signIn).evidence.exact.account.events(in: .recently) == 0)
    }

    @Test(arguments: StoreKind.all) func oneCallErasesAnAccountAndSparesItsHousemate(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let world = try RiskWorld(store)
            let first = try await world.customer("a")
            let second = try await world.device("b", on: first.phone)
            let id = try await first.decide(.signIn).id
            try await world.server.verifier.erase(account: "a")

            #expect(try await world.engine.decision(id) == nil)
            #expect(try await store.records(of: [.account("a")]) == [])
            let evidence = try await second.decide(.signIn).evidence
            #expect([Int(evidence.accountsOnPhone), evidence.phone.distinct(.accounts, in: .recently)] == [1, 1])
        }
    }

    @Test func payeesAndAddressesAreStoredOnlyAsDigests() async throws {
        let world = try RiskWorld()
        let device = try await world.customer("a")
        let decision = try await device.decide(.payout(5, to: "landlord"))
        let stored = try await "\(world.store.events(of: [.account("a")], limit: 9)) \(decision.record)"
        #expect(stored.contains("payout") && !stored.contains("landlord") && !stored.contains("192.0.2.1"))
        #expect(!"\(RiskEvent.payout(5, to: "landlord"))".contains("landlord"))
    }
}

import NecessaryTesting
import TestSupport
import Testing

/// A service that can type can enter the PIN, and scan again to reset its counts.
struct TypingServiceTests {
    @Test(arguments: StoreKind.all) func onlyAFingerApprovesBesideAServiceThatTypes(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let app = try await bench.customer("ann")
            let driven = app.driven(isTool: false)
            #expect(await bench.end { try await bench.pay(driven) } == "ACTION-12")
            #expect(await bench.end { try await bench.pay(driven, pin: pin) } == "ACTION-12")
            #expect(
                await bench.end { try await bench.approve(driven.sign(Payout().request, stepUp: true)) } == "passed")

            bench.clock.advance(seconds: 3599)
            #expect(await bench.end { try await bench.pay(app, pin: pin) } == "ACTION-12")
            bench.clock.advance(seconds: 1)
            #expect(await bench.end { try await bench.pay(app) } == "passed")
        }
    }

    @Test func aFingerDoesNotStandInForAPINThatTheHostAsksFor() async throws {
        let bench = try await TestGate()
        let driven = try await bench.customer("ann").driven(isTool: false)
        for (pin, ending) in [(nil, "ACTION-10"), (pin, "passed")] {
            let request = try await driven.sign(Payout().request, stepUp: true, pin: pin)
            #expect(
                await bench.end { try await bench.approve(request, requiring: [.scan(secondFactor: .appPIN)]) }
                    == ending)
        }
    }

    @Test func aRiskRulesSecondFactorIsAFingerTooUnlessSupportExemptsTheTool() async throws {
        let bench = try await TestGate {
            $0.risk?.ownRules = [.exact("large", above: 10_000, answer: .secondFactor) { Double($0.amount ?? 0) }]
        }
        let app = try await bench.customer("ann")
        let reader = app.driven(isTool: true)
        let large = Payout(amount: 20_000)
        #expect(await bench.end { try await bench.pay(reader) } == "passed")
        #expect(await bench.end { try await bench.pay(reader, large, pin: pin) } == "ACTION-12")
        #expect(await bench.end { try await bench.pay(app, large, pin: pin) } == "ACTION-12")
        #expect(await bench.end { try await bench.approve(reader.sign(large.request, stepUp: true)) } == "passed")

        try await bench.gate.verifier.exempt(
            reader.phone.identity, from: .drivenByTool, until: bench.clock.now.adding(seconds: day))
        #expect(await bench.end { try await bench.pay(reader, large, pin: pin) } == "passed")
    }

    @Test(arguments: StoreKind.all) func aPINApprovesNoNewPhoneBesideAServiceThatTypes(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let driven = try await bench.customer("ann").driven(isTool: false)
            let new = try await bench.signedInApp("ann")
            let shown = try await new.phone.send(
                new.phone.proved(AppRequest("/v1/account/phones/code"), token: new.token))
            let approval = AppRequest("/v1/account/phones/approve", json: ["code": try #require(shown["code"])])
            #expect(await bench.end { _ = try await driven.phone.send(driven.sign(approval, pin: pin)) } == "ACTION-12")
            #expect(
                await bench.end { _ = try await driven.phone.send(driven.sign(approval, stepUp: true)) } == "passed")
        }
    }

    @Test func aFindingThatAloneIsEnforcedOutlastsAnotherScan() async throws {
        let bench = try await TestGate {
            $0.mode = .observing
            $0.scans.modes[.drivenByService] = .enforcing
        }
        let app = try await bench.customer("ann")
        #expect(await bench.end { try await bench.pay(app.driven(isTool: false)) } == "ACTION-12")
        #expect(await bench.end { try await bench.pay(app, pin: pin) } == "ACTION-12")
    }

    @Test(
        arguments: [
            { $0.scans.rules.responses[.drivenByService] = .allow }, { $0.scans.modes[.drivenByService] = .observing },
            { $0.scans.rules.isEnforced = false },
        ] as [@Sendable (inout GateSettings) -> Void])
    func aFindingThatIsSetAsideLeavesThePINGood(setAside: @Sendable (inout GateSettings) -> Void) async throws {
        let bench = try await TestGate { setAside(&$0) }
        var app = try await bench.customer("ann")
        app.phone.measurements["selinux"]?["mode"] = "permissive"
        #expect(await bench.end { try await bench.pay(app.driven(isTool: false), pin: pin) } == "passed")
        #expect(await bench.end { try await bench.pay(app, pin: pin) } == "passed")
    }
}

extension SimulatedApp {
    fileprivate func driven(isTool: Bool) -> SimulatedApp {
        var app = self
        let names: JSONValue = ["org.helper/org.helper.Service"]
        app.phone.measurements["accessibility"]?["services"] = [
            ["package": "org.helper", "system": false, "installer": "com.android.vending"]
        ]
        app.phone.measurements["accessibility"]?["gesture_services"] = names
        app.phone.measurements["accessibility"]?["tool_services"] = isTool ? names : []
        app.phone.measurements["accessibility"]?["touches_injected"] = 5
        return app
    }
}

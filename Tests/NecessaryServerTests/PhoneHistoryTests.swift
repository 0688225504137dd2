import NecessaryTesting
import TestSupport
import Testing

/// A phone against its own earlier scans, as a store keeps them.
struct PhoneHistoryTests {
    func next(_ app: SimulatedApp) async throws -> ScanDecision {
        var phone = app.phone
        return try await phone.scan(token: app.token, approving: Payout().request).next
    }

    @Test(arguments: StoreKind.all) func rootThatKeepsComingBackIsDoubtedForAWeek(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let app = try await bench.signedInApp("ann")
            var steps: [ScanDecision] = []
            for (phone, wait) in [
                (app.rooted, day), (app, day), (app.rooted, day), (app, 6 * day - 1), (app, 1), (app, 0),
            ] {
                steps.append(try await next(phone))
                bench.clock.advance(seconds: wait)
            }
            #expect(steps == [.review, .allow, .review, .secondFactor, .secondFactor, .allow])
        }
    }

    @Test(arguments: StoreKind.all) func aFirstScanIsRememberedThoughItIsNotAllowed(kind: StoreKind) async throws {
        try await kind.withGate { bench, _ in
            let app = try await bench.signedInApp("ann")
            var permissive = app
            permissive.phone.measurements["selinux"]?["mode"] = "permissive"
            #expect(try await [next(permissive), next(app)] == [.secondFactor, .secondFactor])
            #expect(try bench.lastEvent(.report).findings == ["intermittent_finding"])
            try await bench.gate.verifier.clearHold(on: app.phone.identity)
            #expect(try await next(app) == .allow)
        }
    }

    @Test func aFindingIsRememberedByTheHostsAnswerToIt() async throws {
        let bench = try await TestGate {
            $0.scans.rules.responses = [.rootFiles: .secondFactor, .screenCaptured: .secondFactor]
        }
        let app = try await bench.signedInApp("ann")
        for suspect in [app.rooted, app.sharingScreen] {
            #expect(try await [next(app), next(suspect), next(app)] == [.allow, .secondFactor, .secondFactor])
            bench.clock.advance(seconds: 3600)
        }
    }

    @Test func anExemptionCoversAFindingsAbsenceToo() async throws {
        let bench = try await TestGate()
        let app = try await bench.signedInApp("ann")
        var permissive = app
        permissive.phone.measurements["selinux"]?["mode"] = "permissive"
        #expect(try await next(permissive) == .secondFactor)
        try await bench.gate.verifier.exempt(
            app.phone.identity, from: .selinuxOff, until: bench.clock.now.adding(seconds: 60))
        #expect(try await [next(app), next(permissive), next(app)] == [.allow, .allow, .allow])
    }

    @Test(arguments: StoreKind.all) func aProbeThatStopsIsMissedFor30DaysHoweverThePhoneScans(kind: StoreKind)
        async throws
    {
        try await kind.withGate { bench, _ in
            var app = try await bench.signedInApp("ann")
            #expect(try await next(app) == .allow)
            app.phone.measurements["accessibility"] = ["status": "error"]
            var steps: [ScanDecision] = []
            for days in [15, 15, 1] {
                bench.clock.advance(seconds: days * day)
                // A scan at the app's start asks for no personal probe.
                #expect(try await app.phone.scan(token: app.token).next == .allow)
                steps.append(try await next(app))
            }
            #expect(steps == [.secondFactor, .secondFactor, .allow])
        }
    }
}

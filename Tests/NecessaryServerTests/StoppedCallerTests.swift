import NecessaryTesting
import TestSupport
import Testing

/// Whoever may not pay gains nothing by another route.
struct StoppedCallerTests {
    @Test func aPhoneOnHoldApprovesNoOther() async throws {
        let bench = try await TestGate()
        let first = try await bench.customer("ann")
        let second = try await bench.signedInApp("ann")
        #expect(await bench.end { try await bench.pay(first.rooted) } == "ACTION-8")
        let shown = try await second.phone.send(
            second.phone.proved(AppRequest("/v1/account/phones/code"), token: second.token))
        let approval = AppRequest("/v1/account/phones/approve", json: ["code": try #require(shown["code"])])
        func approve() async throws {
            try await first.phone.send(first.phone.proved(approval, token: first.token, stepUp: true))
        }
        #expect(await bench.end(of: approve) == "RISK-5")
        try await bench.gate.verifier.clearHold(on: first.phone.identity)
        #expect(await bench.end(of: approve) == "passed")
    }

    @Test func aMarkedPhoneCannotReplaceThePIN() async throws {
        let bench = try await TestGate()
        let owner = try await bench.customer("ann")
        let thief = try await bench.signedInApp("ann")
        try await bench.risk.markAsFraud(installation: thief.key)
        #expect(await bench.end { try await thief.phone.setPIN("111213", token: thief.token) } == "RISK-3")
        #expect(await bench.end { try await bench.pay(owner, pin: pin, requiring: [.appPIN]) } == "passed")
    }

    @Test func anUnboundSessionNeverSkipsAClosureOfTheHosts() async throws {
        let bench = try await TestGate { $0.mode = .observing }
        let request = DeviceRequest(
            method: "POST", target: "/payouts",
            headers: [("Authorization", "Bearer \(try bench.accounts.signIn("ann", on: nil))")],
            body: Payout().request.body, clientAddress: nil)
        #expect(await bench.end { try await bench.approve(request, requiring: [.appPIN]) } == "passed")
        let own = Requirement.anyOf([.appPIN, .custom { _, _ in }])
        #expect(await bench.end { try await bench.approve(request, requiring: [own]) } == "SESSION-8")
    }
}

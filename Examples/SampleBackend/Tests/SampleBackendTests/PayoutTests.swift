import NecessaryTesting
import Testing

struct PayoutTests {
    @Test func aSecondPhonePaysOutOnlyOnceTheFirstHasApprovedIt() async throws {
        let backend = try await RunningBackend()
        let first = try await backend.signedInPhone(handle: "a")
        let second = try await backend.signedInPhone(handle: "a")
        func pay(_ amount: JSONValue, from device: (phone: SimulatedPhone, token: String)) async throws -> String {
            var phone = device.phone
            let payout = AppRequest("/v1/demo/payout", json: ["amount": amount, "payee": "account-2"])
            let report = try await phone.scan(token: device.token, approving: payout).reportID
            return try await backend.answer(phone.sign(payout, token: device.token, report: report)).outcome
        }
        #expect(try await pay(2500, from: first) == "200")
        #expect(try await pay(-1, from: first) == "400 bad_request")
        #expect(try await pay(2500, from: second) == "403 action_not_allowed")
        #expect(backend.log.contains("RISK-1"))

        let shown = try await second.phone.send(
            second.phone.proved(AppRequest("/v1/demo/phones/code"), token: second.token))
        let approval = AppRequest("/v1/demo/phones/approve", json: ["code": try #require(shown["code"])])
        try await first.phone.send(first.phone.proved(approval, token: first.token, stepUp: true))
        #expect(try await pay(2500, from: second) == "200")
    }
}

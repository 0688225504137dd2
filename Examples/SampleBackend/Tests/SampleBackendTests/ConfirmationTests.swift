import Foundation
import NecessaryTesting
import Testing

struct ConfirmationTests {
    @Test func theTestControlAsksAndTellsTheState() async throws {
        let backend = try await RunningBackend(["--test-controls"])
        let device = try await backend.signedInPhone(handle: "ann")
        let app = SimulatedApp(phone: device.phone, token: device.token)
        let asked = try await backend.control(
            "confirmation", ["handle": "ann", "kind": "payout", "details": ["To": "Bo"]])
        let named: JSONObject = ["id": try #require(asked["id"])]
        #expect(try await backend.control("confirmation", named) == ["state": "waiting"])
        try await app.approve(#require(await app.confirmations().first), code: #require(asked["code"]?.string))
        #expect(try await backend.control("confirmation", named) == ["state": "approved"])
    }

    @Test(.enabled(if: Chromium.isInstalled), arguments: DurableStore.Kind.allCases)
    func aWebPayoutIsApprovedThroughAnotherProcessAndPaidOnce(kind: DurableStore.Kind) async throws {
        let store = try DurableStore(kind)
        let web = try await store.backend()
        let device = try await store.backend().signedInPhone(handle: "ann")
        let app = SimulatedApp(phone: device.phone, token: device.token)
        try await Chromium.with { browser in
            try await browser.open("http://127.0.0.1:\(web.port)/account/payout")
            try await browser.type("ann", into: "handle")
            try await browser.submit(TestAccounts.password, in: "password")
            try await browser.type("25", into: "amount")
            try await browser.submit("<b>Bo", in: "payee")
            let code = try String(#require(await browser.text().firstMatch(of: /code: (\d{6})/)).1)
            let shown = try #require(await app.confirmations().first)
            #expect(shown.details == ["Amount": "25.00 EUR", "To": "<b>Bo"])

            let approval = Task { try await app.approve(shown, code: code) }
            try await eventually {
                try await browser.follow("Wait for my phone")
                return try await browser.text().contains("Make a payout")
            }
            try await approval.value
            #expect(try await browser.text().ranges(of: "Paid 25.00 EUR to <b>Bo.").count == 1)

            var again = Browser(backend: web)
            _ = try await again.open("/account/payout", posting: "handle=ann&password=correct+horse")
            let page = try await again.open("/account/payout", posting: "amount=25&payee=%3Cb%3EBo&id=\(shown.id)")
            #expect(page.status == 403 && page.text.contains("the approval has been spent"))
            #expect(page.text.ranges(of: "Paid 25.00 EUR").count == 1)
        }
        withExtendedLifetime(store) {}
    }
}

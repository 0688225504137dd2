import Foundation
import NecessaryTesting
import Testing

struct ConsoleTests {
    private static let password = "pass:word"

    @Test func theConsoleIsThereOnlyWithAPasswordAndOnlyForIt() async throws {
        #expect(try await RunningBackend().get("/operator").status == 404)
        #expect(try await RunningBackend(environment: ["SAMPLE_OPERATOR_PASSWORD": ""]).exitStatus() == 2)
        let backend = try await RunningBackend(environment: ["SAMPLE_OPERATOR_PASSWORD": Self.password])
        func status(as credentials: String) async throws -> Int {
            let header = ("Authorization", "Basic " + Data(credentials.utf8).base64EncodedString())
            return try await backend.answer(
                DeviceRequest(
                    method: "GET", target: "/operator?q=private", headers: [header], body: [], clientAddress: nil)
            ).status
        }
        #expect(try await backend.get("/operator/trail").headers.contains { $0.name == "www-authenticate" })
        for wrong in ["op-1:pass", "op-1:", ":pass:word", "op-1"] { #expect(try await status(as: wrong) == 401) }
        #expect(try await status(as: "op-1:pass:word") == 200)
        #expect(!backend.log.contains("private"))
    }

    @Test(.enabled(if: Chromium.isInstalled)) func staffWorkInABrowserAndPhonesSeeEachEffect() async throws {
        let week = FileManager.default.temporaryDirectory.appendingPathComponent("week-\(UUID())")
        try FileManager.default.createDirectory(at: week, withIntermediateDirectories: false)
        defer { try? FileManager.default.removeItem(at: week) }
        let maker = try Process.run(Bundle.main.bundleURL.appendingPathComponent("sample-week"), arguments: [week.path])
        while maker.isRunning { try await Task.sleep(for: .milliseconds(100)) }
        try #require(maker.terminationStatus == 0)

        let keys = try String(contentsOf: week.appendingPathComponent("keys"), encoding: .utf8)
        let backend = try await RunningBackend(
            ["--store", "sqlite:\(week.path)/store.db", "--releases", "\(week.path)/releases.json"],
            environment: ["NECESSARY_KEYS": keys, "SAMPLE_OPERATOR_PASSWORD": Self.password])
        try await Chromium.with { browser in
            let shift = Shift(browser: browser, backend: backend)
            try await browser.open("http://op-1:pass%3Aword@127.0.0.1:\(backend.port)/operator")
            #expect(try await browser.text().contains("while the screen was shared"))
            try await shift.ruleChangeAndRelease()
            try await shift.lostPhone()
            try await shift.stolenAccount()
            try await shift.readEveryKindOfPage()
        }
    }
}

/// What one operator does, and what customers' phones are told meanwhile.
private struct Shift {
    typealias Device = (phone: SimulatedPhone, token: String)

    let browser: Chromium
    let backend: RunningBackend

    func ruleChangeAndRelease() async throws {
        let ann = try await backend.signedInPhone(handle: "ann")
        #expect(try await pay(50_000, to: "first", from: ann).outcome == "200")
        try await browser.follow("Rollout")
        try await browser.choose("rules that have met no customer")
        try await browser.follow("payee_delay")
        try await browser.follow("Change the rule")
        try await browser.type("400.00", into: "limit")
        try await browser.choose("Enforcing")
        try await finish(with: "Changed payee_delay")

        let held = try await pay(50_000, to: "second", from: ann)
        #expect(held.next == "review")
        try await browser.submit(held.reference.uppercased(), in: "q")
        #expect(try await browser.text().contains("1,000.00 EUR in a day to payees first seen today."))
        try await browser.follow("Release", exactly: true)
        try await finish(with: "Released it.")
        #expect(try await pay(50_000, to: "second", from: ann).outcome == "200")
        #expect(try await pay(50_000, to: "second", from: ann).next == "review")
    }

    func lostPhone() async throws {
        let lost = try await backend.signedInPhone(handle: "bob")
        let new = try await backend.signedInPhone(handle: "bob")
        let refused = try await pay(100, to: "shop", from: new)
        #expect(refused.next == "approve_phone")
        try await browser.submit(refused.reference, in: "q")
        #expect(try await browser.text().contains("The account does not yet trust this phone."))

        try await browser.submit("bob", in: "q")
        try await browser.follow("Report lost", inRowWith: label(of: lost))
        try await finish(with: "Switched the phone off.")
        #expect(try await echoes(lost) == "403 installation_inactive")
        try await browser.follow("Approve", inRowWith: label(of: new))
        try await browser.choose("cannot be undone")
        try await finish(with: "The account now trusts the phone.")
        #expect(try await pay(100, to: "shop", from: new).outcome == "200")
    }

    func stolenAccount() async throws {
        let owner = try await backend.signedInPhone(handle: "cy")
        var thief = try await backend.signedInPhone(handle: "cy")
        try await thief.phone.setPIN("111111", token: thief.token)
        try await browser.submit("cy", in: "q")
        try await browser.follow("Report stolen")
        try await browser.choose(label(of: thief))
        try await browser.choose("cannot be undone")
        try await finish(with: "Voided the PIN.")

        #expect(try await [echoes(thief), echoes(owner)] == ["401 not_signed_in", "401 not_signed_in"])
        let key = await #expect(throws: ErrorAnswer.self) { try await thief.phone.proveKey() }
        #expect(key?.code == "installation_inactive")
        let back = try await backend.signedInPhone(handle: "cy", on: owner.phone)
        let guess = await #expect(throws: ErrorAnswer.self) {
            try await back.phone.sign(echo, token: back.token, pin: "111111")
        }
        #expect(guess?.code == "app_pin_not_set")
        #expect(try await pay(100, to: "shop", from: back).outcome == "200")
    }

    func readEveryKindOfPage() async throws {
        let titles = [
            "Queue", "Review", "Record the outcome", "customer-", "key ", "Releases", "Rollout", "scam", "Audit trail",
        ]
        for title in titles {
            try await browser.follow(title)
            for width: Int64 in [360, 1280] {
                #expect(try await browser.isStyledAndFits(width: width), "\(title) at \(width)")
            }
        }
        let trail = try await browser.text()
        for call in ["Set rule", "Release", "Lost phone", "Approve phone", "Stolen account"] {
            #expect(trail.contains("op-1 \(call)"))
        }
    }

    private func finish(with effect: String) async throws {
        try await browser.submit("Ticket 1", in: "reason")
        let text = try await browser.text()
        #expect(text.hasPrefix("Done.") && text.contains(effect), "\(text.prefix(300))")
    }

    private func label(of device: Device) -> String { String(device.phone.identity.thumbprint.description.prefix(12)) }

    private func echoes(_ device: Device) async throws -> String {
        try await backend.answer(device.phone.proved(echo, token: device.token)).outcome
    }

    private func pay(_ amount: Int64, to payee: String, from device: Device) async throws -> DeviceAnswer {
        let payout = AppRequest("/v1/demo/payout", json: ["amount": .integer(amount), "payee": .string(payee)])
        return try await backend.answer(SimulatedApp(phone: device.phone, token: device.token).sign(payout))
    }
}

extension DeviceAnswer {
    private var details: JSONValue? { (try? JSONValue(parsing: body))?["error"]?["details"] }
    fileprivate var next: String? { details?["next"]?.string }
    fileprivate var reference: String { details?["reference"]?.string ?? "" }
}

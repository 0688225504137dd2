import Foundation
import NecessaryRisk
import Testing

@testable import NecessaryCLI

final class ReplayCommandTests {
    let folder = FileManager.default.temporaryDirectory.appendingPathComponent("replay-\(UUID())")

    init() throws { try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: false) }
    deinit { try? FileManager.default.removeItem(at: folder) }

    func path(_ name: String) -> String { folder.appendingPathComponent(name).path }

    func run(_ history: String, _ words: String..., encoding: String.Encoding = .utf8) async throws -> Outcome {
        try history.write(toFile: path("history"), atomically: false, encoding: encoding)
        return await Outcome(of: ["replay", path("history")] + words)
    }

    func payout(
        _ account: String, _ amount: Int = 100, to payee: String = "shop", at hours: Double, _ more: String = ""
    ) -> String {
        let time = Timestamp(unixSeconds: 1_767_225_600 + Int64(hours * 3600))
        return
            #"{"time": "\#(time)", "kind": "payout", "account": "\#(account)", "amount": \#(amount), "counterparty": "\#(payee)"\#(more)}"#
            + "\n"
    }

    /// From 1 January, with honest amounts up to 1,000. Every 25th payout is fraud of 3,000, to a payee of its own.
    var fortyDays: String {
        (0..<3000).map { number in
            let account = "\(number * 7 % 101)"
            let hours = Double(number) * 0.32
            return number % 25 == 24
                ? payout(account, 3000, to: "\(number)", at: hours, #", "outcome": "fraud""#)
                : payout(account, 500 + number * 37 % 501, at: hours)
        }.joined()
    }

    @Test func calibratesOnWhatCameBeforeAndMeasuresWhatFollows() async throws {
        let outcome = try await run(
            fortyDays, "--enforce-from", "2026-01-31", "--json", "--save-limits", path("limits"), "--html", path("page")
        )
        let json = try #require(outcome.records().first)
        #expect([json["calibrated_on"], json["fraud_actions"], json["honest_actions"]] == [2250, 30, 720])
        #expect(json["fraud_stopped"]?.number == 1)
        #expect(try #require(json["honest_challenged"]?.number) < 0.02)
        #expect(try String(contentsOfFile: path("page"), encoding: .utf8).contains("<svg"))

        let limits = try RiskRule.limits(fileContents: Array(Data(contentsOf: URL(filePath: path("limits")))))
        #expect((990...1000).contains(try #require(limits["large_amount"])))
        let table = try await run(fortyDays, "--limits", path("limits")).output
        #expect(table.contains(/large_amount +second_factor +\d+ +120 +100.0%/))
    }

    @Test(arguments: [("2026-01-01T05:00:00Z", 1), ("2026-01-01T05:00:01Z", 0)])
    func noRuleKnowsAnOutcomeBeforeItsTime(knownAt: String, stopped: Double) async throws {
        let history = payout("a", at: 0, #", "outcome": "fraud", "outcome_time": "\#(knownAt)""#) + payout("b", at: 5)
        #expect(try await run(history, "--json").records().first?["honest_challenged"]?.number == stopped)
    }

    @Test(arguments: [true, false]) func anAccountWithoutASignUpIsAnOldCustomer(signsUp: Bool) async throws {
        let signUp = signsUp ? #"{"time": "2026-01-01", "kind": "sign_up", "account": "a"}"# + "\n" : ""
        let rules = try await run(signUp + payout("a", 150_000, at: 5), "--json").records().first?["rules"]
        #expect(rules?["new_account"]?["honest"] == (signsUp ? 1 : 0))
    }

    @Test func aFileAsPeopleSaveItGivesTheSameResult() async throws {
        let clean = payout("7", 900_000, at: 0) + payout("7", at: 1)
        let expected = try await run(clean)
        let variants = [
            "\u{FEFF}" + clean, clean.replacing("\n", with: "\r\n"), String(clean.dropLast()), "\n" + clean + " \n",
            clean.replacing(#""7""#, with: "7"), clean.replacing("900000", with: "900000.0"),
            clean.replacing("T01:00:00Z", with: " 03:00+02:00"),
            clean.replacing("}", with: #", "outcome": null, "phone": ""}"#),
        ]
        #expect(expected.code == .success && expected.output.contains("new_payee"))
        for variant in variants { #expect(try await run(variant) == expected, "\(variant)") }
        #expect(try await run(clean, encoding: .utf16).errors.contains("UTF-8"))
    }

    @Test(arguments: [
        ("2026-01-01T02", "2025-01-01T02", "its time is before the last line's"), ("T02:00:00Z", " 2 am", "time"),
        ("100", "1.5", "amount"), ("100", "-1", "amount"), (#""b""#, #""""#, "account"), ("}", "", "one whole object"),
        ("}", #", "outcome": "bad"}"#, "outcome"),
        ("}", #", "outcome_time": "2025-01-01"}"#, "outcome_time is before time"),
    ])
    func aBadLineIsNamedByItsNumber(good: String, bad: String, complaint: String) async throws {
        let outcome = try await run(payout("a", at: 1) + "\n" + payout("b", at: 2).replacing(good, with: bad))
        #expect(outcome.code == .cannotRun && outcome.output.isEmpty)
        #expect(outcome.errors.contains("line 3: ") && outcome.errors.contains(complaint))
    }

    @Test func saysWhatItCouldNotDo() async throws {
        let history = payout("a", at: 1).replacing("payout", with: "pay_out")
        let errors = try await run(history, "--enforce-from", "2027-01-01").errors
        #expect(errors.contains(#"kinds of your own: "pay_out""#) && errors.contains("too few to calibrate on"))
        #expect(try await run(history.replacing("counterparty", with: "payee")).errors.contains(#"not read: "payee""#))
        #expect(try await run(history, "--save-limits", path("limits")).errors.contains("needs --enforce-from"))
        #expect(try await run(history, "--enforce-from", "May").errors.contains("--enforce-from must be"))
        #expect(
            try await run(history, "--enforce-from", "2027-01-01", "--budget", "0.7").errors.contains("such as 0.7%"))

        try #"{"format": 1, "limits": {"mules": 3}}"#.write(toFile: path("limits"), atomically: false, encoding: .utf8)
        #expect(try await run(history, "--limits", path("limits")).errors.contains(#"there is no rule called "mules""#))
    }
}

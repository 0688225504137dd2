import Foundation
import NecessaryCore
import Testing

@testable import NecessaryCLI

struct SimulateCommandTests {
    func run(_ words: String...) async -> Outcome { await Outcome(of: ["simulate", "--accounts", "150"] + words) }

    @Test func aSeedAlwaysGivesTheSameShares() async throws {
        let first = await run("--json")
        let again = await run("--json", "--seed", "1")
        let other = await run("--json", "--seed", "7")
        #expect(first == again && first.output != other.output && first.errors.contains("measuring: 50%"))

        let json = try #require(first.records().first)
        let patterns = try #require(json["patterns"]?.object).members
        #expect(patterns.map(\.0) == FraudPattern.allCases.map(\.rawValue))
        #expect(patterns.allSatisfy { (0.5...1).contains($0.1.number ?? 0) })
        #expect(try #require(json["honest_challenged"]?.number) < 0.05)
        #expect(try #require(json["honest_held"]?.number) < 0.01)
    }

    @Test func writesThePageAndSaysThatItIsSynthetic() async throws {
        let file = FileManager.default.temporaryDirectory.appendingPathComponent("risk-\(UUID()).html")
        defer { try? FileManager.default.removeItem(at: file) }
        #expect(await run("--html", file.path).output.hasPrefix("A synthetic month of 150 honest accounts"))
        let page = try String(contentsOf: file, encoding: .utf8)
        #expect(page.contains("The population is synthetic.") && page.contains("<h2>Links of account-"))
    }

    @Test(arguments: [
        (["--seed", "-1"], "--seed must be"), (["--accounts", "99"], "--accounts must be"),
        (["--html", "/no/such/page.html"], "its folder cannot be written to"), (["7"], "it takes only options"),
    ])
    func refusesBeforeItStarts(words: [String], complaint: String) async {
        let outcome = await Outcome(of: ["simulate"] + words)
        #expect(outcome.code == .cannotRun && outcome.errors.contains(complaint) && !outcome.errors.contains("%"))
    }
}

import Foundation
import NecessaryRisk

struct SimulateCommand: Subcommand {
    private static let seed: CommandOption = CommandOption(
        name: "seed", valueName: "N", summary: "The month to measure (1). The next number is the one to calibrate on.")
    private static let accounts: CommandOption = CommandOption(
        name: "accounts", valueName: "N", summary: "How many honest accounts there are (10000).")
    private static let html: CommandOption = CommandOption(
        name: "html", valueName: "FILE", summary: "Write the operator's page there.")
    private static let json: CommandOption = CommandOption(name: "json", summary: "Print one JSON object.")

    let name: String = "simulate"
    let summary: String = "Try the standard risk rules on a synthetic month."
    let synopsis: String = "[--seed N] [--accounts N] [--html FILE] [--json]"
    let options: [CommandOption] = [seed, accounts, html, json]
    let discussion: String = """
        Calibrates the rules on one month of honest customers, then enforces them on
        another that has eight patterns of fraud too, some of which flood the history,
        split a sum or send its parts together. The population is made up, so the figures
        say how the rules work, and not what they would catch for you.
        """

    func run(_ arguments: Arguments, console: Console) async throws -> ExitCode {
        guard arguments.operands.isEmpty else { throw UsageError("it takes only options") }
        guard let seed = UInt64(arguments.value(of: Self.seed) ?? "1") else {
            throw UsageError("--seed must be a whole number from 0")
        }
        guard let accounts = Int(arguments.value(of: Self.accounts) ?? "10000"), (100...200_000).contains(accounts)
        else { throw UsageError("--accounts must be from 100 to 200000") }
        let path = arguments.value(of: Self.html)
        if let path { try TextFile.requireWritable(path) }

        let rules = try await calibratedRules(seed: seed &+ 1, accounts: accounts, console: console)
        var simulation = try Simulation(rules: rules.enforcing(rules.map(\.name)))
        try await simulation.play(Population(seed: seed, accounts: accounts, hasFraud: true)) {
            console.showProgress("measuring: \($0)%")
        }
        if let path {
            console.showProgress("drawing the page")
            let engine = simulation.engine
            let page = try await engine.operatorPage(engine.report(), note: "The population is synthetic.")
            try TextFile.save(Array(page.utf8), to: path)
        }
        console.showProgress(nil)

        if arguments.has(Self.json) {
            let json = Self.json(of: simulation.tallies, accounts: accounts, rules: rules)
            console.print(String(decoding: json.serialized(), as: UTF8.self))
        } else {
            console.print(lines: Self.table(of: simulation.tallies, accounts: accounts))
        }
        return .success
    }

    private func calibratedRules(seed: UInt64, accounts: Int, console: Console) async throws -> [RiskRule] {
        var simulation = try Simulation(rules: RiskRule.standard)
        try await simulation.play(Population(seed: seed, accounts: accounts, hasFraud: false)) {
            console.showProgress("observing: \($0)%")
        }
        console.showProgress("calibrating")
        return try await RiskRule.standard.limited(to: simulation.engine.report().proposedLimits())
    }

    private static func json(of tallies: [FraudPattern?: Simulation.Tally], accounts: Int, rules: [RiskRule])
        -> JSONObject
    {
        let honest = tallies[nil] ?? Simulation.Tally()
        let patterns = FraudPattern.allCases.map { pattern -> JSONObject.Member in
            (pattern.rawValue, .real(tallies[pattern].map { $0.share($0.challenged + $0.held) } ?? 0))
        }
        let values = FraudPattern.allCases.map { pattern -> JSONObject.Member in
            (pattern.rawValue, tallies[pattern]?.valueShare.map(JSONValue.real) ?? .null)
        }
        return [
            "synthetic": true, "honest_accounts": .integer(Int64(accounts)),
            "honest_actions": .integer(Int64(honest.attempts)),
            "honest_challenged": .real(honest.share(honest.challenged)),
            "honest_held": .real(honest.share(honest.held)), "patterns": .object(JSONObject(patterns)),
            "value_stopped": .object(JSONObject(values)),
            "limits": .object(JSONObject(rules.map { ($0.name, .real($0.limit)) })),
        ]
    }

    private static func table(of tallies: [FraudPattern?: Simulation.Tally], accounts: Int) -> [String] {
        let rows = (FraudPattern.allCases + [nil]).map { (pattern: FraudPattern?) in
            let tally = tallies[pattern] ?? Simulation.Tally()
            let shares = [tally.challenged, tally.held, tally.challenged + tally.held].map {
                String(format: "%10.2f%%", tally.share($0) * 100)
            }
            let value = tally.valueShare.map { String(format: "%10.2f%%", $0 * 100) } ?? ""
            return (pattern?.rawValue ?? "honest", String(format: "%7d", tally.attempts) + shares.joined() + value)
        }
        return ["A synthetic month of \(accounts) honest accounts, with limits from another.", ""]
            + columns([("", "actions challenged       held     either   by value")] + rows)
    }
}

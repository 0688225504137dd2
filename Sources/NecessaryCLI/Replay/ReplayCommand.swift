import Foundation
import NecessaryRisk

struct ReplayCommand: Subcommand {
    private static let enforceFrom: CommandOption = CommandOption(
        name: "enforce-from", valueName: "TIME", summary: "Calibrate on what comes before, and measure what follows.")
    private static let challenged: CommandOption = CommandOption(
        name: "budget", valueName: "SHARE", summary: "The honest actions that may be challenged (0.7%).")
    private static let held: CommandOption = CommandOption(
        name: "hold-budget", valueName: "SHARE", summary: "Those that may be held (0.05%).")
    private static let limits: CommandOption = CommandOption(
        name: "limits", valueName: "FILE", summary: "Use these limits, which calibration leaves alone.")
    private static let saveLimits: CommandOption = CommandOption(
        name: "save-limits", valueName: "FILE", summary: "Write the limits there, for a gate to load.")
    private static let html: CommandOption = CommandOption(
        name: "html", valueName: "FILE", summary: "Write each rule's chart there.")
    private static let json: CommandOption = CommandOption(name: "json", summary: "Print one JSON object.")

    let name: String = "replay"
    let summary: String = "Show what the standard risk rules would have done to your own history."
    let synopsis: String = "FILE [--enforce-from TIME] [OPTION...]"
    let options: [CommandOption] = [enforceFrom, challenged, held, limits, saveLimits, html, json]
    let discussion: String = """
        FILE, or - for standard input, has one JSON object on each line, in time order:

          {"time": "2026-04-01T09:30:00Z", "kind": "payout", "account": "a1", "amount": 2500, "counterparty": "p7"}

        A line may also have installation, phone, address, outcome ("fraud") and
        outcome_time, before which no rule knows the outcome. The kinds are sign_up,
        sign_in, wrong_password, password_reset, new_payee, payout, incoming_payment
        and bonus_claim. An account that begins without a sign_up is an old customer's.
        """

    func run(_ arguments: Arguments, console: Console) async throws -> ExitCode {
        guard arguments.operands.count == 1, let path = arguments.operands.first else {
            throw UsageError("name one file, or - for standard input")
        }
        for output in [Self.html, Self.saveLimits].compactMap(arguments.value(of:)) {
            guard output != path else { throw UsageError("it would write over the history") }
            try TextFile.requireWritable(output)
        }
        guard arguments.has(Self.enforceFrom) || !arguments.has(Self.saveLimits) else {
            throw UsageError("--save-limits needs --enforce-from")
        }
        let given = try limits(in: arguments, console: console)
        var replay = try Replay(
            limits: given, enforceFrom: time(in: arguments), budget: budget(in: arguments),
            keepsCharts: arguments.has(Self.html))
        var reader = HistoryReader()
        do {
            defer { console.showProgress(nil) }
            try await play(LineFile(path), through: &reader, in: &replay, console: console)
        } catch {
            throw InputError("\(path): \(error)")
        }
        for note in Self.notes(on: replay, reader, isCalibrated: arguments.has(Self.enforceFrom)) {
            console.printError("necessary replay: \(note)")
        }

        if let output = arguments.value(of: Self.saveLimits) {
            try TextFile.save(RiskRule.fileContents(of: given.merging(replay.proposed) { $1 }), to: output)
        }
        if let output = arguments.value(of: Self.html), let report = replay.measured {
            try await TextFile.save(
                Array(replay.engine.operatorPage(report, note: "This is a replay.").utf8), to: output)
        }
        if arguments.has(Self.json) {
            console.print(String(decoding: replay.json.serialized(), as: UTF8.self))
        } else {
            console.print(lines: replay.table)
        }
        return .success
    }

    private func play(_ file: LineFile, through reader: inout HistoryReader, in replay: inout Replay, console: Console)
        async throws
    {
        var lines = 0
        while let bytes = try file.next() {
            guard let line = try reader.read(bytes) else { continue }
            try await replay.play(line)
            lines += 1
            if lines.isMultiple(of: console.isInteractive ? 2000 : 50_000) {
                console.showProgress("\(lines) lines, up to \(line.time)")
            }
        }
        guard lines > 0 else { throw InputError("empty") }
        try replay.calibrate()
    }

    private static func notes(on replay: Replay, _ reader: HistoryReader, isCalibrated: Bool) -> [String] {
        let members = reader.otherMembers.sorted().map(\.quoted).joined(separator: ", ")
        let kinds = replay.otherKinds.sorted().map(\.quoted).joined(separator: ", ")
        let hasTooFew = isCalibrated && replay.calibratedOn < RuleReport.fewestDecisions
        let notes: KeyValuePairs<String, Bool> = [
            "these are taken for kinds of your own: \(kinds)": !kinds.isEmpty,
            "\(replay.calibratedOn) actions come before --enforce-from, which is too few to calibrate on": hasTooFew,
            "these members are not read: \(members)": !members.isEmpty,
            "there was no action to measure": replay.tally.honest.actions + replay.tally.fraud.actions == 0,
        ]
        return notes.filter(\.value).map(\.key)
    }

    private func time(in arguments: Arguments) throws(UsageError) -> Timestamp? {
        guard let text = arguments.value(of: Self.enforceFrom) else { return nil }
        guard let time = Timestamp(iso8601: text) else {
            throw UsageError("--enforce-from must be a date or a time in ISO 8601, such as 2026-05-01")
        }
        return time
    }

    private func budget(in arguments: Arguments) throws(UsageError) -> RiskBudget {
        var budget = RiskBudget()
        for (option, part) in [(Self.challenged, \RiskBudget.challenged), (Self.held, \.held)] {
            guard let text = arguments.value(of: option) else { continue }
            guard arguments.has(Self.enforceFrom) else { throw UsageError("--\(option.name) needs --enforce-from") }
            let share = text.hasSuffix("%") ? Double(text.dropLast()).map { $0 / 100 } : Double(text)
            // A large share is refused, since a bare 0.7 is more likely to mean 0.7% than 70%.
            guard let share, (0...0.2).contains(share) else {
                throw UsageError("--\(option.name) must be a share of at most 20%, such as 0.7% or 0.007")
            }
            budget[keyPath: part] = share
        }
        return budget
    }

    private func limits(in arguments: Arguments, console: Console) throws(InputError) -> [String: Double] {
        guard let path = arguments.value(of: Self.limits) else { return [:] }
        do {
            return try RiskRule.limits(fileContents: Array(TextFile.read(path, console: console).utf8))
        } catch {
            throw InputError("\(path): \(error)")
        }
    }
}

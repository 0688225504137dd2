import NecessaryTesting

/// Prints how each step of the demo really ended, and counts those that did not end as intended.
struct Transcript {
    private let log: EventLog
    private let console: Console
    private var steps: Int = 0
    private var surprises: Int = 0

    init(log: EventLog, console: Console) {
        self.log = log
        self.console = console
    }

    /// Runs a step, and prints how it ended. It is meant to pass, unless a reason is given. `run` returns what to say
    /// if it does pass.
    mutating func step(_ title: String, refusedAs intended: RefusalReason? = nil, _ run: () async throws -> String)
        async
    {
        let earlierEvents = log.events.count
        let outcome: String
        let isIntended: Bool
        do {
            outcome = "accepted  \(try await run())"
            isIntended = intended == nil
        } catch {
            let cause = log.cause(of: error)
            let refusal = cause as? Refusal
            outcome = refusal.map { "refused   \($0.code): \($0.reason)" } ?? "failed    \(cause ?? error)"
            isIntended = refusal != nil && refusal?.reason == intended
        }
        steps += 1
        surprises += isIntended ? 0 : 1
        let padding = String(repeating: " ", count: max(28 - title.count, 1))
        let findings = log.events.dropFirst(earlierEvents).flatMap(\.findings).joined(separator: ", ")
        let found = findings.isEmpty ? "" : " (\(findings))"
        console.print("  \(title)\(padding)\(outcome)\(found)\(isIntended ? "" : "  <- NOT AS INTENDED")")
    }

    func finish() -> ExitCode {
        console.print(lines: ["", "\(steps - surprises) of \(steps) outcomes are as intended."])
        return surprises == 0 ? .success : .checkFailed
    }
}

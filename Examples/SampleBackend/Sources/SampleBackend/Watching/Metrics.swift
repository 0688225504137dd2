import Foundation
import NecessaryProtocol

/// Counters in Prometheus's text format. Every label comes from a small fixed set, and needs no escaping.
final class Metrics: @unchecked Sendable {
    private enum Series: Hashable {
        case check(CheckName, outcome: String, reason: String)
        case decision(String)
        case finding(String)
        case response(status: Int)

        var name: String {
            switch self {
            case .check: "necessary_checks_total"
            case .decision: "necessary_decisions_total"
            case .finding: "necessary_findings_total"
            case .response: "http_responses_total"
            }
        }

        var labels: String {
            switch self {
            case .check(let check, let outcome, let reason):
                #"check="\#(check.rawValue)",outcome="\#(outcome)",reason="\#(reason)""#
            case .decision(let decision): #"decision="\#(decision)""#
            case .finding(let code): #"code="\#(code)""#
            case .response(let status): #"status="\#(status)""#
            }
        }
    }

    private static let help: KeyValuePairs<String, String> = [
        "necessary_checks_total": "Checks, by how they ended and why.",
        "necessary_decisions_total": "Decisions on reports.",
        "necessary_findings_total": "Findings in reports.",
        "http_responses_total": "Answers, by status.",
    ]

    private let lock: NSLock = NSLock()
    private var counts: [Series: Int] = [:]

    func count(_ event: CheckEvent) {
        let check: Series =
            switch event.outcome {
            case .accepted: .check(event.check, outcome: "accepted", reason: "")
            case .refused(let refusal): .check(event.check, outcome: "refused", reason: refusal.reason.id)
            case .couldNotCheck(let failure): .check(event.check, outcome: "could_not_check", reason: failure.cause.id)
            }
        lock.withLock {
            counts[check, default: 0] += 1
            if let decision = event.decision { counts[.decision(decision), default: 0] += 1 }
            for code in event.findings { counts[.finding(code), default: 0] += 1 }
        }
    }

    func count(status: Int) {
        lock.withLock { counts[.response(status: status), default: 0] += 1 }
    }

    var answer: DeviceAnswer {
        let counts = lock.withLock { self.counts }
        let lines = Self.help.flatMap { name, help in
            ["# HELP \(name) \(help)", "# TYPE \(name) counter"]
                + counts.filter { $0.key.name == name }.map { "\(name){\($0.key.labels)} \($0.value)" }.sorted()
        }
        return DeviceAnswer(
            status: 200, headers: [("Content-Type", "text/plain; version=0.0.4; charset=utf-8")],
            body: Array((lines.joined(separator: "\n") + "\n").utf8))
    }
}

import Foundation
import NecessaryRisk

extension Replay {
    var json: JSONObject {
        let fraud = tally.fraud
        let honest = tally.honest
        let byRule = rules.enumerated().map { index, rule -> JSONObject.Member in
            let json: JSONValue = [
                "limit": .real(rule.limit), "answer": .string(rule.response.rawValue),
                "fraud": .integer(Int64(fraud.stoppedByRule[index])),
                "honest": .integer(Int64(honest.stoppedByRule[index])),
            ]
            return (rule.name, json)
        }
        return [
            "calibrated_on": .integer(Int64(calibratedOn)), "fraud_actions": .integer(Int64(fraud.actions)),
            "honest_actions": .integer(Int64(honest.actions)), "fraud_stopped": .real(fraud.share(fraud.stopped)),
            "honest_challenged": .real(honest.share(honest.stopped)), "honest_held": .real(honest.share(honest.held)),
            "rules": .object(JSONObject(byRule)),
        ]
    }

    /// The results as the lines of a table. It leaves out the rules that stopped nothing and have their first limits.
    var table: [String] {
        let fraud = tally.fraud
        let honest = tally.honest
        func shares(_ ofFraud: Int, _ ofHonest: Int) -> String {
            String(
                format: "%8d %6.1f%% %8d %7.3f%%", ofFraud, fraud.share(ofFraud) * 100, ofHonest,
                honest.share(ofHonest) * 100)
        }
        func settings(_ answer: String, _ limit: String) -> String {
            answer.padding(toLength: 14, withPad: " ", startingAt: 0)
                + String(repeating: " ", count: max(10 - limit.count, 0)) + limit
        }
        let shown = rules.indices.filter {
            fraud.stoppedByRule[$0] + honest.stoppedByRule[$0] > 0 || proposed[rules[$0].name] != nil
        }
        let rows = shown.map { index in
            let rule = rules[index]
            let limit = String(format: rule.limit == rule.limit.rounded() ? "%.0f" : "%.2f", rule.limit)
            return (
                rule.name,
                settings(rule.response.rawValue, limit)
                    + shares(fraud.stoppedByRule[index], honest.stoppedByRule[index])
            )
        }
        let limits = proposed.isEmpty ? "with no calibration" : "with limits from the \(calibratedOn) before them"
        let totals = [
            ("any rule", settings("", "") + shares(fraud.stopped, honest.stopped)),
            ("of which held", settings("", "") + shares(fraud.held, honest.held)),
        ]
        return ["\(honest.actions) honest actions and \(fraud.actions) of fraud, \(limits).", ""]
            + columns([("rule", settings("answer", "limit") + "   fraud stopped    honest stopped")] + rows + totals)
    }
}

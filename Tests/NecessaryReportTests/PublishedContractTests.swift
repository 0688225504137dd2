import Foundation
import NecessaryCore
import TestSupport
import Testing

@testable import NecessaryReport

struct PublishedContractTests {
    /// An answer notes the places that it fills in 64 bits.
    @Test(arguments: PhonePlatform.allCases) func eachFieldOfARuleHasAPlaceOfItsOwn(platform: PhonePlatform) {
        for (probe, rule) in ReportContract.probes(on: platform).rows {
            #expect(Set(rule.fields.map(\.name)).count == rule.fields.count, "\(probe)")
            #expect(rule.fields.count <= 64, "\(probe)")
            #expect(rule.fields[ProbeRule.placeOfStatus].name == "status")
            #expect(rule.fields[ProbeRule.placeOfUnread].name == "unread")
        }
    }

    /// Set `NECESSARY_WRITE_CONTRACT` to write the file anew.
    @Test func theSpecificationHasTheContractThatIsCompiledIn() throws {
        let common = Set(ProbeRule(.personal).fields.map(\.name))
        func probes(on platform: PhonePlatform) -> JSONValue {
            let rules = ReportContract.probes(on: platform).rows.map { name, rule -> (String, JSONValue) in
                let fields = rule.fields.filter { !common.contains($0.name) }.map { ($0.name, $0.shape.json) }
                var json: JSONValue = [
                    "role": rule.role.json, "needed": names(rule.fields[rule.needed].map(\.name)),
                    "fields": sorted(fields),
                ]
                json["needed_once_checked"] =
                    rule.neededOnceChecked.isEmpty ? nil : names(rule.fields[rule.neededOnceChecked].map(\.name))
                return (name.rawValue, json)
            }
            return [
                "lowest_collector": .integer(Int64(ReportContract.lowestCollector(on: platform))),
                "probes": sorted(rules),
            ]
        }
        let contract: JSONValue = [
            "personal_probes": names(ProbeName.personal.map(\.rawValue)),
            "envelope": sorted(ReportContract.envelope.map { ($0.key, $0.value.json) }),
            "every_probe": sorted(ProbeRule(.personal).fields.map { ($0.name, $0.shape.json) }),
            "android": probes(on: .android), "ios": probes(on: .ios),
        ]

        let file = projectFile("docs/spec/contract.json")
        if ProcessInfo.processInfo.environment["NECESSARY_WRITE_CONTRACT"] != nil {
            try Data(contract.indented()).write(to: file)
        }
        #expect(try JSONValue(parsing: Array(Data(contentsOf: file))) == contract)
    }
}

private func names(_ names: [String]) -> JSONValue { .array(names.map(JSONValue.string)) }

private func sorted(_ members: [(String, JSONValue)]) -> JSONValue {
    .object(JSONObject(members.sorted { $0.0 < $1.0 }))
}

extension ProbeRole {
    fileprivate var json: JSONValue {
        switch self {
        case .essential: "essential"
        case .alwaysAsked: "always_asked"
        case .variable: "variable"
        case .volunteered(.essential): "unasked_essential"
        case .volunteered(.wholeIfSent): "unasked_whole_if_sent"
        case .volunteered(.extra): "unasked"
        case .personal: "personal"
        }
    }
}

extension Shape {
    fileprivate var json: JSONValue {
        switch self {
        case .anything: return ["type": "any"]
        case .flag: return ["type": "boolean"]
        case .anyObject: return ["type": "object"]
        case .text: return ["type": "text"]
        case .oneOf(let choices): return ["type": "text", "choices": names(choices)]
        case .integer(let range):
            return ["type": "integer", "least": .integer(range.lowerBound), "most": .integer(range.upperBound)]
        case .number(let range):
            return ["type": "number", "least": .real(range.lowerBound), "most": .real(range.upperBound)]
        case .boundedText(let length, let format):
            let formats: [TextFormat: JSONValue] = [
                .lowerCaseHex: "hex", .base64URL: "base64url", .uuid: "id", .packageName: "package",
            ]
            var json: JSONValue = [
                "type": "text", "least": .integer(Int64(length.lowerBound)), "most": .integer(Int64(length.upperBound)),
            ]
            json["format"] = format.flatMap { formats[$0] }
            return json
        case .list(let item, let most, let order):
            var json: JSONValue = ["type": "list", "of": item.json]
            json["most"] = most == .max ? nil : .integer(Int64(most))
            if case .distinct = order { json["distinct"] = true }
            if case .ascending(let member) = order { json["ascending_by"] = .string(member) }
            return json
        case .map(let nameLength, let values, let most):
            let names = Shape.boundedText(nameLength)
            return ["type": "map", "most": .integer(Int64(most)), "names": names.json, "values": values.json]
        case .record(let required, let optional):
            return [
                "type": "record", "required": sorted(required.map { ($0.key, $0.value.json) }),
                "optional": sorted(optional.map { ($0.key, $0.value.json) }),
            ]
        }
    }
}

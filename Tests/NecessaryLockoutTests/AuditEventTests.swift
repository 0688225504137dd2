import NecessaryRisk
import NecessaryTesting
import Testing

struct AuditEventTests {
    static let rules = [
        ("event_type", "AUDIT-2"), ("reason_code", "AUDIT-3"), ("app_version", "AUDIT-4"), ("build_number", "AUDIT-5"),
        ("device_id_pseudo", "AUDIT-6"), ("timestamp", "AUDIT-7"), ("environment", "AUDIT-8"),
    ]

    static let bad: [String: [String]] = [
        "event_type": ["anti_tampering_lockout", "ANTI_TAMPERING_LOC\u{212A}OUT"],
        "reason_code": ["ROOT_DETECTED", "frida_detected", "JAILBREA\u{212A}_DETECTED"],
        "app_version": [
            "3.2", "3.2.0.1", "v3.2.0", "03.2.0", "3..0", "3.2.0\n", "3.2.0-", "3.2.0+", "3.2.0-01", "3.2.0-a..b",
            "3.2.0+a+b", "3.2.0-a_b", "٣.2.0", "3.2.0-" + String(repeating: "a", count: 59),
        ],
        "build_number": ["-1", "+1", "1.2", "１", "1\n", String(repeating: "9", count: 19)],
        "device_id_pseudo": [String(repeating: "A", count: 64), String(repeating: "a", count: 63)],
        "timestamp": [
            "2026-12-31T23:59:58", "2026-12-31T23:59:58+00:00", "2026-12-31 23:59:58Z", "2026-12-31T23:59:58z",
            "2026-02-29T00:00:00Z", "2026-12-00T00:00:00Z", "2026-12-31T24:00:00Z", "2026-12-31T23:59:60Z",
            "1969-12-31T23:59:59Z", "2026-12-31T23:59:58.Z", "2026-12-31T23:59:58.1234567890Z",
            "2026-12-31T23:59:58,1Z",
            "2026-12-31T23:59:58ZZ", "2026-12-31T23:59:5Z",
        ],
        "environment": ["production", "STAGING"],
    ]

    static let good: [String: [String]] = [
        "reason_code": ["JAILBREAK_DETECTED", "FRIDA_DETECTED", "CODESIGN_INVALID", "DETECTOR_ERROR"],
        "app_version": [
            "0.0.0", "3.2.0-rc.1+007", "3.2.0-0a.--", "3.2.0+a-b", "3.2.0-" + String(repeating: "a", count: 58),
        ],
        "build_number": ["0", "007", String(repeating: "9", count: 18)],
        "timestamp": ["1970-01-01T00:00:00Z", "2028-02-29T00:00:00.000Z", "9999-12-31T23:59:59.123456789Z"],
        "environment": ["DEBUG", "SIMULATOR", "QA", "RELEASE", "TESTFLIGHT", "PRODUCTION"],
    ]

    @Test(arguments: rules) func eachMemberHasItsRule(name: String, rule: String) async throws {
        let world = try await AuditWorld()
        let texts = try #require(Self.bad[name]).map { JSONValue?.some(.string($0)) }
        for value in texts + [.none, .some(.null), .some(1), .some("")] {
            #expect(await world.outcome(of: world.unsigned([name: value])) == rule, "\(String(describing: value))")
        }
        #expect(try await world.audit.latestEvents().isEmpty)
        for text in Self.good[name] ?? [] {
            #expect(await world.outcome(of: world.unsigned([name: .string(text)])) == nil, "\(text)")
        }
    }

    @Test func theFirstBrokenRuleDecides() async throws {
        let world = try await AuditWorld()
        var changes: [String: JSONValue?] = [:]
        for (name, rule) in Self.rules.reversed() + [("secondary_reasons", "AUDIT-1")] {
            changes[name] = "?"
            #expect(await world.outcome(of: world.unsigned(changes)) == rule)
        }
    }

    @Test func theBodyIsAnObjectOfAtMost2048Bytes() async throws {
        let world = try await AuditWorld()
        var request = world.unsigned()
        request.body += repeatElement(0x20, count: 2048 - request.body.count)
        #expect(await world.outcome(of: request) == nil)
        request.body.append(0x20)
        #expect(await world.outcome(of: request) == "MESSAGE-1")
        for (body, rule) in [("[]", "MESSAGE-2"), (#"{"a":1,"a":1}"#, "MESSAGE-2"), ("", "AUDIT-2")] {
            request.body = Array(body.utf8)
            #expect(await world.outcome(of: request) == rule)
        }
        let streamed = DeviceRequest(
            method: "POST", target: request.target, headers: [], streamedBodySHA256: .zero, clientAddress: nil)
        #expect(await world.outcome(of: streamed) == "misuse")
    }

    @Test func otherRequestsAreLeftToTheHost() async throws {
        let world = try await AuditWorld()
        var request = world.unsigned()
        for (method, target) in [("GET", request.target), ("POST", "/audit/events"), ("POST", "/api/audit/events/")] {
            request.method = method
            request.target = target
            #expect(await world.audit.answer(request) == nil)
        }
    }

    @Test func nothingThatWasSentReachesALogOrAnAnswer() async throws {
        let world = try await AuditWorld()
        var shown = ""
        for changes: [String: JSONValue?] in [[:], ["hunter2": "hunter2"], ["app_version": "hunter2"]] {
            shown += String(
                decoding: try #require(await world.audit.answer(world.unsigned(changes))).body, as: UTF8.self)
        }
        #expect(shown.hasPrefix(#"{"accepted":true}"#) && shown.contains(#""field":"app_version""#))
        dump(try LockoutEvent(json: #require(world.event().object)), to: &shown)
        dump(try await world.audit.latestEvents(), to: &shown)
        shown += world.server.log.events.description
        let hint = try #require(world.phone.reinstallHint)
        #expect(!shown.contains("hunter2") && !shown.contains(hint.hex))
    }
}

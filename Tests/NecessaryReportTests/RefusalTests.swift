import NecessaryCore
import NecessaryReport
import Testing

struct RefusalTests {
    @Test func aRefusedReportCannotBeRead() {
        let judged = Draft.android.with("version", 2).judged
        #expect(judged.judgement == .refused)
        #expect(judged.report == nil)
        #expect(judged.findings.map(\.description) == ["version: is 2, and only format 1 is understood"])
    }

    @Test(arguments: [
        "version", "installation_id", "challenge_id", "challenge_nonce", "platform", "collected_at",
        "collector_version", "probe_results",
    ])
    func needsEachMemberOfTheEnvelope(member: String) {
        #expect(Draft.ios.with(member, nil).findings == ["member_missing \(member)"])
        #expect(Draft.ios.with(member, .null).findings == ["wrong_type \(member)"])
    }

    static let envelopeCases: [(String, JSONValue, String?)] = [
        ("version", 0, "unsupported_version"), ("version", 1.0, "wrong_type"), ("version", true, "wrong_type"),
        ("platform", "Android", "unknown_value"),
        ("installation_id", "5D1C7A90-3B2E-4F68-9A41-C07E8D2B6F13", nil),
        ("installation_id", text(36), "wrong_format"), ("challenge_id", text(35), "wrong_length"),
        ("challenge_nonce", text(42), "wrong_length"), ("challenge_nonce", text(43, of: "-"), nil),
        ("challenge_nonce", text(44), "wrong_length"), ("challenge_nonce", text(43, of: "+"), "wrong_format"),
        ("collected_at", -1, "out_of_range"), ("collected_at", 0, nil), ("collected_at", .integer(.max), nil),
        ("collector_version", 1000, nil), ("collector_version", 1001, "out_of_range"),
        ("enabled_measurements", "location", "wrong_type"),
        ("enabled_measurements", .array(Array(repeating: "location", count: 7) + ["heart_rate"]), nil),
        ("enabled_measurements", .array(Array(repeating: "location", count: 8)), "too_many_items"),
        ("novelty", [1], nil),
    ]

    @Test(arguments: envelopeCases)
    func checksTheEnvelope(member: String, value: JSONValue, code: String?) {
        #expect(Draft.android.with(member, value).findings == (code.map { ["\($0) \(member)"] } ?? []))
    }

    @Test func enabledMeasurementsAreNames() {
        let draft = Draft.ios.with("enabled_measurements", ["heart_rate", 3])
        #expect(draft.findings == ["wrong_type enabled_measurements[1]"])
    }

    @Test(arguments: [(PhonePlatform.android, 8 as Int64), (.ios, 5)])
    func refusesOldCollectors(platform: PhonePlatform, lowest: Int64) {
        #expect(Draft(platform).with("collector_version", .integer(lowest)).findings == [])
        let older = Draft(platform).with("collector_version", .integer(lowest - 1))
        #expect(older.findings == ["collector_too_old collector_version"])
    }

    @Test func refusesAReportWithoutARequiredProbe() {
        let draft = Draft.android.answering(.tracer, nil)
        #expect(draft.findings == ["probe_missing tracer"])
        #expect(draft.asking([.tracer, .tracer]).findings == ["probe_missing tracer"])
        #expect(draft.asking([.mounts], optional: [.tracer]).findings == [])
    }

    @Test func checksTheFormOfProbesThatNobodyRequired() {
        let draft = Draft.ios.asking([])
        #expect(draft.answering(.debugger, []).findings == ["wrong_type debugger"])
        #expect(draft.answering(.debugger, [:]).findings == ["member_missing debugger.status"])
        #expect(draft.with(.debugger, ["status": "fine"]).findings == ["unknown_value debugger.status"])
        #expect(draft.with(.debugger, ["status": "error", "traced": 0]).findings == ["wrong_type debugger.traced"])
    }

    @Test func ignoresWhatItDoesNotKnow() {
        let draft = Draft.ios.answering(ProbeName(rawValue: "barometer"), 7).answering(.tracer, "Android only")
        #expect(draft.with(.debugger, ["novelty": .null]).findings == [])
    }

    static func entries(_ count: Int, _ entry: (Int) -> JSONValue) -> JSONValue {
        .array((100..<100 + count).map(entry))
    }

    static func split(_ name: String) -> JSONValue { ["name": .string(name), "sha256": text(64)] }

    static let fieldCases: [(ProbeName, String, JSONValue, String?)] = [
        (.tracer, "tracer_pid", -1, "out_of_range"), (.tracer, "tracer_pid", .integer(1 << 53), nil),
        (.tracer, "tracer_pid", .integer(1 << 53 + 1), "out_of_range"), (.tracer, "tracer_pid", 0.0, "wrong_type"),
        (.tracer, "tracer_pid", false, "wrong_type"), (.tracer, "seccomp", [1.5], nil),
        (.tracer, "error", 5, "wrong_type"), (.mounts, "protected_rw_mounts", "", "wrong_type"),
        (.systemProperties, "properties", [], "wrong_type"), (.selinux, "mode", "strict", "unknown_value"),
        (.location, "latitude", 90, nil), (.location, "latitude", 90.000001, "out_of_range"),
        (.location, "latitude", -90.0, nil), (.location, "latitude", -91, "out_of_range"),
        (.location, "longitude", -180, nil), (.location, "longitude", 180.5, "out_of_range"),
        (.location, "accuracy_m", 1e7, nil), (.location, "accuracy_m", -1e-7, "out_of_range"),
        (.location, "latitude", .real(.nan), "out_of_range"), (.location, "latitude", "0", "wrong_type"),
        (.appIdentity, "apk_sha256", text(63), "wrong_length"), (.appIdentity, "apk_sha256", text(65), "wrong_length"),
        (.appIdentity, "apk_sha256", text(64, of: "A"), "wrong_format"),
        (.appIdentity, "apk_sha256", text(64, of: "g"), "wrong_format"),
        (.appIdentity, "current_signers", entries(8) { _ in text(64) }, nil),
        (.appIdentity, "current_signers", entries(9) { _ in text(64) }, "too_many_items"),
        (.appIdentity, "split_apks", entries(64) { split("s\($0)") }, nil),
        (.appIdentity, "split_apks", entries(65) { split("s\($0)") }, "too_many_items"),
        (.appIdentity, "split_apks", [split("b"), split("a")], "out_of_order"),
        (.appIdentity, "split_apks", [split("a"), split("a")], "out_of_order"),
        (.appIdentity, "split_apks", [split("Z"), split("e\u{301}"), split("f"), split("\u{E9}")], nil),
        (.appHost, "other_app_code", ["a.b", "a.b"], "repeated_item"),
        (.appHost, "other_app_code", entries(32) { "a.p\($0)" }, nil),
        (.appHost, "other_app_code", entries(33) { "a.p\($0)" }, "too_many_items"),
        (.codeIntegrity, "app_outside_files", ["\u{E9}", "e\u{301}"], nil),
        (.location, "unread", ["gps"], "wrong_type"), (.location, "unread", ["gps": 1], "wrong_type"),
        (.location, "unread", reasons(64), nil), (.location, "unread", reasons(65), "too_many_items"),
        (.location, "unread", ["": "x"], "wrong_length"), (.location, "unread", ["x": ""], "wrong_length"),
        (.location, "unread", [String(repeating: "n", count: 128): text(160, of: "😀")], nil),
        (.location, "unread", [String(repeating: "n", count: 129): "x"], "wrong_length"),
        (.location, "unread", ["x": text(161)], "wrong_length"),
        (.location, "unread", ["x": text(81, of: "e\u{301}")], "wrong_length"),
        (.otherAccess, "sms_app", ["package": "a", "label": "A"], "unexpected_member"),
    ]

    @Test(arguments: fieldCases)
    func checksAField(probe: ProbeName, field: String, value: JSONValue, code: String?) {
        #expect(Draft.android.with(probe, [field: value]).findings == (code.map { ["\($0) \(probe).\(field)"] } ?? []))
    }

    @Test(arguments: [
        ("a", true), ("Org.x_1.2b", true), ("1a", false), ("_a", false), ("a.", false), ("a..b", false),
        (".a", false), ("a-b", false), ("a\n", false), ("\u{212A}", false),
    ])
    func checksPackageNames(name: String, isValid: Bool) {
        let findings = Draft.android.with(.otherAccess, ["call_app": ["package": .string(name)]]).findings
        #expect(findings == (isValid ? [] : ["wrong_format other_access.call_app.package"]))
    }

    @Test func namesThePathToAFault() {
        let draft = Draft.android.with(.appIdentity, ["split_apks": [Self.split("a"), ["name": "b"]]])
            .with(.notificationAccess, ["listeners": [["package": "a", "system": "yes"]]])
        #expect(
            draft.findings == [
                "member_missing app_identity.split_apks[1].sha256",
                "wrong_type notification_access.listeners[0].system",
            ])
    }
}

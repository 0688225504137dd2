import NecessaryTesting
import Testing

/// One finding: a reading that raises it, beside an honest one that does not.
struct FindingCase: CustomTestStringConvertible {
    let testDescription: String
    let code: ScanFinding.Code
    let next: ScanDecision
    let suspect: Draft
    let honest: Draft?
    /// The reference runs. With none, the records name only the signers.
    let runs: [Draft]
    let earlier: Draft?

    init(
        _ name: String, _ code: ScanFinding.Code, _ next: ScanDecision, _ suspect: Draft, honest: Draft? = nil,
        runs: [Draft] = [.android, .ios], after earlier: Draft? = nil
    ) {
        testDescription = name
        self.code = code
        self.next = next
        self.suspect = suspect
        self.honest = honest
        self.runs = runs
        self.earlier = earlier
    }
}

extension FindingCase {
    static let all = files + process + system + history + personal

    static let android = Draft.android
    static let ios = Draft.ios
    static let store = Draft.storeBuild
    static let play = "com.android.vending"

    static func splits(_ name: JSONValue, _ byte: String) -> Draft {
        android.with(.appIdentity, ["split_apks": [["name": name, "sha256": digest(byte)]]])
    }

    static func apk(_ byte: String, version: JSONValue) -> Draft {
        android.with(.appIdentity, ["apk_sha256": digest(byte), "version_code": version])
    }

    static func property(_ name: String, _ value: JSONValue) -> Draft {
        android.with(.systemProperties, ["properties": .object(JSONObject([("ro.debuggable", "0"), (name, value)]))])
    }

    static func driven(from installer: String?, isTool: Bool) -> Draft {
        let component: JSONValue = ["org.helper/org.helper.Service"]
        return android.with(
            .accessibility,
            [
                "services": [app("org.helper", from: installer)], "gesture_services": component,
                "tool_services": isTool ? component : [], "touches_injected": 4,
            ])
    }

    static let otherExecutable = store.with(.appIdentity, ["executable_sha256": digest("77")])
    static let transferTool = "com.sec.android.easyMover"
}

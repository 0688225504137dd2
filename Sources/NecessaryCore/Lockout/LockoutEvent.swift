extension RefusalReason {
    public static let auditMemberUnknown: Self = Self("AUDIT-1", .badRequest, "the event has an unknown member")
    public static let auditTypeUnknown: Self = Self("AUDIT-2", .badRequest, "event_type is not that of a lockout")
    public static let auditReasonUnknown: Self = Self("AUDIT-3", .badRequest, "reason_code is not a known reason")
    public static let auditVersionMalformed: Self = Self("AUDIT-4", .badRequest, "app_version is no semantic version")
    public static let auditBuildMalformed: Self = Self("AUDIT-5", .badRequest, "build_number is not 1 to 18 digits")
    public static let auditDeviceMalformed: Self = Self("AUDIT-6", .badRequest, "device_id_pseudo is no digest")
    public static let auditTimeMalformed: Self = Self("AUDIT-7", .badRequest, "timestamp is no time in UTC")
    public static let auditEnvironmentUnknown: Self = Self(
        "AUDIT-8", .badRequest, "environment is not a known environment")
}

/// What a phone tells its backend when it locks itself. The phone and the server make one through the same checks,
/// and none of its members has room for free text.
public struct LockoutEvent: Equatable, Sendable {
    /// Where to `POST` it, without the path prefix.
    public static let path: String = "/audit/events"
    private static let type: String = "ANTI_TAMPERING_LOCKOUT"
    private static let memberNames: [String] = [
        "event_type", "reason_code", "app_version", "build_number", "device_id_pseudo", "timestamp", "environment",
    ]

    public let reason: TamperReason
    public let appVersion: String
    public let buildNumber: String
    /// By the phone's clock.
    public let time: Timestamp
    public let environment: BuildEnvironment
    private let device: Redacted<Bytes32>

    package init(
        _ reason: TamperReason, appVersion: String, buildNumber: String, deviceDigest: Bytes32?, time: Timestamp,
        environment: BuildEnvironment
    ) throws(Refusal) {
        try self.init(json: Self.json(reason, appVersion, buildNumber, deviceDigest, time, environment))
    }

    /// A refusal quotes nothing that was sent, not even an unknown member's name.
    package init(json: JSONObject) throws(Refusal) {
        func read<Value>(
            _ name: String, else reason: RefusalReason, _ convert: (String) -> Value?
        ) throws(Refusal) -> Value {
            let members = MemberReader(json) { Refusal(reason, detailsForPhone: ["field": .string($0.path)]) }
            return try members.read(name, "text") { $0.string.flatMap(convert) }
        }

        guard json.members.allSatisfy({ Self.memberNames.contains(where: $0.name.hasSameBytes) }) else {
            throw Refusal(.auditMemberUnknown)
        }
        _ = try read("event_type", else: .auditTypeUnknown) { $0.hasSameBytes(as: Self.type) ? $0 : nil }
        reason = try read("reason_code", else: .auditReasonUnknown, TamperReason.init(rawValue:))
        appVersion = try read("app_version", else: .auditVersionMalformed) { EventText.isVersion($0) ? $0 : nil }
        buildNumber = try read("build_number", else: .auditBuildMalformed) { EventText.isBuildNumber($0) ? $0 : nil }
        device = Redacted(try read("device_id_pseudo", else: .auditDeviceMalformed, Bytes32.init(hex:)))
        time = try read("timestamp", else: .auditTimeMalformed, Timestamp.init(rfc3339:))
        environment = try read("environment", else: .auditEnvironmentUnknown) { text in
            BuildEnvironment.allCases.first { $0.rawValue.hasSameBytes(as: text) }
        }
    }

    /// The JSON to send.
    public var body: [UInt8] {
        JSONValue.object(Self.json(reason, appVersion, buildNumber, deviceDigest, time, environment)).serialized()
    }

    package var deviceDigest: Bytes32 { device.value }

    private static func json(
        _ reason: TamperReason, _ version: String, _ build: String, _ device: Bytes32?, _ time: Timestamp,
        _ environment: BuildEnvironment
    ) -> JSONObject {
        let values = [type, reason.rawValue, version, build, device?.hex ?? "", time.description, environment.rawValue]
        return JSONObject(zip(memberNames, values.map(JSONValue.string)))
    }
}

extension RefusalReason {
    /// `AUDIT-1`: a lockout event has a member other than its seven.
    public static let auditMemberUnknown: Self = Self("AUDIT-1", .badRequest, "the event has an unknown member")
    /// `AUDIT-2`: a lockout event's `event_type` is missing, or is not `ANTI_TAMPERING_LOCKOUT`.
    public static let auditTypeUnknown: Self = Self("AUDIT-2", .badRequest, "event_type is not that of a lockout")
    /// `AUDIT-3`: a lockout event's `reason_code` is missing, or is no ``TamperReason``.
    public static let auditReasonUnknown: Self = Self("AUDIT-3", .badRequest, "reason_code is not a known reason")
    /// `AUDIT-4`: a lockout event's `app_version` is missing, or is no semantic version of at most 64 bytes.
    public static let auditVersionMalformed: Self = Self("AUDIT-4", .badRequest, "app_version is no semantic version")
    /// `AUDIT-5`: a lockout event's `build_number` is missing, or is not text of 1 to 18 digits.
    public static let auditBuildMalformed: Self = Self("AUDIT-5", .badRequest, "build_number is not 1 to 18 digits")
    /// `AUDIT-6`: a lockout event's `device_id_pseudo` is missing, or is not 64 lower-case hexadecimal digits.
    public static let auditDeviceMalformed: Self = Self("AUDIT-6", .badRequest, "device_id_pseudo is no digest")
    /// `AUDIT-7`: a lockout event's `timestamp` is missing, or is no RFC 3339 time that ends in `Z`.
    public static let auditTimeMalformed: Self = Self("AUDIT-7", .badRequest, "timestamp is no time in UTC")
    /// `AUDIT-8`: a lockout event's `environment` is missing, or is no ``BuildEnvironment``.
    public static let auditEnvironmentUnknown: Self = Self(
        "AUDIT-8", .badRequest, "environment is not a known environment")
}

/// What a phone tells its backend when it locks itself. The phone and the server make one through the same checks,
/// and none of its members has room for free text.
public struct LockoutEvent: Equatable, Sendable {
    /// The path to which the event is sent with `POST`, without the path prefix.
    public static let path: String = "/audit/events"
    private static let type: String = "ANTI_TAMPERING_LOCKOUT"
    private static let memberNames: [String] = [
        "event_type", "reason_code", "app_version", "build_number", "device_id_pseudo", "timestamp", "environment",
    ]

    /// Why the phone locked itself.
    public let reason: TamperReason
    /// The app's semantic version, such as `3.2.0`.
    public let appVersion: String
    /// The app's build number, of 1 to 18 digits.
    public let buildNumber: String
    /// When the phone locked itself, by its own clock.
    public let time: Timestamp
    /// What the app was built for.
    public let environment: BuildEnvironment
    private let device: Redacted<Bytes32>

    package init(
        _ reason: TamperReason, appVersion: String, buildNumber: String, deviceDigest: Bytes32?, time: Timestamp,
        environment: BuildEnvironment
    ) throws(Refusal) {
        try self.init(json: Self.json(reason, appVersion, buildNumber, deviceDigest, time, environment))
    }

    /// Reads an event. A refusal quotes nothing that was sent, not even an unknown member's name.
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

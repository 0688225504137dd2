/// One cause of a judgement other than `complete`.
///
/// It is safe to log: it quotes nothing from a personal probe, and other text from the phone is escaped and cut short.
public struct ContractFinding: Hashable, Sendable {
    /// The kind of cause.
    public let code: Code
    /// The probe at fault, or `nil` if the cause lies outside `probe_results`.
    public let probe: ProbeName?
    /// The field's path within the probe or the report, such as `split_apks[2].sha256`. It is `nil` if the cause is a
    /// whole probe.
    public let field: String?
    /// What is wrong there, for a person to read. Unlike ``code``, its wording may change.
    public let detail: String

    package init(_ code: Code, probe: ProbeName? = nil, field: String? = nil, _ detail: String) {
        self.code = code
        self.probe = probe
        self.field = field
        self.detail = detail
    }

    /// The judgement that this cause gives. The report's own is this or worse.
    public var judgement: Judgement { code.judgement }
}

extension ContractFinding: CustomStringConvertible {
    public var description: String {
        let place = [probe?.description, field].compactMap { $0 }.joined(separator: ".")
        return place.isEmpty ? detail : "\(place): \(detail)"
    }
}

extension ContractFinding {
    /// A kind of cause. Its name is stable, and fit for a metric's label.
    public struct Code: Hashable, Sendable, CustomStringConvertible {
        /// The code as the specification spells it, such as `probe_missing`.
        public let name: String
        /// The judgement that a cause of this kind gives.
        public let judgement: Judgement

        private init(_ name: String, _ judgement: Judgement) {
            self.name = name
            self.judgement = judgement
        }

        public var description: String { name }
    }
}

extension ContractFinding.Code {
    /// The payload is not unpadded base64url of a JSON object, so the report is refused.
    public static let payloadMalformed: Self = Self("payload_malformed", .refused)
    /// The decoded payload is longer than 65,536 bytes, so the report is refused.
    public static let payloadTooLarge: Self = Self("payload_too_large", .refused)
    /// The report's `version` is not 1, so it is refused.
    public static let unsupportedVersion: Self = Self("unsupported_version", .refused)
    /// The measuring code is older than version 8 on Android or 5 on iOS, so the report is refused.
    public static let collectorTooOld: Self = Self("collector_too_old", .refused)
    /// A probe that the plan requires is not in the report, so it is refused.
    public static let probeMissing: Self = Self("probe_missing", .refused)
    /// The report, a probe or a list's entry lacks a member that it must have, so the report is refused.
    public static let memberMissing: Self = Self("member_missing", .refused)
    /// The entry for an app, a split APK or an address has a member that it may not have, so the report is refused.
    public static let unexpectedMember: Self = Self("unexpected_member", .refused)
    /// A value is not of its field's type, so the report is refused.
    public static let wrongType: Self = Self("wrong_type", .refused)
    /// A number lies outside its field's range, so the report is refused.
    public static let outOfRange: Self = Self("out_of_range", .refused)
    /// A text is too short or too long for its field, so the report is refused.
    public static let wrongLength: Self = Self("wrong_length", .refused)
    /// A text lacks its field's format, such as lower-case hex, so the report is refused.
    public static let wrongFormat: Self = Self("wrong_format", .refused)
    /// A text is none of its field's choices, so the report is refused.
    public static let unknownValue: Self = Self("unknown_value", .refused)
    /// A list or a map has more entries than it may, so the report is refused.
    public static let tooManyItems: Self = Self("too_many_items", .refused)
    /// A list whose entries must differ has one twice, so the report is refused.
    public static let repeatedItem: Self = Self("repeated_item", .refused)
    /// The split APKs are not in strictly ascending order of name, so the report is refused.
    public static let outOfOrder: Self = Self("out_of_order", .refused)

    /// What a code comparison expected is not the sum of what it compared, skipped and could not read, so the report is
    /// invalid.
    public static let coverageSumWrong: Self = Self("coverage_sum_wrong", .invalid)
    /// A field of `code_integrity` disagrees with that probe's own counts, so the report is invalid.
    public static let coverageContradicted: Self = Self("coverage_contradicted", .invalid)
    /// Sizes of writable and executable mappings are given although their count is 0, so the report is invalid.
    public static let mappingsContradicted: Self = Self("mappings_contradicted", .invalid)
    /// Detecting a screen recording is called unsupported on iOS, or on Android 15 or later, so the report is invalid.
    public static let recordingContradicted: Self = Self("recording_contradicted", .invalid)
    /// The probes `location` and `mock_location` give different times for their one fix, so the report is invalid.
    public static let twoLocationFixes: Self = Self("two_location_fixes", .invalid)

    /// A required probe's status is not `ok`, so the report is incomplete.
    public static let probeNotOk: Self = Self("probe_not_ok", .incomplete)
    /// A required probe lacks a field that a whole answer needs, so the report is incomplete.
    public static let fieldMissing: Self = Self("field_missing", .incomplete)
    /// A required probe names a part that it could not read, so the report is incomplete.
    public static let partUnread: Self = Self("part_unread", .incomplete)
    /// A required probe cut a list of apps short, so the report is incomplete.
    public static let listTruncated: Self = Self("list_truncated", .incomplete)
    /// A required probe read no line of the memory map, or no thread, so the report is incomplete.
    public static let nothingRead: Self = Self("nothing_read", .incomplete)
    /// The required code comparison did not run, so the report is incomplete.
    public static let codeNotChecked: Self = Self("code_not_checked", .incomplete)
    /// The required code comparison compared no byte of some region, so the report is incomplete.
    public static let nothingCompared: Self = Self("nothing_compared", .incomplete)

    /// The required code comparison left out some bytes or images, so the report is partial.
    public static let codePartlyCompared: Self = Self("code_partly_compared", .partial)
    /// The required code comparison could not put a page's protection back, so the report is partial.
    public static let protectionNotRestored: Self = Self("protection_not_restored", .partial)
}

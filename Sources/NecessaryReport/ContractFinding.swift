/// One cause of a judgement other than `complete`.
///
/// It is safe to log: it quotes nothing from a personal probe, and other text from the phone is escaped and cut short.
public struct ContractFinding: Hashable, Sendable {
    public let code: Code
    /// `nil` if the cause lies outside `probe_results`.
    public let probe: ProbeName?
    /// The field's path within the probe or the report, such as `split_apks[2].sha256`.
    public let field: String?
    /// What is wrong there, for a person to read. Unlike ``code``, its wording may change.
    public let detail: String

    package init(_ code: Code, probe: ProbeName? = nil, field: String? = nil, _ detail: String) {
        self.code = code
        self.probe = probe
        self.field = field
        self.detail = detail
    }

    /// The report's judgement is this or worse.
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
        public let name: String
        public let judgement: Judgement

        private init(_ name: String, _ judgement: Judgement) {
            self.name = name
            self.judgement = judgement
        }

        public var description: String { name }
    }
}

extension ContractFinding.Code {
    public static let payloadMalformed: Self = Self("payload_malformed", .refused)
    public static let payloadTooLarge: Self = Self("payload_too_large", .refused)
    public static let unsupportedVersion: Self = Self("unsupported_version", .refused)
    public static let collectorTooOld: Self = Self("collector_too_old", .refused)
    public static let probeMissing: Self = Self("probe_missing", .refused)
    public static let memberMissing: Self = Self("member_missing", .refused)
    public static let unexpectedMember: Self = Self("unexpected_member", .refused)
    public static let wrongType: Self = Self("wrong_type", .refused)
    public static let outOfRange: Self = Self("out_of_range", .refused)
    public static let wrongLength: Self = Self("wrong_length", .refused)
    public static let wrongFormat: Self = Self("wrong_format", .refused)
    public static let unknownValue: Self = Self("unknown_value", .refused)
    public static let tooManyItems: Self = Self("too_many_items", .refused)
    public static let repeatedItem: Self = Self("repeated_item", .refused)
    public static let outOfOrder: Self = Self("out_of_order", .refused)

    public static let coverageSumWrong: Self = Self("coverage_sum_wrong", .invalid)
    public static let coverageContradicted: Self = Self("coverage_contradicted", .invalid)
    public static let mappingsContradicted: Self = Self("mappings_contradicted", .invalid)
    public static let recordingContradicted: Self = Self("recording_contradicted", .invalid)
    public static let twoLocationFixes: Self = Self("two_location_fixes", .invalid)

    public static let probeNotOk: Self = Self("probe_not_ok", .incomplete)
    public static let fieldMissing: Self = Self("field_missing", .incomplete)
    public static let partUnread: Self = Self("part_unread", .incomplete)
    public static let listTruncated: Self = Self("list_truncated", .incomplete)
    public static let nothingRead: Self = Self("nothing_read", .incomplete)
    public static let codeNotChecked: Self = Self("code_not_checked", .incomplete)
    public static let nothingCompared: Self = Self("nothing_compared", .incomplete)

    public static let codePartlyCompared: Self = Self("code_partly_compared", .partial)
    public static let protectionNotRestored: Self = Self("protection_not_restored", .partial)
}

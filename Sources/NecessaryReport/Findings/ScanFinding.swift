import NecessaryCore

/// Something that a scan measured and that an honest phone may not show.
///
/// Its description is safe to log: it leaves out evidence that comes from a personal probe.
public struct ScanFinding: Equatable, Sendable, CustomStringConvertible {
    /// The kind of finding.
    public let code: Code
    /// The version of the measuring code that made the report. A false alarm usually belongs to one such version.
    public let collectorVersion: Int
    private let text: Redacted<String>

    /// Creates a finding. Its evidence is escaped, and cut short at 300 characters.
    public init(_ code: Code, evidence: String, collectorVersion: Int) {
        self.code = code
        self.collectorVersion = collectorVersion
        text = Redacted(evidence.printable(limit: 300))
    }

    /// What was measured, with control characters escaped. It is personal data if the code's probe is personal.
    public var evidence: String { text.value }
    /// How rare the finding is on honest phones, which its code decides.
    public var weight: Weight { code.weight }

    public var description: String {
        code.probes.contains(where: \.isPersonal) ? code.description : "\(code): \(evidence)"
    }
}

extension ScanFinding {
    /// How rare a finding is on honest phones. Rarer is greater.
    public enum Weight: String, Sendable, CaseIterable, Comparable {
        /// Many honest phones show it. By default it stops nobody.
        case common
        /// Some honest phones show it. By default it asks for a second factor only beside a weak finding of another
        /// probe.
        case weak
        /// Few honest phones show it. By default it asks for a second factor.
        case moderate
        /// Hardly any honest phone shows it. By default it leads to a review.
        case strong

        public static func < (left: Weight, right: Weight) -> Bool {
            allCases.prefix { $0 != right }.contains(left)
        }
    }

    /// A kind of finding. Its name is stable, and fit for a metric's label.
    public struct Code: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        /// The code's name, such as `hook_library`.
        public let rawValue: String

        /// Creates a code from its name, which need not be one that this version knows.
        public init(rawValue: String) {
            self.rawValue = rawValue
        }

        /// Every code that this version can raise.
        public static let all: [Code] = FindingKind.all.map(\.code)

        /// How rare such a finding is on honest phones. It is `common` for a name that this version does not know.
        public var weight: Weight { kind?.weight ?? .common }
        /// The probes that the finding is read from, the main one first. There are none for an unknown name.
        public var probes: [ProbeName] { kind?.probes ?? [] }
        public var description: String { rawValue.printable(limit: 64) }

        var kind: FindingKind? { FindingKind.byCode[self] }
    }
}

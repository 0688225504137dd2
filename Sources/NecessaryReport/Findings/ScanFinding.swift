import NecessaryCore

/// Something that a scan measured and that an honest phone may not show.
///
/// Its description is safe to log: it leaves out evidence that comes from a personal probe.
public struct ScanFinding: Equatable, Sendable, CustomStringConvertible {
    public let code: Code
    /// A false alarm usually belongs to one version of the measuring code.
    public let collectorVersion: Int
    private let text: Redacted<String>

    public init(_ code: Code, evidence: String, collectorVersion: Int) {
        self.code = code
        self.collectorVersion = collectorVersion
        text = Redacted(evidence.printable(limit: 300))
    }

    /// What was measured, with control characters escaped. It is personal data if the code's probe is personal.
    public var evidence: String { text.value }
    public var weight: Weight { code.weight }

    public var description: String {
        code.probes.contains(where: \.isPersonal) ? code.description : "\(code): \(evidence)"
    }
}

extension ScanFinding {
    /// How rare a finding is on honest phones. Rarer is greater.
    public enum Weight: String, Sendable, CaseIterable, Comparable {
        /// It stops nobody.
        case common
        /// It means something only beside a weak finding of another probe.
        case weak
        case moderate
        case strong

        public static func < (left: Weight, right: Weight) -> Bool {
            allCases.prefix { $0 != right }.contains(left)
        }
    }

    /// A kind of finding. Its name is stable, and fit for a metric's label.
    public struct Code: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: String

        public init(rawValue: String) {
            self.rawValue = rawValue
        }

        /// Every code that this version can raise.
        public static let all: [Code] = FindingKind.all.map(\.code)

        /// `common` for a name that this version does not know.
        public var weight: Weight { kind?.weight ?? .common }
        /// The probes that it is read from, the main one first.
        public var probes: [ProbeName] { kind?.probes ?? [] }
        public var description: String { rawValue.printable(limit: 64) }

        var kind: FindingKind? { FindingKind.byCode[self] }
    }
}

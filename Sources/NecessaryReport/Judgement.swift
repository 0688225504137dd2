/// How good a report's evidence is; worse is greater. It says nothing of the phone: a rooted one can be `complete`.
public enum Judgement: String, Comparable, CaseIterable, Sendable {
    /// Everything required was measured.
    case complete
    /// Only some of the code in memory was compared with its files.
    case partial
    /// Something required was not measured. That calls for another scan, and is no sign of an attack.
    case incomplete
    /// The report contradicts itself.
    case invalid
    /// The report breaks the contract, and was not read.
    case refused

    public static func < (left: Judgement, right: Judgement) -> Bool {
        left.rank < right.rank
    }

    private var rank: Int {
        switch self {
        case .complete: 0
        case .partial: 1
        case .incomplete: 2
        case .invalid: 3
        case .refused: 4
        }
    }
}

import NecessaryCore

/// What the contract allows in one place of a report.
enum Shape: Sendable {
    case anything
    case flag
    case integer(ClosedRange<Int64>)
    case number(ClosedRange<Double>)
    case text
    /// Text whose length, in Unicode scalars, lies in a range.
    case boundedText(ClosedRange<Int>, TextFormat? = nil)
    case oneOf([String])
    indirect case list(of: Shape, atMost: Int, ListOrder = .any)
    case anyObject
    /// An object whose member names the phone chooses.
    indirect case map(nameLength: ClosedRange<Int>, values: Shape, atMost: Int)
    /// An object that may hold no other members.
    case record(required: KeyValuePairs<String, Shape>, optional: KeyValuePairs<String, Shape> = [:])

    enum ListOrder {
        case any
        /// No text is in the list twice.
        case distinct
        /// Records, in strictly rising order of this member's code points.
        case ascending(by: String)
    }
}

extension Shape {
    /// A count, from 0 to 2^53. The bound keeps a counter exact in JavaScript, and keeps a sum of a few of them far
    /// from overflow.
    static let counter: Shape = .integer(0...1 << 53)
    static let anyList: Shape = .list(of: .anything, atMost: .max)
    static let digest: Shape = .boundedText(64...64, .lowerCaseHex)
    /// Parts that were not measured, each with its cause.
    static let reasons: Shape = .map(nameLength: 1...128, values: .boundedText(1...160), atMost: 64)

    static func cases<Choice: CaseIterable & RawRepresentable<String>>(of _: Choice.Type) -> Shape {
        .oneOf(Choice.allCases.map(\.rawValue))
    }
}

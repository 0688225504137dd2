/// Repeatable chance, by SplitMix64. It is for simulations and tests, and no use for secrets.
///
/// It has its own arithmetic for choices, so that a seed means the same in every version of Swift.
package struct SeededDice: RandomNumberGenerator, Sendable {
    private var state: UInt64

    package init(seed: UInt64) {
        state = seed
    }

    package mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        var mixed = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
        mixed = (mixed ^ (mixed >> 27)) &* 0x94D0_49BB_1331_11EB
        return mixed ^ (mixed >> 31)
    }

    /// A number from 0 up to 1, and never 1 itself.
    package mutating func fraction() -> Double { Double(next() >> 11) / Double(1 << 53) }

    package mutating func chance(_ share: Double) -> Bool { fraction() < share }

    package mutating func pick<Number: FixedWidthInteger>(_ range: ClosedRange<Number>) -> Number {
        range.lowerBound + Number(fraction() * Double(range.upperBound - range.lowerBound + 1))
    }

    /// One of the items, of which there must be some.
    package mutating func pick<Item>(among items: [Item]) -> Item { items[pick(0...items.count - 1)] }
}

import Foundation

/// Repeatable chance, by SplitMix64. It is for simulation, and no use for secrets.
struct Dice {
    private var state: UInt64

    init(seed: UInt64) {
        state = seed
    }

    /// A number from 0 up to 1, and never 1 itself.
    mutating func fraction() -> Double {
        state &+= 0x9E37_79B9_7F4A_7C15
        var mixed = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
        mixed = (mixed ^ (mixed >> 27)) &* 0x94D0_49BB_1331_11EB
        return Double((mixed ^ (mixed >> 31)) >> 11) / Double(1 << 53)
    }

    mutating func chance(_ share: Double) -> Bool { fraction() < share }

    mutating func pick(_ range: ClosedRange<Int>) -> Int { range.lowerBound + Int(fraction() * Double(range.count)) }

    /// A log-normal number: two in three are within a factor of e to the power of `spread` of the median.
    mutating func around(_ median: Int, spread: Double) -> Int {
        let normal = (-2 * log(1 - fraction())).squareRoot() * cos(2 * .pi * fraction())
        return Int((Double(median) * exp(normal * spread)).rounded())
    }
}

import Foundation
import NecessaryTesting

extension SeededDice {
    /// A log-normal number: two in three are within a factor of e to the power of `spread` of the median.
    mutating func around(_ median: Int, spread: Double) -> Int {
        let normal = (-2 * log(1 - fraction())).squareRoot() * cos(2 * .pi * fraction())
        return Int((Double(median) * exp(normal * spread)).rounded())
    }
}

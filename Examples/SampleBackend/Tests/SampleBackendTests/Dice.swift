import Foundation

/// Dice that always roll the same, for the linked ``Mutator``. The library's own are not public.
package final class Dice {
    private var state: [UInt16] = [1, 2, 3]

    func roll(_ sides: Int) -> Int { nrand48(&state) % sides }
    func chance(_ percent: Int) -> Bool { roll(100) < percent }
    func pick<Value>(_ values: [Value]) -> Value? { values.isEmpty ? nil : values[roll(values.count)] }
}

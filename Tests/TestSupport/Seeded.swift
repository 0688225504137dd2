/// A linear congruential generator, so that a seed that fails can be run again.
package struct Seeded: RandomNumberGenerator {
    private var state: UInt64

    package init(state: UInt64) {
        self.state = state
    }

    package mutating func next() -> UInt64 {
        state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
        return state ^ state >> 32
    }

    package mutating func chance(_ share: Double) -> Bool { Double.random(in: 0..<1, using: &self) < share }
    package mutating func pick(_ range: ClosedRange<Int64>) -> Int64 { .random(in: range, using: &self) }
    package mutating func pick<Item>(among items: [Item]) -> Item { items[.random(in: items.indices, using: &self)] }
}

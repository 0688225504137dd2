import NecessaryTesting

/// Seeded dice that several tasks can share, and that can stand for the library's random source.
package final class Dice: RandomSource {
    private let dice: Locked<SeededDice>

    package init(seed: UInt64) { dice = Locked(SeededDice(seed: seed)) }

    package func roll(_ sides: Int) -> Int { Int(next() % UInt64(sides)) }
    package func chance(_ percent: Int) -> Bool { roll(100) < percent }
    package func pick<Value>(_ values: [Value]) -> Value? { values.isEmpty ? nil : values[roll(values.count)] }
    package func bytes32() -> Bytes32 { Bytes32((0..<4).flatMap { _ in next().bigEndianBytes }) ?? .zero }

    private func next() -> UInt64 { dice.withLock { $0.next() } }
}

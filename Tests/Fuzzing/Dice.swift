import NecessaryTesting

/// SplitMix64, with its own arithmetic for choices, so that a seed means the same in every version of Swift.
package final class Dice: RandomSource {
    private let state: Locked<UInt64>

    package init(seed: UInt64) { state = Locked(seed) }

    package func roll(_ sides: Int) -> Int { Int(next() % UInt64(sides)) }
    package func chance(_ percent: Int) -> Bool { roll(100) < percent }
    package func pick<Value>(_ values: [Value]) -> Value? { values.isEmpty ? nil : values[roll(values.count)] }
    package func bytes32() -> Bytes32 { Bytes32((0..<4).flatMap { _ in next().bigEndianBytes }) ?? .zero }

    private func next() -> UInt64 {
        var value = state.withLock { state in
            state &+= 0x9E37_79B9_7F4A_7C15
            return state
        }
        value = (value ^ value >> 30) &* 0xBF58_476D_1CE4_E5B9
        value = (value ^ value >> 27) &* 0x94D0_49BB_1331_11EB
        return value ^ value >> 31
    }
}

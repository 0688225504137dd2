/// Changes bytes in the ways that chance seldom finds: a JSON value at a boundary, or a piece that is repeated.
package struct Mutator {
    private static let values: [[UInt8]] = [
        "null", "true", "false", "0", "-1", "1", "2", "1.0", "1e308", "-1e308", "1e999", "2147483648", "4294967296",
        "9223372036854775807", "-9223372036854775808", "9223372036854775808", "[]", "{}", "[null]", #"[""]"#, "[{}]",
        #""""#, #""0""#, #""ok""#, #""ios""#, #""\u0000""#, #""\r\n""#, #""\ud800""#, #""\u202e""#, "\"\u{212A}\"",
    ].map { Array($0.utf8) }
    private static let bytes: [UInt8] = [0x00, 0x01, 0x02, 0x7F, 0x80, 0x81, 0xFF] + #"\"{}[],:=&%?#@/+-. "#.utf8

    private let dice: Dice

    package init(_ dice: Dice) {
        self.dice = dice
    }

    package func mutated(_ input: [UInt8]) -> [UInt8] {
        var input = input
        repeat { change(&input) } while dice.chance(30)
        return input
    }

    private func change(_ input: inout [UInt8]) {
        let start = dice.roll(input.count + 1)
        let piece = start..<min(start + 1 + dice.roll(dice.chance(70) ? 2 : 64), input.count)
        switch dice.roll(10) {
        case 0: input.removeSubrange(piece)
        case 1: input.insert(contentsOf: input[piece], at: dice.roll(input.count + 1))
        case 2: input.insert(contentsOf: repeatElement(input[piece], count: dice.roll(40)).joined(), at: start)
        case 3: input.insert(dice.pick(Self.bytes) ?? 0, at: start)
        case 4..<8 where input.contains(UInt8(ascii: ":")): replaceValue(in: &input)
        default: if start < input.count { input[start] ^= 1 << dice.roll(8) }
        }
    }

    /// From a colon to the next comma or brace, which is mostly one member's value.
    private func replaceValue(in input: inout [UInt8]) {
        guard let colon = dice.pick(input.indices.filter { input[$0] == UInt8(ascii: ":") }) else { return }
        let end = input[colon...].firstIndex(where: ",}\n".utf8.contains) ?? input.count
        input.replaceSubrange(colon + 1..<end, with: dice.pick(Self.values) ?? [])
    }
}

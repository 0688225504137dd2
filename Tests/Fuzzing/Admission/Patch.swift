import NecessaryCore

/// Changes to a binary value, which mean the same for every phone's.
///
/// Each change is four bytes: two for the place as a share of the length, one for what to do, and one to do it with.
struct Patch {
    /// It flips no bits, and is ready to be changed.
    static let nothing: Self = Self(bytes: [0x80, 0, 0, 0])

    /// Each flips one bit, and they are spread over the value.
    static let flips: [Self] = stride(from: 0x10, to: 0x100, by: 0x28).map { Self(bytes: [UInt8($0), 0, 0, 1]) }

    let bytes: [UInt8]

    func applied(to honest: [UInt8]) -> [UInt8] {
        var value = honest
        for start in stride(from: 0, to: bytes.count - 3, by: 4) where !value.isEmpty {
            let place = Int(UInt16(bigEndianBytes: bytes[start..<start + 2])) * value.count / 0x10000
            let operand = bytes[start + 3]
            switch bytes[start + 2] % 4 {
            case 0: value[place] ^= operand
            case 1: value[place] = operand
            case 2: value.insert(operand, at: place)
            default: value.removeSubrange(place..<min(place + Int(operand), value.count))
            }
        }
        return value
    }
}

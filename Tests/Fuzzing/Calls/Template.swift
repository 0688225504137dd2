import NecessaryCore

/// A message with references in place of its keys, IDs, nonces and times, so that it means the same to every phone.
///
/// The bytes `1 n` stand for the honest message's value number `n`. The bytes `2 n m` flip the bits `m` of the byte
/// that lies `n` before them, which reaches into such a value.
struct Template {
    static let base64URLSigns: String = "-_"

    let bytes: [UInt8]
    /// What a value may hold beside letters and digits.
    var signs: String = Self.base64URLSigns

    func filled(from honest: [UInt8]) -> [UInt8] {
        let values = Self.values(in: honest, signs: signs)
        var rest = bytes[...]
        var message = [UInt8]()
        while let byte = rest.popFirst() {
            if byte == 1, !values.isEmpty, let number = rest.popFirst() {
                message += honest[values[Int(number) % values.count]]
            } else if byte == 2, !message.isEmpty, let distance = rest.popFirst(), let bits = rest.popFirst() {
                message[message.count - 1 - Int(distance) % message.count] ^= bits
            } else {
                message.append(byte)
            }
        }
        return message
    }

    /// Long runs of letters, digits and `signs`, and numbers as long as a time.
    private static func values(in message: [UInt8], signs: String) -> [Range<Int>] {
        message.split { !$0.isLetterOrDigit && !signs.utf8.contains($0) }
            .filter { $0.count >= 32 || ($0.count >= 10 && $0.allSatisfy(\.isASCIIDigit)) }.map(\.indices)
    }
}

extension Template {
    /// The one that is filled to `honest` itself. Each reference is followed by a flip of no bits, ready to be changed.
    init(of honest: [UInt8], signs: String = Self.base64URLSigns) {
        var bytes = honest
        for (number, value) in Self.values(in: honest, signs: signs).enumerated().reversed() {
            bytes.replaceSubrange(value, with: [1, UInt8(number), 2, 0, 0])
        }
        self.init(bytes: bytes, signs: signs)
    }

    /// For one made from an honest message: a copy for each value, with one bit of that value flipped.
    var flips: [Template] {
        bytes.indices.filter { bytes[$0...].starts(with: [2, 0, 0]) }.map { start in
            Template(bytes: bytes[..<(start + 2)] + [1] + bytes[(start + 3)...], signs: signs)
        }
    }
}

extension UInt8 {
    fileprivate var isLetterOrDigit: Bool {
        isASCIIDigit || (UInt8(ascii: "a")...UInt8(ascii: "z")).contains(asciiLowercased)
    }
}

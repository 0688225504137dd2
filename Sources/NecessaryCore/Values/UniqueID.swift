/// A UUID that names one kind of thing. It is compared as 16 bytes, read in either case and written in lower case.
public struct UniqueID<Kind>: Hashable, Sendable {
    let high: UInt64
    let low: UInt64

    package init(high: UInt64, low: UInt64) {
        self.high = high
        self.low = low
    }

    /// `nil` unless there are 16 bytes.
    public init?(bytes: [UInt8]) {
        guard bytes.count == 16 else { return nil }
        high = UInt64(bigEndianBytes: bytes[..<8])
        low = UInt64(bigEndianBytes: bytes[8...])
    }

    /// A version 4 UUID.
    public init(random: some RandomSource) throws {
        let bytes = try random.bytes32().bytes
        high = UInt64(bigEndianBytes: bytes[..<8]) & ~0xF000 | 0x4000
        low = UInt64(bigEndianBytes: bytes[8..<16]) >> 2 | 1 << 63
    }

    public var bytes: [UInt8] { high.bigEndianBytes + low.bigEndianBytes }
}

extension UniqueID: LosslessStringConvertible {
    /// `nil` unless `text` has the 8-4-4-4-12 form.
    public init?(_ text: String) {
        var (text, words) = (text, (high: UInt64(0), low: UInt64(0)))
        let isUUID = text.withUTF8 { characters in
            characters.count == 36
                && characters.indices.allSatisfy { index in
                    if Self.isHyphenPosition(index) { return characters[index] == UInt8(ascii: "-") }
                    guard let nibble = Hex.value(of: characters[index].asciiLowercased) else { return false }
                    words = (words.high << 4 | words.low >> 60, words.low << 4 | UInt64(nibble))
                    return true
                }
        }
        guard isUUID else { return nil }
        (high, low) = words
    }

    public var description: String {
        var text: [UInt8] = []
        for digit in Hex.encode(bytes).utf8 {
            if Self.isHyphenPosition(text.count) { text.append(UInt8(ascii: "-")) }
            text.append(digit)
        }
        return String(decoding: text, as: UTF8.self)
    }

    private static func isHyphenPosition(_ index: Int) -> Bool {
        index == 8 || index == 13 || index == 18 || index == 23
    }
}

/// Tags that keep one kind of ID from being passed for another.
public enum IDKind {
    public enum Installation {}
    public enum Challenge {}
    public enum Report {}
    public enum PIN {}
    public enum PINClaim {}
    public enum Account {}
    public enum AccountSession {}
    public enum Application {}
    public enum Decision {}
}

/// Chosen by the phone, so it identifies nothing without its key: see ``InstallationIdentity``.
public typealias InstallationID = UniqueID<IDKind.Installation>
/// Names a key challenge or a scan challenge.
public typealias ChallengeID = UniqueID<IDKind.Challenge>
/// Names an accepted report.
public typealias ReportID = UniqueID<IDKind.Report>

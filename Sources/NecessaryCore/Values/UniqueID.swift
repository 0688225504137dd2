/// A UUID that names one kind of thing. It is compared as 16 bytes, read in either case and written in lower case.
public struct UniqueID<Kind>: Hashable, Sendable {
    let high: UInt64
    let low: UInt64

    package init(high: UInt64, low: UInt64) {
        self.high = high
        self.low = low
    }

    /// Creates an ID from a UUID's bytes, or gives `nil` unless there are 16.
    public init?(bytes: [UInt8]) {
        guard bytes.count == 16 else { return nil }
        high = UInt64(bigEndianBytes: bytes[..<8])
        low = UInt64(bigEndianBytes: bytes[8...])
    }

    /// Makes a new version 4 UUID. It throws only if `random` does.
    public init(random: some RandomSource) throws {
        let bytes = try random.bytes32().bytes
        high = UInt64(bigEndianBytes: bytes[..<8]) & ~0xF000 | 0x4000
        low = UInt64(bigEndianBytes: bytes[8..<16]) >> 2 | 1 << 63
    }

    /// The UUID's 16 bytes, in the order of its text.
    public var bytes: [UInt8] { high.bigEndianBytes + low.bigEndianBytes }
}

extension UniqueID: LosslessStringConvertible {
    /// Reads the 8-4-4-4-12 form in either case, or gives `nil` for any other text.
    public init?(_ text: String) {
        self.init(utf8: ArraySlice(text.utf8))
    }

    package init?(utf8 text: ArraySlice<UInt8>) {
        guard text.count == 36 else { return nil }
        var high: UInt64 = 0
        var low: UInt64 = 0
        for (index, character) in text.enumerated() {
            if Self.isHyphenPosition(index) {
                guard character == UInt8(ascii: "-") else { return nil }
                continue
            }
            guard let nibble = Hex.value(of: character.asciiLowercased) else { return nil }
            high = high << 4 | low >> 60
            low = low << 4 | UInt64(nibble)
        }
        self.init(high: high, low: low)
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
    /// The tag of an ``InstallationID``.
    public enum Installation {}
    /// The tag of a ``ChallengeID``.
    public enum Challenge {}
    /// The tag of a ``ReportID``.
    public enum Report {}
    /// The tag of a `PINID`, which names one setting of a PIN.
    public enum PIN {}
    /// The tag of a `PINClaimID`, which names the try that a running check of a PIN holds.
    public enum PINClaim {}
    /// The tag of an ``AccountID``.
    public enum Account {}
    /// The tag of an ``AccountSessionID``.
    public enum AccountSession {}
    /// The tag of an ``ApplicationID``.
    public enum Application {}
    /// The tag of a `DecisionID`, which names a risk decision.
    public enum Decision {}
}

/// Names an installation. The phone chooses it, so it identifies nothing without its key: see ``InstallationIdentity``.
public typealias InstallationID = UniqueID<IDKind.Installation>
/// Names a key challenge or a scan challenge.
public typealias ChallengeID = UniqueID<IDKind.Challenge>
/// Names an accepted report.
public typealias ReportID = UniqueID<IDKind.Report>

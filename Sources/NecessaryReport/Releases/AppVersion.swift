import NecessaryCore

/// Numbers with dots or hyphens between them, such as `17.6.1` or `2026-10-01`. Final zeros do not count.
struct DottedNumber: Comparable {
    private var parts: [UInt64] = []

    init?(_ text: String) {
        for piece in text.pieces(between: "-") {
            guard let numbers = piece.versionNumbers else { return nil }
            for number in numbers {
                guard let part = UInt64(number) else { return nil }
                parts.append(part)
            }
        }
        while parts.last == 0 { parts.removeLast() }
    }

    /// The year, month and day of a time.
    init(dateOf time: Timestamp) {
        let date = time.calendarDay
        parts = [UInt64(date.year), UInt64(date.month), UInt64(date.day)]
    }

    static func < (left: DottedNumber, right: DottedNumber) -> Bool {
        left.parts.lexicographicallyPrecedes(right.parts)
    }

    /// Whether `left` is the earlier. It is false unless both can be read.
    static func isEarlier(_ left: String?, than right: String?) -> Bool {
        guard left != right, let left = left.flatMap(Self.init), let right = right.flatMap(Self.init) else {
            return false
        }
        return left < right
    }
}

struct AppVersion: Equatable, Sendable, CustomStringConvertible {
    var name: String
    var code: String

    /// Whether this is the earlier version. Android orders builds by their code alone. On iOS the code may start again
    /// with each name.
    func isEarlier(than other: AppVersion, on platform: PhonePlatform) -> Bool {
        if platform == .ios, name != other.name, let own = DottedNumber(name), let theirs = DottedNumber(other.name),
            own != theirs
        {
            return own < theirs
        }
        return DottedNumber.isEarlier(code, than: other.code)
    }

    func isSame(as other: AppVersion, on platform: PhonePlatform) -> Bool {
        code == other.code && (platform == .android || name == other.name)
    }

    var description: String { "\(name) (\(code))" }
}

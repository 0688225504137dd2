/// A moment, in whole Unix seconds. Its arithmetic saturates, since phones choose some of the operands.
public struct Timestamp: Hashable, Comparable, Sendable {
    /// The seconds since the start of 1970 in UTC.
    public let unixSeconds: Int64

    /// Creates the moment that is so many seconds after the start of 1970 in UTC.
    public init(unixSeconds: Int64) {
        self.unixSeconds = unixSeconds
    }

    /// The moment so many seconds later, or earlier if `seconds` is negative. It stops at the ends of the range, and
    /// never traps.
    public func adding(seconds: Int) -> Timestamp {
        let (sum, overflowed) = unixSeconds.addingReportingOverflow(Int64(seconds))
        guard overflowed else { return Timestamp(unixSeconds: sum) }
        return Timestamp(unixSeconds: seconds > 0 ? .max : .min)
    }

    /// The seconds from `other` to this moment, which are negative if `other` is the later one.
    public func seconds(since other: Timestamp) -> Int64 {
        let (difference, overflowed) = unixSeconds.subtractingReportingOverflow(other.unixSeconds)
        guard overflowed else { return difference }
        return self > other ? .max : .min
    }

    public static func < (left: Timestamp, right: Timestamp) -> Bool {
        left.unixSeconds < right.unixSeconds
    }
}

extension Timestamp: CustomStringConvertible {
    /// The moment as RFC 3339 in UTC, such as `2026-10-20T12:02:00Z`, clamped to the years 1970 to 9999.
    ///
    /// It is computed here because Foundation's formatters can trap on a system without time zone data.
    public var description: String {
        let date = calendarDay
        let time = Int(printableSeconds % 86_400)
        let parts = [date.month, date.day, time / 3600, time / 60 % 60, time % 60].map { $0 < 10 ? "0\($0)" : "\($0)" }
        return "\(date.year)-\(parts[0])-\(parts[1])T\(parts[2]):\(parts[3]):\(parts[4])Z"
    }

    /// The day in UTC that ``description`` shows.
    package var calendarDay: (year: Int, month: Int, day: Int) {
        var day = Int(printableSeconds / 86_400)
        var year = 1970
        while case let length = Self.isLeap(year) ? 366 : 365, day >= length {
            day -= length
            year += 1
        }
        var month = 1
        for length in Self.monthLengths(in: year) {
            guard day >= length else { break }
            day -= length
            month += 1
        }
        return (year, month, day + 1)
    }

    private var printableSeconds: Int64 { min(max(unixSeconds, 0), 253_402_300_799) }

    /// Reads the form of ``description``. A fraction of up to nine digits may come before the `Z`, and is dropped.
    package init?(rfc3339 text: String) {
        let fraction = text.utf8.dropFirst(19).dropLast()
        let isFraction =
            fraction.first == UInt8(ascii: ".") && (2...10).contains(fraction.count)
            && fraction.dropFirst().allSatisfy(\.isASCIIDigit)
        guard fraction.isEmpty || isFraction, text.utf8.last == UInt8(ascii: "Z") else { return nil }
        let numbers = text.utf8.prefix(19).split { !$0.isASCIIDigit }.compactMap { Int(Substring($0)) }
        guard numbers.count == 6, (1970...9999).contains(numbers[0]), (1...12).contains(numbers[1]),
            numbers.dropFirst(2).allSatisfy({ $0 < 60 })
        else { return nil }
        let daysBeforeYear = (1970..<numbers[0]).reduce(0) { $0 + (Self.isLeap($1) ? 366 : 365) }
        let daysBeforeMonth = Self.monthLengths(in: numbers[0]).prefix(numbers[1] - 1).reduce(0, +)
        let days = daysBeforeYear + daysBeforeMonth + numbers[2] - 1
        self.init(unixSeconds: Int64(((days * 24 + numbers[3]) * 60 + numbers[4]) * 60 + numbers[5]))
        // A date that does not exist, or a wrong separator, would be written back differently.
        guard description.utf8.starts(with: text.utf8.prefix(19)) else { return nil }
    }

    /// The days of each month from January to November. December is whatever is left of the year.
    private static func monthLengths(in year: Int) -> [Int] {
        [31, isLeap(year) ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30]
    }

    private static func isLeap(_ year: Int) -> Bool {
        year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
    }
}

/// An app's version and perhaps its build, such as `1.4.0+52`. Two are equal only if they are spelled alike.
public struct ClientVersion: Hashable, Sendable, LosslessStringConvertible {
    /// The version as it was written.
    public let description: String
    /// Four numbers of the version and four of the build, with 0 for each that is absent.
    private let numbers: [UInt64]

    /// Reads a version, or returns `nil` if it is malformed.
    ///
    /// Each side of the `+` is one to four numbers, of up to ten digits, with dots between them.
    public init?(_ text: String) {
        let (version, build) = text.cut(at: "+")
        guard let version = Self.numbers(in: version), let build = Self.numbers(in: build ?? "0") else { return nil }
        description = text
        numbers = version + build
    }

    func isEarlier(than minimum: ClientVersion?) -> Bool {
        minimum.map { numbers.lexicographicallyPrecedes($0.numbers) } ?? false
    }

    private static func numbers(in text: String) -> [UInt64]? {
        guard let pieces = text.versionNumbers, pieces.count <= 4, pieces.allSatisfy({ $0.count <= 10 }) else {
            return nil
        }
        return pieces.compactMap { UInt64($0) } + repeatElement(0, count: 4 - pieces.count)
    }
}

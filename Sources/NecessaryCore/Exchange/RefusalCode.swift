/// What the phone is told of a refusal. Many reasons share one code, so that it does not learn which check failed.
public struct RefusalCode: Hashable, Sendable, CustomStringConvertible {
    /// `error.code` on the wire.
    public let name: String
    public let status: Int
    /// `error.message` on the wire.
    public let message: String
    public let next: NextStep

    /// A status outside 400 to 599 becomes 403, since the SDKs take any 2xx for success.
    public init(_ name: String, status: Int, next: NextStep, message: String) {
        self.name = name
        self.status = (400...599).contains(status) ? status : 403
        self.next = next
        self.message = message
    }

    public var description: String { "\(status) \(name)" }
}

extension RefusalCode {
    public static let badRequest: Self = Self(
        "bad_request", status: 400, next: .stop, message: "The request could not be read.")
    public static let tooLarge: Self = Self("too_large", status: 413, next: .stop, message: "The request is too large.")
    public static let rateLimited: Self = Self(
        "rate_limited", status: 429, next: .wait, message: "Too many attempts. Wait, then try again.")
    public static let unavailable: Self = Self(
        "unavailable", status: 503, next: .wait, message: "The request could not be checked. Try again soon.")
}

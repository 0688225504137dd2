/// What the phone is told of a refusal. Many reasons share one code, so that it does not learn which check failed.
public struct RefusalCode: Hashable, Sendable, CustomStringConvertible {
    /// The code's name, which is `error.code` on the wire.
    public let name: String
    /// The HTTP status of the answer, from 400 to 599.
    public let status: Int
    /// A sentence for the phone, which is `error.message` on the wire.
    public let message: String
    /// What the app should do, unless the ``RefusalReason`` names another step.
    public let next: NextStep

    /// Creates a code of your own. A status outside 400 to 599 becomes 403, since the SDKs take any 2xx for success.
    public init(_ name: String, status: Int, next: NextStep, message: String) {
        self.name = name
        self.status = (400...599).contains(status) ? status : 403
        self.next = next
        self.message = message
    }

    public var description: String { "\(status) \(name)" }
}

extension RefusalCode {
    /// 400 `bad_request`: the request is malformed.
    public static let badRequest: Self = Self(
        "bad_request", status: 400, next: .stop, message: "The request could not be read.")
    /// 413 `too_large`: the body is over its limit.
    public static let tooLarge: Self = Self("too_large", status: 413, next: .stop, message: "The request is too large.")
    /// 429 `rate_limited`: a rate limit has been reached.
    public static let rateLimited: Self = Self(
        "rate_limited", status: 429, next: .wait, message: "Too many attempts. Wait, then try again.")
    /// 503 `unavailable`: the check could not be made.
    public static let unavailable: Self = Self(
        "unavailable", status: 503, next: .wait, message: "The request could not be checked. Try again soon.")
}

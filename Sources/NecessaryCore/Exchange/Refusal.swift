/// The error of a request that broke a rule.
///
/// Its description is the operator's side, and is safe to log. Its ``answer`` is the phone's side. You can refuse for a
/// reason of your own:
///
/// ```swift
/// let code = RefusalCode("payee_closed", status: 403, next: .stop, message: "This payee cannot be paid.")
/// let reason = RefusalReason("BANK-1", code, "the payee's account is closed")
/// throw Refusal(reason)
/// ```
public struct Refusal: CheckError {
    /// The rule that was broken.
    public let reason: RefusalReason
    /// What was compared, where that is no secret. Control characters are escaped.
    public let detail: String?
    public let reference: String = makeReference()
    /// How long the phone should wait, or `nil` if no wait is named. The answer gives it as `Retry-After` and as
    /// `retry_after_seconds`.
    public let retryAfterSeconds: Int?
    /// The report that holds this request for review, if that is the reason.
    public package(set) var heldReport: ReportID?
    /// The risk decision that stopped this request, if that is the reason.
    public package(set) var decisionID: UniqueID<IDKind.Decision>?
    /// The members of `error.details`, apart from the next step, the reference and the wait.
    public package(set) var detailsForPhone: JSONObject

    /// Creates a refusal with a new reference.
    ///
    /// - Parameters:
    ///   - reason: The rule that was broken.
    ///   - detail: More for the operator.
    ///   - retryAfterSeconds: How long the phone should wait.
    ///   - detailsForPhone: Members for `error.details`.
    public init(
        _ reason: RefusalReason, _ detail: String? = nil, retryAfterSeconds: Int? = nil,
        detailsForPhone: JSONObject = [:]
    ) {
        self.reason = reason
        self.detail = detail?.printable(limit: 600)
        self.retryAfterSeconds = retryAfterSeconds.map { max($0, 0) }
        self.detailsForPhone = detailsForPhone
    }

    /// What the phone is told, which is the reason's code.
    public var code: RefusalCode { reason.code }

    public var answer: DeviceAnswer {
        var details = detailsForPhone
        if let retryAfterSeconds { details["retry_after_seconds"] = .integer(Int64(retryAfterSeconds)) }
        var answer = DeviceAnswer(code: code, next: reason.next, reference: reference, details: details)
        if let retryAfterSeconds { answer.headers.append(("Retry-After", String(retryAfterSeconds))) }
        return answer
    }

    public var description: String {
        "\(code): \(reason)\(detail.map { " (\($0))" } ?? "") [\(reference)]"
    }
}

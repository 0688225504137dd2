/// An HTTP answer, in plain values.
///
/// Copy its status, headers and body into your framework's response. Printing one shows neither its headers nor its
/// body, which may hold a token.
///
/// ```swift
/// do {
///     let amount = try JSONObject(parsing: request.body)["amount"]?.integer
///     return DeviceAnswer(json: ["accepted": .bool(amount != nil)])
/// } catch {
///     return DeviceAnswer(failure: Refusal(RefusalReason("PAYOUT-1", .badRequest, "the body is not JSON")))
/// }
/// ```
public struct DeviceAnswer: Sendable {
    /// The HTTP status code.
    public var status: Int
    private var fields: Redacted<[(name: String, value: String)]>
    private let content: Redacted<[UInt8]>

    /// Creates an answer from its parts, and adds no header.
    public init(status: Int, headers: [(name: String, value: String)], body: [UInt8]) {
        self.status = status
        fields = Redacted(headers)
        content = Redacted(body)
    }

    /// Creates a JSON answer that no cache may keep.
    public init(status: Int = 200, json: JSONObject) {
        self.init(
            status: status, headers: [("Content-Type", "application/json"), ("Cache-Control", "no-store")],
            body: JSONValue.object(json).serialized())
    }

    /// Creates the answer for anything that was thrown: a ``CheckError``'s own, and 503 for any other error.
    public init(failure: any Error) {
        self = (failure as? any CheckError ?? CouldNotCheck.because(failure)).answer
    }

    /// Creates an error answer in the form that the SDKs read.
    init(code: RefusalCode, next: NextStep, reference: String, details: JSONObject) {
        var details = details
        details["next"] = .string(next.rawValue)
        details["reference"] = .string(reference)
        let error: JSONValue = [
            "code": .string(code.name), "message": .string(code.message), "details": .object(details),
        ]
        self.init(status: code.status, json: ["error": error])
        // HTTP asks for this header with a 401, and some clients and gateways fail without it.
        if status == 401 { headers.append(("WWW-Authenticate", "Bearer")) }
    }

    /// The header lines to send, in order.
    public var headers: [(name: String, value: String)] {
        get { fields.value }
        set { fields.value = newValue }
    }

    /// The bytes to send as the body.
    public var body: [UInt8] { content.value }
}

/// An HTTP answer, in plain values. Printing one shows neither its headers nor its body, which may hold a token.
public struct DeviceAnswer: Sendable {
    public var status: Int
    private var fields: Redacted<[(name: String, value: String)]>
    private let content: Redacted<[UInt8]>

    public init(status: Int, headers: [(name: String, value: String)], body: [UInt8]) {
        self.status = status
        fields = Redacted(headers)
        content = Redacted(body)
    }

    /// A JSON answer that no cache may keep.
    public init(status: Int = 200, json: JSONObject) {
        self.init(
            status: status, headers: [("Content-Type", "application/json"), ("Cache-Control", "no-store")],
            body: JSONValue.object(json).serialized())
    }

    /// The answer for anything that was thrown: a ``CheckError``'s own, and 503 for any other error.
    public init(failure: any Error) {
        self = (failure as? any CheckError ?? CouldNotCheck.because(failure)).answer
    }

    /// An error in the form that the SDKs read.
    init(code: RefusalCode, next: NextStep, reference: String, details: JSONObject) {
        var details = details
        details["next"] = .string(next.rawValue)
        details["reference"] = .string(reference)
        let error: JSONValue = [
            "code": .string(code.name), "message": .string(code.message), "details": .object(details),
        ]
        self.init(status: code.status, json: ["error": error])
        // HTTP asks for this, and some clients and gateways fail on a 401 without it.
        if status == 401 { headers.append(("WWW-Authenticate", "Bearer")) }
    }

    public var headers: [(name: String, value: String)] {
        get { fields.value }
        set { fields.value = newValue }
    }

    public var body: [UInt8] { content.value }
}

/// An answer that an SDK would hand to its app as an error.
public struct ErrorAnswer: Error, CustomStringConvertible {
    public let status: Int
    /// `error.code`, or `invalid_backend_answer` for an answer that an SDK could not use.
    public let code: String
    public let details: JSONObject

    init(status: Int, body: JSONObject?) {
        self.status = status
        code = body?["error"]?["code"]?.string ?? "invalid_backend_answer"
        details = body?["error"]?["details"]?.object ?? [:]
    }

    public var next: NextStep? { details["next"]?.string.map(NextStep.init) }
    public var reference: String? { details["reference"]?.string }
    public var retryAfterSeconds: Int? { details["retry_after_seconds"]?.integer.map(Int.init(clamping:)) }

    public var description: String { "\(status) \(code.printable())" }
}

/// Thrown in place of a step-up proof by a phone that was told that its key is not held.
public struct ReenrolmentNeeded: Error {}

/// The backend's answer to a report.
public struct ScanAnswer: Sendable {
    public let reportID: ReportID
    public let next: ScanDecision
    /// The whole answer.
    public let json: JSONObject

    public init(_ json: JSONObject) throws {
        guard let id = json["integrity"]?["report_id"]?.string.flatMap(ReportID.init),
            let next = json["integrity"]?["next"]?.string.flatMap(ScanDecision.init)
        else { throw ErrorAnswer(status: 200, body: nil) }
        reportID = id
        self.next = next
        self.json = json
    }
}

extension JSONObject {
    /// A member that an SDK cannot go on without.
    func needed(_ name: String) throws -> String {
        guard let text = self[name]?.string, !text.isEmpty else { throw ErrorAnswer(status: 200, body: nil) }
        return text
    }
}

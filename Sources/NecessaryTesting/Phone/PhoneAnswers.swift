/// An answer that an SDK would hand to its app as an error.
public struct ErrorAnswer: Error, CustomStringConvertible {
    /// The HTTP status.
    public let status: Int
    /// The answer's `error.code`, or `invalid_backend_answer` for an answer that an SDK could not use.
    public let code: String
    /// The answer's `error.details`, which is empty if it has none.
    public let details: JSONObject
    private let missingMember: String?

    init(status: Int, body: JSONObject?, lacking member: String? = nil) {
        self.status = status
        missingMember = member
        code = body?["error"]?["code"]?.string ?? "invalid_backend_answer"
        details = body?["error"]?["details"]?.object ?? [:]
    }

    /// What the app is told to do next, if the details say.
    public var next: NextStep? { details["next"]?.string.map(NextStep.init) }
    /// The reference under which the backend knows this error, if the details have one.
    public var reference: String? { details["reference"]?.string }
    /// How many seconds the app is told to wait, if the details say.
    public var retryAfterSeconds: Int? { details["retry_after_seconds"]?.integer.map(Int.init(clamping:)) }

    public var description: String {
        "\(status) \(code.printable())" + (missingMember.map { ": it has no \($0.printable())" } ?? "")
    }
}

/// The error that a phone throws in place of a step-up proof, once it has been told that the backend does not hold its
/// step-up key.
public struct ReenrolmentNeeded: Error {}

/// The backend's answer to a report.
public struct ScanAnswer: Sendable {
    /// The ID under which the backend keeps the report, for the request that it approves to name.
    public let reportID: ReportID
    /// What the backend decided on the report.
    public let next: ScanDecision
    /// The whole answer.
    public let json: JSONObject

    /// Reads the JSON of an answer to a report.
    ///
    /// - Throws: ``ErrorAnswer`` if it has no report ID or decision that an SDK could use.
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
        guard let text = self[name]?.string, !text.isEmpty else {
            throw ErrorAnswer(status: 200, body: nil, lacking: name)
        }
        return text
    }
}

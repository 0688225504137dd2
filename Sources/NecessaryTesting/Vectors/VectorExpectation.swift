/// A step's `expect`.
struct VectorExpectation {
    private let expected: JSONValue

    init(_ expected: JSONValue) {
        self.expected = expected
    }

    func check(_ answer: DeviceAnswer, log: EventLog) throws {
        let body = try JSONObject(parsing: answer.body)
        let error = ErrorAnswer(status: answer.status, body: body)
        let cause = answer.status < 300 ? nil : log.cause(of: error)
        let acceptedStatus = expected["status"]?.int ?? 200
        let holds =
            if expected["accepted"] == true {
                answer.status == acceptedStatus
                    && Self.unordered(.object(body)) == Self.unordered(expected["answer"] ?? [:])
            } else {
                try expected.get("status", \.int) == answer.status && expected.text("code") == error.code
                    && expected.text("next") == error.next?.rawValue
                    && expected["rule"]?.string == (cause as? Refusal)?.reason.id
                    && (expected["details"]?.object?.members ?? []).allSatisfy { name, value in
                        error.details[name].map(Self.unordered) == Self.unordered(value)
                    }
            }
        guard holds else {
            throw VectorError(
                "expected \(expected.shown), and got \(cause?.description ?? JSONValue.object(body).shown)")
        }
    }

    /// The value with its lists sorted. The only lists in an answer are of probes and clients, whose order means
    /// nothing.
    private static func unordered(_ value: JSONValue) -> JSONValue {
        if let list = value.array { return .array(list.sorted { $0.shown < $1.shown }) }
        guard let object = value.object else { return value }
        return .object(JSONObject(object.members.map { ($0.name, unordered($0.value)) }))
    }
}

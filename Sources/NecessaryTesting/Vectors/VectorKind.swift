/// The vectors of an optional module that have one `kind`.
struct VectorKind: Sendable {
    private static let all: [[VectorKind]] = [
        attestation
    ]

    let name: String
    /// Throws unless the vector's `expect` is met.
    let run: @Sendable (_ vector: JSONValue) async throws -> Void

    static func named(_ name: String) throws -> VectorKind {
        guard let kind = all.joined().first(where: { $0.name == name }) else {
            throw VectorError("there is no kind of vector called \(name)")
        }
        return kind
    }
}

extension VectorKind {
    /// For one check, whose `expect` is either `accepted` with all that `check` returns, or a refusal's `rule` with the
    /// `reason` that the phone is told, if it is told one.
    init(_ name: String, checking check: @escaping @Sendable (JSONValue) throws -> JSONObject) {
        self.init(name: name) { vector in
            var outcome: JSONObject
            do {
                outcome = try check(vector)
                outcome["accepted"] = true
            } catch let refusal as Refusal {
                outcome = ["rule": .string(refusal.reason.id)]
                outcome["reason"] = refusal.detailsForPhone["reason"]
            }
            let expected = try vector.get("expect", \.object)
            guard outcome == expected else {
                throw VectorError(
                    "expected \(JSONValue.object(expected).shown), and got \(JSONValue.object(outcome).shown)")
            }
        }
    }
}

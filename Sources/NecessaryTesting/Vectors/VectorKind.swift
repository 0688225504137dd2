import NecessaryHandoff

/// The vectors of an optional module that have one `kind`.
struct VectorKind: Sendable {
    private static let all: [[VectorKind]] = [
        admission, attestation, audit, confirmations, findings, risk, signIn,
    ]

    let name: String
    /// Throws unless the vector's `expect` is met.
    let run: @Sendable (_ vector: JSONValue, _ makeStores: () async throws -> DeviceStores) async throws -> Void

    static func named(_ name: String) throws -> VectorKind {
        guard let kind = all.joined().first(where: { $0.name == name }) else {
            throw VectorError("there is no kind of vector called \(name)")
        }
        return kind
    }
}

extension VectorKind {
    init(_ name: String, sequenceWith module: @escaping @Sendable () -> any VectorModule) {
        self.init(name: name) { vector, makeStores in
            try await VectorSequence.run(vector, over: makeStores(), with: module())
        }
    }

    /// Makes the kind of vector that tries one check. Its `expect` is either `accepted` with all that `check` returns,
    /// or a refusal's `rule` with the `reason` or `field` that the phone is told, if it is told one. A refusal in the
    /// app has its `next` instead.
    init(_ name: String, checking check: @escaping @Sendable (JSONValue) throws -> JSONObject) {
        self.init(name: name) { vector, _ in
            var outcome: JSONObject
            do {
                outcome = try check(vector)
                outcome["accepted"] = true
            } catch let refusal as Refusal {
                outcome = ["rule": .string(refusal.reason.id)]
                outcome["reason"] = refusal.detailsForPhone["reason"]
                outcome["field"] = refusal.detailsForPhone["field"]
            } catch let error as ReceiptError {
                outcome = ["rule": .string(error.rule)]
            } catch let failure as SignInFailure {
                outcome = ["rule": .string(failure.id), "next": .string(failure.next.rawValue)]
            }
            let expected = try vector.get("expect", \.object)
            guard outcome == expected else {
                throw VectorError(
                    "expected \(JSONValue.object(expected).shown), and got \(JSONValue.object(outcome).shown)")
            }
        }
    }
}

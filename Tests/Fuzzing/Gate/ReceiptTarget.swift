import NecessaryTesting

/// The reader of receipts. An input is the ``Template`` of one, and whatever is accepted must still show the same request.
struct ReceiptTarget: ExchangeTarget {
    /// Nobody else has its keys, so one serves every input.
    static let honest: Task<JSONObject, any Error> = Task {
        let bench = try await TestGate.repeatable()
        let request = try await bench.signedInApp("ann").sign(Payout.request, stepUp: true)
        let approved = try await bench.gate.verifier.verify(request, requiring: [.scan, .stepUp(.anyFactor)])
        return approved.receipt(includingBody: true).json
    }

    func seeds() async throws -> [[UInt8]] {
        [Template(of: try await Self.honest.value.serialized()).bytes]
    }

    func check(_ input: [UInt8]) async throws -> Bool {
        let json = try await Self.honest.value
        let honest = try CheckedReceipt(verifying: json)
        guard let sent = try? JSONObject(parsing: Template(bytes: input).filled(from: json.serialized())) else {
            return false
        }
        let checked: CheckedReceipt
        do {
            checked = try CheckedReceipt(verifying: sent)
        } catch let error as ReceiptError {
            try requireOnePrintableLine(error.description, as: "an error")
            return false
        }
        try require(checked.installation == honest.installation, "it names the phone that signed")
        try require(
            checked.request == honest.request && checked.signedAt == honest.signedAt, "it shows what was signed")
        try require(checked.body == nil || checked.body == honest.body, "it has the signed body or none")
        try require(checked.stepUp == nil || checked.stepUp == honest.stepUp, "it has the real step-up or none")
        return true
    }
}

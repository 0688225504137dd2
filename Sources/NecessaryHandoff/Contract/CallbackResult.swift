/// What the browser carries back to the app.
struct CallbackResult {
    /// The code, or `nil` if the person declined.
    let code: Bytes32?
    let state: String

    var query: String {
        (code.map { "code=\($0.base64URL)" } ?? "error=\(Contract.declined)") + "&state=\(state)"
    }
}

extension CallbackResult {
    /// Reads a callback's query, or returns `nil` unless it has a state, and either a code or the one known error.
    init?(_ parameters: Parameters) {
        guard let state = parameters["state"], state.isUnreserved(Contract.stateLengths) else { return nil }
        switch (parameters["code"], parameters["error"]) {
        case (let text?, nil):
            guard let code = Bytes32(base64URL: text) else { return nil }
            self.init(code: code, state: state)
        case (nil, let error?) where error.hasSameBytes(as: Contract.declined): self.init(code: nil, state: state)
        default: return nil
        }
    }
}

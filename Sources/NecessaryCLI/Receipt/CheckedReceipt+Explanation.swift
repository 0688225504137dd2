import NecessaryProtocol

extension CheckedReceipt {
    var facts: JSONObject {
        var facts: JSONObject = [
            "valid": true, "key": .string(installation.thumbprint.description),
            "installation_id": .string(installation.id.description), "signed_at": .string(signedAt.description),
            "method": .string(request.method), "path": .string(request.path), "query": .string(request.query),
            "body_sha256": .string(request.bodySHA256.hex),
        ]
        facts["body"] = body.flatMap { String(strictUTF8: $0) }.map(JSONValue.string)
        facts["step_up"] = stepUp.map { ["key": .string($0.key.description), "factor": .string($0.factor.rawValue)] }
        return facts
    }

    /// The lines that say what the receipt shows, what it only says, and what it does not show.
    func explanation(unsigned: JSONValue?) -> [String] {
        let target = request.path + (request.query.isEmpty ? "" : "?" + request.query)
        var shown = [
            ("key", installation.thumbprint.description), ("installation", installation.id.description),
            ("request", "\(request.method) \(target)"), ("signed at", "\(signedAt), by the phone's clock"),
        ]
        shown += bodyLines
        let stepUpKey = stepUp.map { "key \($0.key), which the phone says a \($0.factor) unlocked" }
        shown.append(("step-up", stepUpKey ?? "none"))
        let said = (unsigned?.object?.members ?? []).map { ($0.name, $0.value.text) }

        return ["The receipt holds.", "", "It shows that the holder of this key signed this request:"] + table(shown)
            + (said.isEmpty ? [] : ["", "The server that made it adds this, which nobody signed:"] + table(said))
            + [
                "", "It does not show:",
                "  whose keys they are. Anyone can make a key and a receipt, so compare both with your records.",
                "  who held the phone, or that its screen showed what it signed.",
                "  that a PIN was entered, or that the request was accepted or carried out.",
            ]
    }

    /// The rows that show the body. A JSON body is set out member by member, so that a confirmation's details stand one
    /// to a line.
    private var bodyLines: [(String, String)] {
        guard let body else { return [("body", "not kept; its SHA-256 is \(request.bodySHA256.hex)")] }
        guard let json = try? JSONObject(parsing: body), !json.members.isEmpty else {
            return [("body", String(strictUTF8: body) ?? "\(body.count) bytes that are no text")]
        }
        return json.members.flatMap { name, value in
            guard let inner = value.object?.members, !inner.isEmpty else { return [("body.\(name)", value.text)] }
            return inner.map { ("body.\(name).\($0.name)", $0.value.text) }
        }
    }

    private func table(_ rows: [(String, String)]) -> [String] {
        columns(rows.map { ($0.printable(limit: 100), $1.printable(limit: .max)) })
    }
}

extension JSONValue {
    fileprivate var text: String { string ?? String(decoding: serialized(), as: UTF8.self) }
}

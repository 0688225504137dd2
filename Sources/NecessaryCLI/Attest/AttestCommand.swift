import NecessaryAttestation

struct AttestCommand: Subcommand {
    private static let json: CommandOption = CommandOption(name: "json", summary: "Print one line of JSON per file.")
    private static let revocations: CommandOption = CommandOption(
        name: "revocations", valueName: "FILE", summary: "Google's revocation list. Without it, nothing is revoked.")

    let name: String = "attest"
    let summary: String = "Explain saved attestations, assertions, receipts and tokens."
    let synopsis: String = "[--json] [--revocations FILE] FILE..."
    let options: [CommandOption] = [json, revocations]
    let discussion: String = """
        Each FILE is a JSON object with a "kind" and its members, in base64 where they
        are bytes. "at" is the Unix time at which to judge.
          apple-attestation  at, app_id, key_id, client_data_hash, attestation
          apple-assertion    app_id, public_key, client_data_hash, assertion, previous_counter
          apple-receipt      at, app_id, public_key, receipt
          android-key        at, challenge, chain
          play-integrity     at, token, package, signer (hex), decryption_key,
                             verification_key, challenge (the nonce's bytes)

        An Android chain's packages and signers are shown, and compared with nothing.
        A Play Integrity token is a classic one, and is refused once ten minutes old.

        Exits with 0 if every file was checked, even if refused, and otherwise with 2.
        """

    func run(_ arguments: Arguments, console: Console) throws -> ExitCode {
        let revoked = try arguments.value(of: Self.revocations).map { path in
            do {
                return try RevocationList(json: Array(TextFile.read(path, console: console).utf8))
            } catch {
                throw InputError("\(path): \(error)")
            }
        }
        return try eachFile(in: arguments, console: console) { path, text in
            var facts: JSONObject
            do {
                facts = try Capture(text: text).verified(revoked: revoked ?? RevocationList(serials: []))
            } catch let refusal as Refusal {
                facts = refusal.detailsForPhone
                facts["description"] = .string("\(refusal.reason)\(refusal.detail.map { " (\($0))" } ?? "")")
            }
            let isValid = facts["reason"] == nil
            guard arguments.has(Self.json) else {
                return ["\(path): \(isValid ? "valid" : "refused")"]
                    + columns(facts.members.map { ($0.name, Self.text(of: $0.value)) })
            }
            let record = JSONObject(
                [("file", .string(path)), ("valid", .bool(isValid))] + facts.members.map { ($0.name, $0.value) })
            return [String(decoding: record.serialized(), as: UTF8.self)]
        }
    }

    private static func text(of value: JSONValue) -> String {
        if value == .null || value == [] { return "none" }
        if let items = value.array { return items.map(text(of:)).joined(separator: ", ") }
        return value.string ?? String(decoding: value.serialized(), as: UTF8.self)
    }
}

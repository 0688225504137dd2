import NecessaryProtocol

struct ReceiptCommand: Subcommand {
    private static let json: CommandOption = CommandOption(name: "json", summary: "Print one line of JSON.")

    let name: String = "receipt"
    let summary: String = "Check a receipt, and say what it shows and what it does not."
    let synopsis: String = "[--json] FILE"
    let options: [CommandOption] = [json]
    let discussion: String = """
        FILE is the receipt of a confirmation or of an approved request, or - for
        standard input. No database and no key is needed.

        Exits with 0 if the receipt holds, with 1 if it does not, and with 2 if the
        file cannot be read.
        """

    func run(_ arguments: Arguments, console: Console) throws -> ExitCode {
        guard arguments.operands.count == 1, let path = arguments.operands.first else {
            throw UsageError("name one file")
        }
        let json = try read(path, console: console)
        do {
            let receipt = try CheckedReceipt(verifying: json)
            let lines =
                arguments.has(Self.json) ? [line(of: receipt.facts)] : receipt.explanation(unsigned: json["unsigned"])
            for line in lines { console.print(line) }
            return .success
        } catch let error as ReceiptError {
            let facts: JSONObject = [
                "valid": false, "rule": .string(error.rule), "description": .string(error.description),
            ]
            console.print(
                arguments.has(Self.json) ? line(of: facts) : "The receipt does not hold: \(error) (\(error.rule))")
            return .checkFailed
        }
    }

    private func read(_ path: String, console: Console) throws(InputError) -> JSONObject {
        do {
            let saved = try JSONValue(savedAs: Array(TextFile.read(path, console: console).utf8), else: InputError.init)
            guard let json = saved.object, json["receipt_format"] != nil else {
                throw InputError("not a receipt: it has no receipt_format")
            }
            return json
        } catch {
            throw InputError("\(path): \(error)")
        }
    }

    private func line(of facts: JSONObject) -> String {
        String(decoding: facts.serialized(), as: UTF8.self)
    }
}

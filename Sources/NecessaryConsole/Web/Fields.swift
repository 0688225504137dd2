/// The values of a query or of a form, as a browser sends them.
struct Fields: Sendable {
    private var parameters: Parameters?

    init() {}

    init(_ text: String) throws(PageError) {
        guard text.utf8.count <= OperatorConsole.longestBody else { throw PageError(status: 413, "That is too long.") }
        parameters = Parameters(text.pieces(between: "+").joined(separator: "%20"), longest: .max)
        guard parameters != nil else { throw PageError(status: 400, "The address or the form cannot be read.") }
    }

    /// The value with this name, or `nil` if it is missing or empty.
    subscript(name: String) -> String? {
        parameters?[name].flatMap { $0.isEmpty ? nil : $0 }
    }

    func text(_ name: String) throws(PageError) -> String {
        guard let text = self[name] else { throw PageError(status: 400, "The value \"\(name)\" is missing.") }
        return text
    }

    func value<Value: LosslessStringConvertible>(_ name: String) throws(PageError) -> Value {
        guard let value = Value(try text(name).trimmed) else {
            throw PageError(status: 400, "The value \"\(name)\" cannot be read.")
        }
        return value
    }

    func valueIfPresent<Value: LosslessStringConvertible>(_ name: String) throws(PageError) -> Value? {
        self[name] == nil ? nil : try value(name) as Value
    }

    func account(_ name: String) throws(PageError) -> AccountID {
        let account = AccountID(try text(name))
        guard account.isStorable else { throw PageError(status: 400, "No account can have that ID.") }
        return account
    }

    /// A number as a person types it. A comma could be a decimal point or could group thousands, so it is refused.
    func number(_ name: String) throws(PageError) -> Double? {
        guard let text = self[name]?.trimmed, !text.isEmpty else { return nil }
        guard text.utf8.allSatisfy({ $0.isASCIIDigit || "-.".utf8.contains($0) }), let number = Double(text),
            number.isFinite
        else { throw PageError(status: 400, "Write the \(name) in digits, with a point for decimals and no commas.") }
        return number
    }
}

extension String {
    /// The text without the white space that pasting leaves at either end.
    var trimmed: String {
        String(drop(while: \.isWhitespace).reversed().drop(while: \.isWhitespace).reversed())
    }
}

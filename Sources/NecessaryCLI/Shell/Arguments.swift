/// A `--name` flag, or a `--name VALUE` option.
struct CommandOption: Hashable, Sendable {
    static let help: CommandOption = CommandOption(name: "help", summary: "Show this help.")

    let name: String
    /// What help calls the value, or `nil` for a flag.
    var valueName: String?
    let summary: String

    var synopsis: String { valueName.map { "--\(name) \($0)" } ?? "--\(name)" }

    func isSpelled(_ word: String) -> Bool {
        word == "--\(name)" || (self == .help && word == "-h")
    }
}

/// A command line that makes no sense.
struct UsageError: Error, Equatable, CustomStringConvertible {
    let description: String

    init(_ description: String) {
        self.description = description
    }
}

/// A parsed command line. Options may stand anywhere before `--`, and a value follows a space or `=`.
struct Arguments {
    private(set) var operands: [String] = []
    private var values: [CommandOption: String] = [:]

    init(_ words: ArraySlice<String>, options: [CommandOption]) throws(UsageError) {
        var remaining = words
        while let word = remaining.popFirst(), word != "--" {
            if word.hasPrefix("-"), word != "-" {
                try read(word, among: options, from: &remaining)
            } else {
                operands.append(word)
            }
        }
        operands += remaining
    }

    func has(_ option: CommandOption) -> Bool {
        values[option] != nil
    }

    func value(of option: CommandOption) -> String? {
        values[option]
    }

    /// Reads one option. Its errors name the option and never its value, which may be a key.
    private mutating func read(
        _ word: String, among options: [CommandOption], from remaining: inout ArraySlice<String>
    ) throws(UsageError) {
        let spelling = String(word.prefix { $0 != "=" })
        let attached = spelling == word ? nil : String(word.dropFirst(spelling.count + 1))
        guard let option = options.first(where: { $0.isSpelled(spelling) }) else {
            throw UsageError("unknown option '\(spelling)'")
        }
        guard option.valueName != nil else {
            guard attached == nil else { throw UsageError("\(spelling) takes no value") }
            values[option] = ""
            return
        }
        guard let value = attached ?? remaining.popFirst() else { throw UsageError("\(spelling) needs a value") }
        guard values.updateValue(value, forKey: option) == nil else { throw UsageError("\(spelling) is given twice") }
    }
}

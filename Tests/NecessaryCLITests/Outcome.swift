import NecessaryCore

@testable import NecessaryCLI

/// One run of the command, in this process.
struct Outcome: Equatable {
    let code: ExitCode
    let output: String
    let errors: String

    init(code: ExitCode = .success, output: String = "", errors: String = "") {
        self.code = code
        self.output = output
        self.errors = errors
    }

    init(of words: [String], input: [UInt8] = [], tool: NecessaryTool = NecessaryTool()) async {
        let output = Locked("")
        let errors = Locked("")
        let console = Console(
            readInput: { input },
            writeOutput: { text in output.withLock { $0 += text } },
            writeError: { text in errors.withLock { $0 += text } })
        let code = await tool.run(words, console: console)
        self.init(code: code, output: output.withLock { $0 }, errors: errors.withLock { $0 })
    }

    /// The lines that `--json` printed.
    func records() throws -> [JSONObject] {
        try output.split(separator: "\n").map { try JSONObject(parsing: Array($0.utf8)) }
    }
}

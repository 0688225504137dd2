import NecessaryCore

/// A command's standard streams. Every line is escaped on its way out, so no file can drive the terminal.
package struct Console: Sendable {
    let readInput: @Sendable () throws(InputError) -> [UInt8]
    /// Whether standard error is a terminal.
    var isInteractive: Bool = false
    private let writeOutput: @Sendable (String) -> Void
    private let writeError: @Sendable (String) -> Void

    package init(
        readInput: @escaping @Sendable () throws(InputError) -> [UInt8],
        writeOutput: @escaping @Sendable (String) -> Void,
        writeError: @escaping @Sendable (String) -> Void
    ) {
        self.readInput = readInput
        self.writeOutput = writeOutput
        self.writeError = writeError
    }

    func print(_ line: String = "") {
        print(lines: [line])
    }

    func print(lines: [String]) {
        writeOutput(Self.text(of: lines))
    }

    func printError(_ line: String) {
        printError(lines: [line])
    }

    func printError(lines: [String]) {
        writeError(Self.text(of: lines))
    }

    /// Shows a line of progress. On a terminal each takes the place of the last, and `nil` clears it.
    func showProgress(_ line: String?) {
        if isInteractive {
            writeError("\r\u{1B}[K" + (line ?? "").printable(limit: 70))
        } else if let line {
            printError(line)
        }
    }

    private static func text(of lines: [String]) -> String {
        lines.map { $0.printable(limit: .max) + "\n" }.joined()
    }
}

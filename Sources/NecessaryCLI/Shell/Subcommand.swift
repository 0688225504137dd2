/// One verb of the `necessary` command.
protocol Subcommand: Sendable {
    var name: String { get }
    /// One line, for the list of commands.
    var summary: String { get }
    /// What follows the name in the usage line.
    var synopsis: String { get }
    /// The body of `--help`.
    var discussion: String { get }
    var options: [CommandOption] { get }

    /// Runs the command. An error that is thrown is printed, and ends the command with ``ExitCode/cannotRun``.
    func run(_ arguments: Arguments, console: Console) async throws -> ExitCode
}

extension Subcommand {
    /// Prints what `explain` makes of each file. One that cannot be read is named, and the rest still get their turn.
    func eachFile(
        in arguments: Arguments, console: Console, explain: (_ path: String, _ text: String) throws -> [String]
    ) throws -> ExitCode {
        guard !arguments.operands.isEmpty else { throw UsageError("name a file, or - for standard input") }
        var code = ExitCode.success
        for path in arguments.operands {
            do {
                console.print(lines: try explain(path, TextFile.read(path, console: console)))
            } catch {
                console.printError("necessary \(name): \(path): \(error)")
                code = .cannotRun
            }
        }
        return code
    }

    var help: [String] {
        ["Usage: necessary \(name) \(synopsis)", ""]
            + discussion.split(separator: "\n", omittingEmptySubsequences: false).map(String.init)
            + ["", "Options:"] + columns((options + [.help]).map { ($0.synopsis, $0.summary) })
    }
}

package enum ExitCode: Int32 {
    case success = 0
    /// The command ran, and something that it checks did not hold.
    case checkFailed = 1
    /// The command was used wrongly, or its input cannot be read.
    case cannotRun = 2
}

/// Indented lines of two aligned columns.
func columns(_ rows: [(String, String)]) -> [String] {
    let width = rows.map(\.0.count).max() ?? 0
    return rows.map { left, right in "  \(left)\(String(repeating: " ", count: width - left.count))  \(right)" }
}

import Foundation

/// The `necessary` command: finds the subcommand, parses its arguments and reports its errors.
package struct NecessaryTool {
    let subcommands: [any Subcommand]

    package static func main() async {
        let streams = StandardStreams()
        let code = await NecessaryTool().run(Array(CommandLine.arguments.dropFirst()), console: streams.console)
        exit(streams.finish(with: code).rawValue)
    }

    package func run(_ words: [String], console: Console) async -> ExitCode {
        guard let name = words.first else {
            console.printError(lines: help)
            return .cannotRun
        }
        if CommandOption.help.isSpelled(name) || words == ["help"] {
            console.print(lines: help)
            return .success
        }
        if name == "help" {
            return await run([words[1], "--help"], console: console)
        }
        guard let subcommand = subcommands.first(where: { $0.name == name }) else {
            console.printError(lines: ["necessary: unknown command '\(name)'", "Try 'necessary --help'."])
            return .cannotRun
        }
        return await run(subcommand, words: words.dropFirst(), console: console)
    }

    private func run(_ subcommand: any Subcommand, words: ArraySlice<String>, console: Console) async -> ExitCode {
        let command = "necessary \(subcommand.name)"
        do {
            let arguments = try Arguments(words, options: subcommand.options + [.help])
            guard !arguments.has(.help) else {
                console.print(lines: subcommand.help)
                return .success
            }
            return try await subcommand.run(arguments, console: console)
        } catch let error as UsageError {
            console.printError(lines: ["\(command): \(error)", "Try '\(command) --help'."])
        } catch {
            console.printError("\(command): \(error)")
        }
        return .cannotRun
    }

    private var help: [String] {
        ["Usage: necessary COMMAND [OPTION...]", "", "Tools for the server side of the Necessary phone SDKs.", ""]
            + ["Commands:"] + columns(subcommands.map { ($0.name, $0.summary) })
            + ["", "Run 'necessary COMMAND --help' for the options of a command."]
    }
}

extension NecessaryTool {
    package init() {
        subcommands = [
            AttestCommand(), DemoCommand(), JudgeCommand(), KeygenCommand(), ReceiptCommand(), ReleaseCommand(),
            ReplayCommand(), SchemaCommand(), SimulateCommand(), VectorsCommand(),
        ]
    }
}

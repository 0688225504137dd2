import Testing

@testable import NecessaryCLI

struct ToolTests {
    /// Prints what it was given.
    struct Echo: Subcommand {
        let name = "echo"
        let summary = "Repeat."
        let synopsis = "[WORD...]"
        let discussion = "Repeats its words."
        let options = [
            CommandOption(name: "fail", summary: "Fail."),
            CommandOption(name: "to", valueName: "NAME", summary: "Who."),
        ]

        func run(_ arguments: Arguments, console: Console) async throws -> ExitCode {
            guard arguments.operands != ["throw"] else { throw InputError("thrown") }
            console.print(
                "\(arguments.value(of: options[1]) ?? "nobody"): \(arguments.operands.joined(separator: ","))")
            return arguments.has(options[0]) ? .checkFailed : .success
        }
    }

    func run(_ line: String) async -> Outcome {
        await Outcome(of: line.split(separator: " ").map(String.init), tool: NecessaryTool(subcommands: [Echo()]))
    }

    @Test(arguments: [
        ("echo a --to b c", "b: a,c"), ("echo --to=b=c -", "b=c: -"), ("echo --to= a", ": a"),
        ("echo -- --fail -h --", "nobody: --fail,-h,--"), ("echo \u{1B}[2J\r", #"nobody: \u{1b}[2J\u{d}"#),
    ])
    func parsesOptionsAndOperands(line: String, printed: String) async {
        #expect(await run(line) == Outcome(output: printed + "\n"))
    }

    @Test(arguments: [
        ("echo --too=secret", "unknown option '--too'"), ("echo -x", "unknown option '-x'"),
        ("echo --to", "--to needs a value"), ("echo --fail=1", "--fail takes no value"),
        ("echo --to a --to b", "--to is given twice"),
    ])
    func namesWrongUsage(line: String, cause: String) async {
        let errors = "necessary echo: \(cause)\nTry 'necessary echo --help'.\n"
        #expect(await run(line) == Outcome(code: .cannotRun, errors: errors))
    }

    @Test func exitCodesAreConventional() async {
        #expect(await run("echo").code.rawValue == 0)
        #expect(await run("echo --fail").code.rawValue == 1)
        #expect(await run("ehco").code.rawValue == 2)
        #expect(await run("echo throw") == Outcome(code: .cannotRun, errors: "necessary echo: thrown\n"))
    }

    @Test(arguments: ["--help", "-h", "help", "help help"])
    func listsTheCommands(line: String) async {
        let outcome = await run(line)
        #expect(outcome.code == .success)
        #expect(outcome.output.contains("Commands:\n  echo  Repeat.\n"))
        #expect(await run("") == Outcome(code: .cannotRun, errors: outcome.output))
    }

    @Test(arguments: ["echo --help", "echo a -h", "help echo"])
    func explainsACommand(line: String) async {
        let help = """
            Usage: necessary echo [WORD...]

            Repeats its words.

            Options:
              --fail     Fail.
              --to NAME  Who.
              --help     Show this help.

            """
        #expect(await run(line) == Outcome(output: help))
    }
}

import Foundation
import NecessaryCore
import NecessaryCrypto

struct KeygenCommand: Subcommand {
    private static let variable: String = "NECESSARY_KEYS"
    private static let add: CommandOption = CommandOption(name: "add", summary: "Step 1: add a key, not yet used.")
    private static let makeCurrent: CommandOption = CommandOption(
        name: "make-current", valueName: "ID", summary: "Step 2: use that key from now on.")
    private static let retire: CommandOption = CommandOption(
        name: "retire", valueName: "ID", summary: "Step 3: drop a key that no PIN needs any more.")
    private static let list: CommandOption = CommandOption(name: "list", summary: "Show the keys' IDs, and no secret.")

    let name: String = "keygen"
    let summary: String = "Print a new keyring, or take one through a step of a rotation."
    let synopsis: String = "[--add | --make-current ID | --retire ID | --list] [FILE]"
    let discussion: String = """
        Prints a keyring as one line, fit for an environment variable such as \(variable).

        With an option it starts from the keyring in FILE ('-' is standard input), or else from the one in
        \(variable). Give each step's result to every server before you take the next step.
        """
    let options: [CommandOption] = [add, makeCurrent, retire, list]

    var keyringInEnvironment: String? = ProcessInfo.processInfo.environment[variable]

    func run(_ arguments: Arguments, console: Console) throws -> ExitCode {
        let chosen = options.filter(arguments.has)
        guard chosen.count <= 1 else { throw UsageError("take one step at a time") }
        // An operand is never quoted back, since it may be a keyring that was pasted in place of a file's name.
        guard arguments.operands.count <= chosen.count else {
            throw UsageError("one FILE is read, and only for an option")
        }
        guard let option = chosen.first else {
            console.print(try Keyring.generate().secretLine)
            return .success
        }

        let old = try Keyring(secretLine: line(in: arguments.operands.first, console: console))
        guard option != Self.list else {
            console.print(lines: old.keyIDs.map { $0 == old.currentKeyID ? "\($0) current" : "\($0)" })
            return .success
        }
        let new = try option == Self.add ? old.addingKey() : stepping(old, by: option, in: arguments)
        console.print(try new.secretLine)
        console.printError("This is a \(new).")
        return .success
    }

    private func stepping(_ keyring: Keyring, by option: CommandOption, in arguments: Arguments) throws -> Keyring {
        guard let id = arguments.value(of: option).flatMap(ServerKeyID.init) else {
            throw UsageError("a key's ID is eight hexadecimal digits, as --list shows")
        }
        return try option == Self.retire ? keyring.retiring(id) : keyring.makingCurrent(id)
    }

    private func line(in file: String?, console: Console) throws -> String {
        guard let file else {
            guard let keyringInEnvironment else { throw UsageError("name a FILE, or set \(Self.variable)") }
            return keyringInEnvironment
        }
        let text: String
        do {
            text = try TextFile.read(file, console: console)
        } catch {
            throw InputError("cannot read the keyring's file: \(error)")
        }
        // A file of environment variables serves as well as the bare line. Its comments can be cut off, since a keyring
        // holds no "#".
        let lines = text.split(separator: "\n").map { $0.prefix { $0 != "#" } }
        let values = lines.compactMap { $0.firstMatch(of: /(?:^|\W)NECESSARY_KEYS["']?\s*[=:]\s*["']?([\w.:-]*)/)?.1 }
        let setsVariables = lines.contains { $0.contains("=") }
        if setsVariables, values.isEmpty {
            throw InputError("the keyring's file sets variables, but not \(Self.variable)")
        }
        return String(values.last ?? lines.joined()[...])
    }
}

import NecessaryTesting

/// The command lines of `necessary`. An input's first byte chooses one, and its lines stand for the question marks.
///
/// No question mark is a path, so no input reaches a file outside its folder.
struct OptionsTarget: ExchangeTarget {
    private struct Command {
        let line: String
        let values: [String]
        var file: String = ""
    }

    private let commands: [Command]

    init() throws {
        // The seeds name a key, so each process must make the same ones.
        let dice = Dice(seed: 0)
        let keys = try Keyring.generate(random: dice).addingKey(random: dice)
        let unused = try needed(keys.keyIDs.first { $0 != keys.currentKeyID })
        let signer = CleanMeasurements.androidApp.signerSHA256.hex
        commands = [
            // This subcommand opens no file, so its whole line can change.
            Command(line: "schema ? ? ? ? ? ?", values: ["--prefix=a_", "--after", "1", "--online", "--", "postgres"]),
            Command(
                line: "replay FILE --enforce-from ? --budget ? --hold-budget ?", values: ["2026-09-02", "1%", "0.001"],
                file: FilesTarget.history),
            Command(
                line: "release record --into NEW --package ? --signer ? --store ? --expected-word ?",
                values: ["org.example.app", signer, "org.example.store", "frida"]),
            Command(line: "release record --into NEW --bundle-id ? --team ?", values: ["org.example", "ABCDE12345"]),
            Command(line: "keygen FILE --make-current ?", values: ["\(unused)"], file: try keys.secretLine),
            Command(line: "keygen FILE --retire ?", values: ["\(unused)"], file: try keys.secretLine),
        ]
    }

    func seeds() -> [[UInt8]] {
        commands.enumerated().map { index, command in [UInt8(index)] + command.values.joined(separator: "\n").utf8 }
    }

    func check(_ input: [UInt8]) async throws -> Bool {
        let command = commands[Int(input.first ?? 0) % commands.count]
        var values = String(decoding: input.dropFirst(), as: UTF8.self).pieces(between: "\n")[...]
        let run = try CommandRun(file: Array(command.file.utf8))
        let words = run.words(of: command.line).compactMap { $0 == "?" ? values.popFirst() : $0 }
        return try await run.succeeds(with: words)
    }
}

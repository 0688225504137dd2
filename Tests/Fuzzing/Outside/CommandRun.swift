import Foundation
import NecessaryCLI
import NecessaryTesting

/// One run of `necessary`, with a folder of its own.
///
/// It may not trap or print a control character, and if it cannot run it must say why.
final class CommandRun {
    private let folder: URL = FileManager.default.temporaryDirectory.appendingPathComponent("necessary-\(UUID())")

    init(file: [UInt8]) throws {
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: false)
        try Data(file).write(to: folder.appendingPathComponent("FILE"))
    }

    deinit { try? FileManager.default.removeItem(at: folder) }

    /// The words of a command line, in which `FILE` stands for the file, and `NEW` for one that does not exist yet.
    func words(of line: String) -> [String] {
        line.pieces(between: " ").map { ["FILE", "NEW"].contains($0) ? folder.appendingPathComponent($0).path : $0 }
    }

    func succeeds(with words: [String]) async throws -> Bool {
        let output = Locked("")
        let errors = Locked("")
        let console = Console(
            readInput: { [] }, writeOutput: { text in output.withLock { $0 += text } },
            writeError: { text in errors.withLock { $0 += text } })
        let code = await NecessaryTool().run(words, console: console)

        for line in (output.withLock { $0 } + errors.withLock { $0 }).pieces(between: "\n") {
            try requireOnePrintableLine(line, as: "each line of output")
        }
        try require(code != .cannotRun || errors.withLock { !$0.isEmpty }, "a command that cannot run says why")
        return code == .success
    }
}

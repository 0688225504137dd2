import Foundation
import NecessaryTesting

struct VectorsCommand: Subcommand {
    let name: String = "vectors"
    let summary: String = "Run the test vectors against this library."
    let synopsis: String = "[DIR]"
    let options: [CommandOption] = []
    let discussion: String = """
        Runs every .json file in DIR and its subfolders, apart from schema.json, and
        names the vectors that fail. DIR is ./Vectors by default, and may be one file.

        Exits with 1 if a vector fails, and with 2 if a file cannot be read.
        """

    func run(_ arguments: Arguments, console: Console) async throws -> ExitCode {
        guard arguments.operands.count <= 1 else { throw UsageError("name one folder") }
        var outcomes: [VectorRunner.Outcome] = []
        for path in try files(at: arguments.operands.first ?? "Vectors") {
            do {
                outcomes += try await VectorRunner().run(
                    fileContents: Array(TextFile.read(path, console: console).utf8))
            } catch {
                throw InputError("\(path): \(error)")
            }
        }
        let failures = outcomes.compactMap { outcome in outcome.failure.map { "FAIL \(outcome.name): \($0)" } }
        console.print(lines: failures + ["\(outcomes.count - failures.count) passed, \(failures.count) failed"])
        return failures.isEmpty ? .success : .checkFailed
    }

    private func files(at path: String) throws -> [String] {
        guard (try? FileManager.default.contentsOfDirectory(atPath: path)) != nil else { return [path] }
        let files = try FileManager.default.subpathsOfDirectory(atPath: path).filter { entry in
            let parts = entry.split(separator: "/")
            return entry.hasSuffix(".json") && parts.last != "schema.json" && !parts.contains { $0.hasPrefix(".") }
        }
        guard !files.isEmpty else { throw InputError("\(path): there is no file of vectors in it") }
        return files.sorted().map { "\(path)/\($0)" }
    }
}

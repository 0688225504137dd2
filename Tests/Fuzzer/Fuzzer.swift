import Foundation
import Fuzzing
import NecessaryCore

/// The program behind `make fuzz`, `make leaks` and `make compare-json`.
@main
enum Fuzzer {
    private static let usage: String = """
        Usage: Fuzzer TARGET [FOLDER | FILE] [libFuzzer's options]
               Fuzzer seed TARGET FOLDER
               Fuzzer leaks REQUESTS
               Fuzzer read-json
        Targets: \((Parser.allCases.map(\.rawValue) + Exchange.allCases.map(\.rawValue)).joined(separator: ", "))
        """

    static func main() {
        let arguments = Array(CommandLine.arguments.dropFirst())
        do {
            if arguments.count == 3, arguments[0] == "seed", let target = try Target(named: arguments[1]) {
                try write(target.seeds(), to: URL(fileURLWithPath: arguments[2]))
            } else if arguments.count == 2, arguments[0] == "leaks", let requests = Int(arguments[1]) {
                try blocking { try await LeakCheck().run(requests: requests) }
            } else if arguments == ["read-json"] {
                readJSON()
            } else if let target = try arguments.first.flatMap(Target.init(named:)) {
                exit(target.fuzz())
            } else {
                fail(usage)
            }
        } catch {
            fail("\(error)")
        }
    }

    private static func write(_ seeds: [[UInt8]], to folder: URL) throws {
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        for (number, seed) in seeds.enumerated() {
            try Data(seed).write(to: folder.appendingPathComponent("\(number)"))
        }
    }

    /// Each line in is a document in hexadecimal. Each line out is its value, or empty if it is refused.
    private static func readJSON() {
        while let document = readLine().flatMap({ Hex.decode($0.utf8) }) {
            print(String(decoding: (try? JSONValue(parsing: document))?.serialized() ?? [], as: UTF8.self))
        }
    }

    private static func fail(_ message: String) -> Never {
        FileHandle.standardError.write(Data((message + "\n").utf8))
        exit(EXIT_FAILURE)
    }
}

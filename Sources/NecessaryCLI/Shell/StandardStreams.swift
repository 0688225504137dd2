import Foundation
import NecessaryCore

/// The process's real streams.
struct StandardStreams {
    /// The `errno` of the first write to standard output that failed.
    private let outputFailure: Locked<Int32?> = Locked(nil)

    init() {
        signal(SIGPIPE, SIG_IGN)
    }

    var console: Console {
        var console = Console(
            readInput: { () throws(InputError) in try TextFile.bytes(from: STDIN_FILENO) },
            writeOutput: { text in outputFailure.withLock { $0 = $0 ?? Self.write(text, to: STDOUT_FILENO) } },
            writeError: { text in _ = Self.write(text, to: STDERR_FILENO) })
        console.isInteractive = isatty(STDERR_FILENO) == 1
        return console
    }

    /// The code to exit with. Lost output is an error, unless the reader chose to stop, as `head` does.
    func finish(with code: ExitCode) -> ExitCode {
        guard let failure = outputFailure.withLock({ $0 }), failure != EPIPE else { return code }
        console.printError("necessary: cannot write the output: \(String(cString: strerror(failure)))")
        return .cannotRun
    }

    /// Writes all of a text, and returns the `errno` of a failure, or `nil`.
    private static func write(_ text: String, to descriptor: Int32) -> Int32? {
        var remaining = ArraySlice(text.utf8)
        while !remaining.isEmpty {
            let count = remaining.withUnsafeBytes { Foundation.write(descriptor, $0.baseAddress, $0.count) }
            if count < 0, errno != EINTR { return errno }
            remaining.removeFirst(max(count, 0))
        }
        return nil
    }
}

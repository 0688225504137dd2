import Foundation

/// Reads a file of any size, line by line.
final class LineFile {
    /// The longest line in bytes, which is far above any real one. It stops a file with no line ends from filling the
    /// memory.
    private static let longestLine: Int = 1 << 16

    private let file: UnsafeMutablePointer<FILE>
    private var number: Int = 0

    /// Opens the file at `path`, or standard input for `-`.
    init(_ path: String) throws(InputError) {
        guard let file = path == "-" ? fdopen(dup(STDIN_FILENO), "r") : fopen(path, "r") else { throw .system }
        self.file = file
    }

    deinit {
        fclose(file)
    }

    /// The next line without its end, or `nil` after the last.
    func next() throws(InputError) -> [UInt8]? {
        var line: [UInt8] = []
        number += 1
        while case let byte = getc_unlocked(file), byte != Int32(UInt8(ascii: "\n")) {
            guard byte != EOF else {
                guard ferror(file) == 0 else { throw .system }
                return line.isEmpty ? nil : line
            }
            guard line.count < Self.longestLine else {
                throw InputError(
                    "line \(number): longer than 64 KiB; each line must be one object, and end in a line feed")
            }
            line.append(UInt8(truncatingIfNeeded: byte))
        }
        return line
    }
}

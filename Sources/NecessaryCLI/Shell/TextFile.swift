import Foundation
import NecessaryCore

/// Why a file cannot be used. It leaves naming the file to whoever prints it.
package struct InputError: Error, Equatable, CustomStringConvertible {
    package let description: String

    init(_ description: String) {
        self.description = description
    }

    /// Why the last system call failed.
    static var system: InputError { InputError(String(cString: strerror(errno))) }
}

/// Reads text as editors and shells save it.
enum TextFile {
    /// The size of the largest file, which is far above any real input. It stops a wrong path from filling the memory.
    private static let maximumMebibytes: Int = 4

    /// The text at `path`, or on standard input for `-`.
    static func read(_ path: String, console: Console) throws(InputError) -> String {
        guard path != "-" else { return try decode(console.readInput()) }
        let descriptor = open(path, O_RDONLY)
        guard descriptor >= 0 else { throw .system }
        defer { close(descriptor) }
        return try decode(bytes(from: descriptor))
    }

    static func bytes(from descriptor: Int32) throws(InputError) -> [UInt8] {
        var bytes: [UInt8] = []
        var buffer = [UInt8](repeating: 0, count: 1 << 16)
        while bytes.count <= maximumMebibytes << 20 {
            let count = Foundation.read(descriptor, &buffer, buffer.count)
            if count == 0 { return bytes }
            if count < 0, errno != EINTR { throw .system }
            bytes += buffer.prefix(max(count, 0))
        }
        throw InputError("larger than \(maximumMebibytes) MiB")
    }

    static func decode(_ bytes: [UInt8]) throws(InputError) -> String {
        guard let text = String(savedAs: bytes) else {
            throw InputError("not text in UTF-8 or UTF-16; save it as UTF-8")
        }
        return text
    }

    /// Replaces the file in one step, so that neither a crash nor a server that reads it meets half of it.
    static func write(_ bytes: [UInt8], to path: String) throws(InputError) {
        do {
            try Data(bytes).write(to: URL(fileURLWithPath: path).resolvingSymlinksInPath(), options: .atomic)
        } catch {
            throw InputError("cannot be written: \(error.localizedDescription)")
        }
    }

    /// Throws unless the file's folder can be written to, so that a long run can find that out before it begins.
    static func requireWritable(_ path: String) throws(InputError) {
        guard access(URL(fileURLWithPath: path).deletingLastPathComponent().path, W_OK) == 0 else {
            throw InputError("\(path): its folder cannot be written to")
        }
    }

    /// Replaces the file as `write` does, and names the path in its error.
    static func save(_ bytes: [UInt8], to path: String) throws(InputError) {
        do {
            try write(bytes, to: path)
        } catch {
            throw InputError("\(path): \(error)")
        }
    }
}

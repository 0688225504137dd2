import Foundation
import NecessaryCore

/// Why a file cannot be used. It leaves naming the file to whoever prints it.
struct InputError: Error, Equatable, CustomStringConvertible {
    let description: String

    init(_ description: String) {
        self.description = description
    }
}

/// Reads text as editors and shells save it.
enum TextFile {
    /// Far above any real input. It stops a wrong path from filling the memory.
    private static let maximumMebibytes: Int = 4

    /// The text at `path`, or on standard input for `-`.
    static func read(_ path: String, console: Console) throws(InputError) -> String {
        guard path != "-" else { return try decode(console.readInput()) }
        let descriptor = open(path, O_RDONLY)
        guard descriptor >= 0 else { throw systemError }
        defer { close(descriptor) }
        return try decode(bytes(from: descriptor))
    }

    static func bytes(from descriptor: Int32) throws(InputError) -> [UInt8] {
        var bytes: [UInt8] = []
        var buffer = [UInt8](repeating: 0, count: 1 << 16)
        while bytes.count <= maximumMebibytes << 20 {
            let count = Foundation.read(descriptor, &buffer, buffer.count)
            if count == 0 { return bytes }
            if count < 0, errno != EINTR { throw systemError }
            bytes += buffer.prefix(max(count, 0))
        }
        throw InputError("larger than \(maximumMebibytes) MiB")
    }

    /// UTF-8 or UTF-16 in either order, with or without a byte-order mark. CRLF becomes LF.
    static func decode(_ bytes: [UInt8]) throws(InputError) -> String {
        guard let text = unicode(in: bytes), !text.utf8.contains(0) else {
            throw InputError("not text in UTF-8 or UTF-16; save it as UTF-8")
        }
        return String(text.unicodeScalars.drop { $0 == "\u{FEFF}" }).replacingOccurrences(of: "\r\n", with: "\n")
    }

    /// Without a mark, UTF-16 shows in the zero half of its first character, which is ASCII in every input.
    private static func unicode(in bytes: [UInt8]) -> String? {
        guard bytes.count >= 2 else { return String(strictUTF8: bytes) }
        switch (bytes[0], bytes[1]) {
        case (0xFE, 0xFF), (0, _): return utf16(in: bytes, highByteAt: 0)
        case (0xFF, 0xFE), (_, 0): return utf16(in: bytes, highByteAt: 1)
        default: return String(strictUTF8: bytes)
        }
    }

    private static func utf16(in bytes: [UInt8], highByteAt high: Int) -> String? {
        guard bytes.count.isMultiple(of: 2) else { return nil }
        let units = stride(from: 0, to: bytes.count, by: 2).map {
            UInt16(bytes[$0 + high]) << 8 | UInt16(bytes[$0 + 1 - high])
        }
        let text = String(decoding: units, as: UTF16.self)
        return text.utf16.elementsEqual(units) ? text : nil
    }

    private static var systemError: InputError {
        InputError(String(cString: strerror(errno)))
    }
}

import Foundation

/// A file that an option names.
struct OptionFile {
    let path: String

    /// Reads and parses the file. An error names the file and the cause.
    func read<Value>(as parse: ([UInt8]) throws -> Value) throws(StartError) -> Value {
        guard let contents = FileManager.default.contents(atPath: path) else {
            let cause = access(path, R_OK) == 0 ? "it is not a file" : String(cString: strerror(errno))
            throw StartError("cannot read \(path): \(cause)")
        }
        do {
            return try parse(Array(contents))
        } catch {
            throw StartError("\(path): \(error)")
        }
    }
}

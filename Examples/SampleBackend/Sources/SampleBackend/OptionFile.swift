import Foundation

/// A file that an option names.
struct OptionFile {
    let path: String

    /// An error names the file and the cause.
    func read<Value>(as parse: ([UInt8]) throws -> Value) throws(StartError) -> Value {
        let contents: Data
        do {
            contents = try Data(contentsOf: URL(fileURLWithPath: path))
        } catch {
            throw StartError("cannot read \(path): \(error.localizedDescription)")
        }
        do {
            return try parse(Array(contents))
        } catch {
            throw StartError("\(path): \(error)")
        }
    }
}

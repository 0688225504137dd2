internal import CNecessaryCrypto
import NecessaryCore

extension Bytes32 {
    /// The 32 bytes that an OpenSSL call writes.
    init(from operation: String, _ write: (UnsafeMutableRawPointer) -> Bool) throws {
        self = .zero
        guard Swift.withUnsafeMutablePointer(to: &words, { write($0) }) else { throw CouldNotCheck(openSSL: operation) }
    }

    func withPointer<Result>(_ body: (UnsafeRawPointer) throws -> Result) rethrows -> Result {
        try withUnsafePointer(to: words) { try body($0) }
    }
}

extension NecessaryVerdict {
    func answer(to operation: String) throws -> Bool {
        switch self {
        case .yes: true
        case .no: false
        case .failed: throw CouldNotCheck(openSSL: operation)
        }
    }
}

extension CouldNotCheck {
    init(openSSL operation: String) {
        self.init(.cryptographyFailed, "OpenSSL failed at \(operation)")
    }
}

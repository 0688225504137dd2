internal import CNecessaryCrypto
import NecessaryCore

extension Bytes32 {
    /// Computes the SHA-256 of `bytes`. It throws only if OpenSSL cannot run.
    public init(sha256Of bytes: [UInt8]) throws {
        try self.init(from: "SHA-256") { necessary_sha256(bytes, bytes.count, $0) }
    }

    /// Computes the SHA-256 of the UTF-8 of `text`. It throws only if OpenSSL cannot run.
    public init(sha256Of text: String) throws {
        var text = text
        try self.init(from: "SHA-256") { digest in
            text.withUTF8 { necessary_sha256($0.baseAddress, $0.count, digest) }
        }
    }

    /// Whether both have the same bytes. It takes the same time wherever the first difference is.
    public func equalsInConstantTime(_ other: Bytes32) -> Bool {
        withPointer { left in other.withPointer { right in necessary_equal(left, right) } }
    }
}

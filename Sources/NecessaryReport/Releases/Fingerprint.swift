import NecessaryCore

/// A certificate's SHA-256, as `keytool`, Gradle, `apksigner` and the Play Console print it.
package enum Fingerprint {
    package static func digest(from text: String) throws(ReleaseError) -> Bytes32 {
        // A label, such as "SHA256:" or "SHA-256 digest:", is whatever ends in the last colon that follows no pair.
        let groups = text.lowercased().split(separator: ":").map { $0.filter { !$0.isWhitespace } }
        let lastOfLabel = groups.lastIndex { !$0.allSatisfy(\.isHexDigit) }
        let start = lastOfLabel.map { $0 + 1 } ?? 0
        let digits = groups[start...].joined()
        if let fingerprint = Bytes32(hex: digits) { return fingerprint }
        let hint =
            digits.count == 40 ? "is a SHA-1 fingerprint; give the SHA-256 one" : "is not 32 bytes in hexadecimal"
        throw ReleaseError("the signer \(text.quoted) \(hint)")
    }
}

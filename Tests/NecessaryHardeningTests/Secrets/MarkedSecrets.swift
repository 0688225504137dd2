import Foundation
import NecessaryTesting

/// Secrets, and the search for each way in which one could be written. The sample backend's tests link to this file.
struct MarkedSecrets {
    private var spellings: [(name: String, text: String)] = []
    /// Bytes that are printed as numbers, with one comma for whatever stands between them.
    private var numberLists: [(name: String, text: String)] = []

    /// - Parameter isGuessable: Whether its plain SHA-256 would give it away too.
    @discardableResult
    mutating func mark(_ secret: String, as name: String, isGuessable: Bool = false) -> String {
        // A short number can turn up by chance within a longer one, or in hex.
        let isShortNumber = secret.count < 12 && secret.allSatisfy(\.isNumber)
        spellings.append((name, isShortNumber ? " \(secret) " : secret))
        mark(Array(secret.utf8), as: name)
        if let raw = Bytes32(base64URL: String(secret.suffix(43))) { mark(raw.bytes, as: name) }
        if isGuessable, let digest = try? Bytes32(sha256Of: secret) { mark(digest.bytes, as: "the hash of \(name)") }
        return secret
    }

    mutating func mark(_ bytes: [UInt8], as name: String) {
        var texts = ["%02x", "%02X", "%%%02X"].map { format in bytes.map { String(format: format, $0) }.joined() }
        // Within a longer message, a secret can begin at any of three places in a group of base64.
        for skipped in 0..<3 {
            let rest = bytes.dropFirst(skipped)
            let text = Data(rest.dropLast(rest.count % 3)).base64EncodedString()
            texts += [text, text.replacing("+", with: "-").replacing("/", with: "_")]
        }
        spellings += texts.filter { $0.count >= 8 }.map { (name, $0) }
        numberLists.append((name, bytes.map(String.init).joined(separator: ",")))
        // `dump` shows a `Bytes32` as four numbers, so the first of them is looked for too.
        if bytes.count == 32 {
            spellings.append((name, "\(bytes.withUnsafeBytes { $0.loadUnaligned(as: UInt64.self) })"))
        }
    }

    /// The names of those that `text` gives away.
    func found(in text: String) -> Set<String> {
        let digits = UInt8(ascii: "0")...UInt8(ascii: "9")
        let words = text.utf8.map { digits.contains($0) || isalpha(Int32($0)) != 0 ? $0 : UInt8(ascii: " ") }
        let numbers = text.utf8.split { !digits.contains($0) }.joined(separator: ",".utf8)
        return Self.names(of: spellings, in: "\(text) \(String(decoding: words, as: UTF8.self)) ")
            .union(Self.names(of: numberLists, in: String(decoding: Array(numbers), as: UTF8.self)))
    }

    private static func names(of needles: [(name: String, text: String)], in text: String) -> Set<String> {
        text.replacingOccurrences(of: "\0", with: " ").withCString { text in
            Set(needles.filter { strstr(text, $0.text) != nil }.map(\.name))
        }
    }
}

/// All that printing a value can show.
func printed(_ value: Any) -> String {
    var text = "\(String(describing: value))\n\(String(reflecting: value))\n"
    dump(value, to: &text)
    return text + ((value as? any Error)?.localizedDescription ?? "")
}

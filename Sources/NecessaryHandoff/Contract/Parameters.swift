/// A query or a form. `+` is itself: no value holds a space, and apps leave the one in a version unescaped.
package struct Parameters: Sendable {
    private var values: [[UInt8]: String] = [:]

    init?(_ text: String) {
        self.init(text, longest: Contract.longestMessage)
    }

    /// Reads `text`, or returns `nil` if it is too long, has a broken escape or gives a name twice.
    package init?(_ text: String, longest: Int) {
        guard text.utf8.count <= longest else { return nil }
        for pair in text.pieces(between: "&") where !pair.isEmpty {
            let (name, value) = pair.cut(at: "=")
            guard let name = Self.unescaped(name), let value = Self.unescaped(value ?? ""),
                values.updateValue(String(decoding: value, as: UTF8.self), forKey: name) == nil
            else { return nil }
        }
    }

    package subscript(name: String) -> String? { values[Array(name.utf8)] }

    private static func unescaped(_ text: String) -> [UInt8]? {
        var bytes: [UInt8] = []
        var rest = Array(text.utf8)[...]
        while let byte = rest.popFirst() {
            if byte == UInt8(ascii: "%") {
                guard let escaped = Hex.decode(rest.prefix(2).map(\.asciiLowercased))?.first else { return nil }
                bytes.append(escaped)
                rest = rest.dropFirst(2)
            } else {
                bytes.append(byte)
            }
        }
        return bytes
    }
}

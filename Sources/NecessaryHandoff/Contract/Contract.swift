/// What the server and the app agree on.
enum Contract {
    static let version: Int64 = 2
    static let challengeMethod: String = "S256"
    static let codeSeconds: Int = 120
    /// The most bytes of a body or a query. Honest ones are a tenth of this.
    static let longestMessage: Int = 4096
    /// The lengths of a state, of which the shortest holds 128 bits in base64url.
    static let stateLengths: ClosedRange<Int> = 22...128
    /// The lengths of a verifier, from RFC 7636, section 4.1.
    static let verifierLengths: ClosedRange<Int> = 43...128
    /// The callback's `error` when the person said no.
    static let declined: String = "access_denied"
}

extension String {
    /// Whether this is so many of RFC 3986's unreserved characters, which need no escape in a URL, a header or HTML.
    func isUnreserved(_ lengths: ClosedRange<Int>) -> Bool {
        lengths.contains(utf8.count) && utf8.allSatisfy(\.isUnreserved)
    }

    /// Whether this can follow an origin, and mean the same to every URL parser.
    package var isRootedPath: Bool {
        let segments = pieces(between: "/")
        return segments.count > 1 && segments[0].isEmpty
            && segments.dropFirst().allSatisfy { $0.isUnreserved(1...128) && $0 != "." && $0 != ".." }
    }

    /// Whether this is `https://` and a lower-case DNS name. Verified links work with no port and no IP address.
    var isRootOrigin: Bool {
        guard let host = after("https://"), host.utf8.count <= 253 else { return false }
        let labels = host.pieces(between: ".")
        return labels.count > 1 && labels.last?.utf8.first?.isASCIIDigit == false
            && labels.allSatisfy { label in
                label.isUnreserved(1...63) && label.first != "-" && label.last != "-"
                    && label.utf8.allSatisfy { $0 == $0.asciiLowercased && !"_~".utf8.contains($0) }
            }
    }

    // These three work on bytes, since a combining mark would hide a separator from `Character`.

    package func after(_ prefix: String) -> String? {
        utf8.starts(with: prefix.utf8) ? String(decoding: utf8.dropFirst(prefix.utf8.count), as: UTF8.self) : nil
    }
}

extension UInt8 {
    package var isUnreserved: Bool {
        isASCIIDigit || (UInt8(ascii: "a")...UInt8(ascii: "z")).contains(asciiLowercased) || "-._~".utf8.contains(self)
    }
}

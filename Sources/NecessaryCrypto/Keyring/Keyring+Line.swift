import NecessaryCore

// A keyring's line has the form `v1.current:ID.hint:KEY.ID:KEY[.ID:KEY…].check:SUM`.
//
// The sum catches a line that was cut or mistyped, which would otherwise load and fail every PIN as wrong.
extension Keyring {
    private static let version: Substring = "v1"

    /// Reads a keyring from its ``secretLine``.
    ///
    /// White space, a byte-order mark and one pair of quotes around the line are ignored.
    ///
    /// - Throws: `ConfigurationError` if the line is empty, malformed, cut short or changed. No error quotes it.
    public init(secretLine: String) throws {
        let line = Self.unwrapped(secretLine)
        guard !line.isEmpty else { throw ConfigurationError("the keyring is empty: 'necessary keygen' makes one") }
        var fields = line.split(separator: ".", omittingEmptySubsequences: false)[...]
        guard fields.first == Self.version else {
            throw ConfigurationError("this is not a keyring, or one of a later version: it must begin with \"v1.\"")
        }
        guard let sum = fields.popLast(), try sum == Self.checkField(after: fields.joined(separator: ".")) else {
            throw ConfigurationError("the keyring was cut short or changed: its check sum does not match")
        }
        let pairs = fields.dropFirst().map { $0.split(separator: ":").map(String.init) }
        let malformed = ConfigurationError("the keyring is malformed")
        guard pairs.count >= 3, pairs.allSatisfy({ $0.count == 2 }),
            pairs[0][0] == "current", let current = ServerKeyID(pairs[0][1]),
            pairs[1][0] == "hint", let hintKey = Bytes32(base64URL: pairs[1][1])
        else { throw malformed }
        let entries: [Entry] = try pairs.dropFirst(2).map { pair in
            guard let id = ServerKeyID(pair[0]), let key = Bytes32(base64URL: pair[1]) else { throw malformed }
            return (id, SecretKey(key))
        }
        try self.init(current: current, entries: entries, hintKey: SecretKey(hintKey))
    }

    /// Every key, in one line that needs no quoting in a shell. Keep it where your database's readers cannot see it.
    public var secretLine: String {
        get throws {
            let head = ["\(Self.version)", "current:\(currentKeyID)", "hint:\(hintKey.revealed.base64URL)"]
            let line = (head + entries.map { "\($0.id):\($0.key.revealed.base64URL)" }).joined(separator: ".")
            return try "\(line).\(Self.checkField(after: line))"
        }
    }

    private static func checkField(after line: String) throws -> String {
        try "check:" + Bytes32(sha256Of: line).hex.prefix(8)
    }

    private static func unwrapped(_ line: String) -> Substring {
        var text = line.drop { $0.isWhitespace || $0 == "\u{FEFF}" }
        while text.last?.isWhitespace == true { text.removeLast() }
        let isQuoted = text.count >= 2 && text.first == text.last && (text.first == "\"" || text.first == "'")
        return isQuoted ? text.dropFirst().dropLast() : text
    }
}

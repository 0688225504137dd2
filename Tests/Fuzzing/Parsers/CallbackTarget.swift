import NecessaryHandoff

/// The URL that opens an app after a sign-in, against a second reading of the specification.
struct CallbackTarget: ParserTarget {
    private struct Zeros: RandomSource {
        func bytes32() -> Bytes32 { .zero }
    }

    private static let origin: String = "https://example.com"
    private static let start: String = origin + HandoffNames().callbackPath + "?"
    private static let state: String = Bytes32.zero.base64URL

    private let pending: SignInClient

    init() throws {
        let offer: JSONValue = [
            "enabled": true, "clients": ["ios"], "codeChallengeMethods": ["S256"], "authorizationPath": "/authorize",
            "exchangePath": "/exchange",
        ]
        let configuration: JSONObject = [
            "contractVersion": 2, "origin": .string(Self.origin), "authentication": ["nativeSignIn": offer],
        ]
        guard let version = ClientVersion("1.0.0") else { throw BrokenProperty(description: "1.0.0 is no version") }
        var client = try SignInClient(origin: Self.origin, platform: .ios, appVersion: version)
        _ = try client.begin(configuration: configuration.serialized(), random: Zeros())
        pending = client
    }

    var seeds: [[UInt8]] {
        let code = Dice(seed: 0).bytes32().base64URL
        return [
            "code=\(code)&state=\(Self.state)", "st%61te=%41\(Self.state.dropFirst())&&x=%fF=+&c%6Fde=\(code)&errors",
        ].map { Array((Self.start + $0).utf8) }
    }

    func check(_ input: [UInt8]) throws -> Bool {
        var client = pending
        let exchange = try? client.complete(callback: String(decoding: input, as: UTF8.self))
        let code = try exchange.flatMap { try JSONObject(parsing: $0.body)["code"]?.string }
        try require(code == Self.code(in: input), "a code is taken exactly when the specification says so")
        try require(!client.isPending, "any callback ends the attempt")
        return exchange != nil
    }

    private static func code(in url: [UInt8]) -> String? {
        guard url.count <= 4096, url.starts(with: start.utf8),
            url.allSatisfy({ (0x21...0x7E).contains($0) && $0 != UInt8(ascii: "#") })
        else { return nil }
        var values: [[UInt8]: [UInt8]] = [:]
        for pair in url.dropFirst(start.utf8.count).split(separator: UInt8(ascii: "&")) {
            let escapedName = pair.prefix { $0 != UInt8(ascii: "=") }
            guard let name = unescaped(escapedName), let value = unescaped(pair.dropFirst(escapedName.count + 1)),
                values.updateValue(value, forKey: name) == nil
            else { return nil }
        }
        func text(_ name: String) -> String? { values[Array(name.utf8)].map { String(decoding: $0, as: UTF8.self) } }
        guard text("state") == state, text("error") == nil else { return nil }
        return text("code").flatMap { Base64URL.decode($0)?.count == 32 ? $0 : nil }
    }

    private static func unescaped(_ text: ArraySlice<UInt8>) -> [UInt8]? {
        let pieces = text.split(separator: UInt8(ascii: "%"), omittingEmptySubsequences: false)
        var bytes = Array(pieces[0])
        for piece in pieces.dropFirst() {
            let digits = piece.prefix(2).compactMap { Character(Unicode.Scalar($0)).hexDigitValue }
            guard digits.count == 2 else { return nil }
            bytes += [UInt8(digits[0] * 16 + digits[1])] + piece.dropFirst(2)
        }
        return bytes
    }
}

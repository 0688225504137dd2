import NecessaryCore
import Testing

struct EncodingTests {
    @Test(arguments: [
        ("", ""), ("f", "Zg"), ("fo", "Zm8"), ("foo", "Zm9v"), ("foobar", "Zm9vYmFy"), ("?>~?", "Pz5-Pw"),
    ])
    func base64URLMatchesKnownSpellings(plain: String, encoded: String) {
        #expect(Base64URL.encode(plain.utf8) == encoded)
        #expect(Base64URL.decode(encoded) == Array(plain.utf8))
        #expect(Base64URL.encodedLength(ofByteCount: plain.utf8.count) == encoded.count)
    }

    @Test(arguments: ["Zg==", "Zg=", "Zh", "Zm9", "Z", "A", "Zm9vA", "Pz5+Pw", "Pz8/", "Zm 9v", "Zm9v\n", "Zm9é"])
    func base64URLRefusesEveryOtherSpelling(text: String) {
        #expect(Base64URL.decode(text) == nil)
    }

    @Test func base64URLHasOneSpellingPerValue() {
        let characters = (0...127).map { String(Unicode.Scalar(UInt8($0))) }
        let accepted = characters.flatMap { first in characters.map { first + $0 } }.compactMap(Base64URL.decode)
        #expect(accepted.sorted { $0[0] < $1[0] } == (0...UInt8.max).map { [$0] })
    }

    @Test func hexIsLowerCasePairs() {
        #expect(Hex.encode([0, 0x9A, 0xFF]) == "009aff")
        #expect(Hex.decode("009aff".utf8) == [0, 0x9A, 0xFF])
        for text in ["009AFF", "009", "0g", "0x00", " 00"] {
            #expect(Hex.decode(text.utf8) == nil)
        }
    }

    @Test(arguments: [
        ("K", "\u{212A}"), (";", "\u{37E}"), ("\u{E9}", "e\u{301}"), ("\u{3A9}e\u{301}", "\u{2126}\u{E9}"),
    ])
    func equivalentSpellingsAreDifferentBytes(left: String, right: String) {
        #expect(left == right)
        #expect(!left.hasSameBytes(as: right))
        #expect(AccountID(left) != AccountID(right))
        #expect(JSONValue.string(left) != .string(right))
    }

    @Test func printableTextHoldsNoControlCharacter() {
        #expect("a\r\n\u{1B}[2J\u{9B}\u{202E}é".printable() == #"a\u{d}\u{a}\u{1b}[2J\u{9b}\u{202e}é"#)
        #expect("abcdef".printable(limit: 3) == "abc…")
        #expect("abc".printable(limit: 3) == "abc")
    }
}

import Foundation
import NecessaryCore
import Testing

@testable import NecessaryCrypto

struct KeyringTests {
    /// Made in Python. Its one key is the bytes 0 to 31.
    let line =
        "v1.current:0000002a.hint:ICEiIyQlJicoKSorLC0uLzAxMjM0NTY3ODk6Ozw9Pj8."
        + "0000002a:AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8.check:e04d09ee"

    func complaint(about line: String) -> String? {
        #expect(throws: ConfigurationError.self) { try Keyring(secretLine: line) }?.description
    }

    func opens(_ token: String, with keyring: Keyring, for purpose: String = "a") throws -> String {
        switch try TokenSealer(keyring, purpose: purpose).open(token) {
        case .fields(var fields): fields.time().map { "\($0.unixSeconds)" } ?? "empty"
        case .unknownKey: "unknown key"
        case .notOurs: "not ours"
        }
    }

    func token(from keyring: Keyring) throws -> String {
        try TokenSealer(keyring, purpose: "a").seal(FieldWriter().adding(Timestamp(unixSeconds: -7)))
    }

    @Test func readsAndWritesTheLine() throws {
        for text in [line, " \(line)\r\n", "\u{FEFF}\(line)", "'\(line)'", "\"\(line)\"\n"] {
            #expect(try Keyring(secretLine: text).secretLine == line)
        }
        let derived = try PurposeKeys(Keyring(secretLine: line), purpose: "pin").current.revealed
        #expect(derived.hex == "242cda30a41227720abc2aa18cbd12f06ef64da293f5e5094a6c344bd81a9ac8")
    }

    @Test func noticesEveryCutAndEveryChangedCharacter() {
        for length in 0..<line.count {
            var changed = Array(line)
            changed[length] = changed[length] == "b" ? "c" : "b"
            #expect(complaint(about: String(line.prefix(length))) != nil)
            #expect(complaint(about: String(changed))?.contains("AAEC") == false)
        }
    }

    @Test func refusesAWellSummedLineThatMakesNoSense() throws {
        let fields = line.split(separator: ".").dropLast().map(String.init)
        let lines = [
            (fields + [fields[3]], "the keyring holds two keys with one ID"),
            ([fields[0], "current:0000002b", fields[2], fields[3]], "the keyring holds no key 0000002b"),
            (Array(fields[..<3]), "the keyring is malformed"), (fields + ["0000002b:AAAA"], "the keyring is malformed"),
        ]
        for (fields, expected) in lines {
            let text = fields.joined(separator: ".")
            #expect(complaint(about: try "\(text).check:\(Bytes32(sha256Of: text).hex.prefix(8))") == expected)
        }
    }

    @Test func serversOneStepApartUnderstandEachOther() throws {
        let first = try Keyring.generate()
        let added = try first.addingKey()
        let switched = try added.makingCurrent(#require(added.keyIDs.last))
        let retired = try switched.retiring(first.currentKeyID)
        let steps = [first, added, switched, retired]
        for (one, next) in zip(steps, steps.dropFirst()) {
            #expect(try opens(token(from: one), with: next) == "-7")
            #expect(try opens(token(from: next), with: one) == "-7")
        }
        #expect(try opens(token(from: first), with: retired) == "unknown key")
        #expect(try first.lastingKey(purpose: "a").revealed == retired.lastingKey(purpose: "a").revealed)
    }

    @Test func refusesStepsThatWouldLoseAKey() throws {
        let keyring = try Keyring(secretLine: line)
        let stranger = try #require(ServerKeyID("0000002b"))
        #expect(throws: ConfigurationError("the keyring holds no key 0000002b")) { try keyring.makingCurrent(stranger) }
        #expect(throws: ConfigurationError("the keyring holds no key 0000002b")) { try keyring.retiring(stranger) }
        #expect(throws: ConfigurationError.self) { try keyring.addingKey().retiring(keyring.currentKeyID) }
    }

    @Test func aTokenServesOnePurposeAndNoBitOfItCanChange() throws {
        let keyring = try Keyring.generate()
        let token = try token(from: keyring)
        #expect(try opens(token, with: keyring, for: "b") == "not ours")
        let bytes = try #require(Base64URL.decode(token))
        for index in bytes.indices {
            var changed = bytes
            changed[index] ^= 1
            #expect(
                try opens(Base64URL.encode(changed), with: keyring)
                    == ((1...4).contains(index) ? "unknown key" : "not ours"))
            #expect(try opens(Base64URL.encode(bytes[..<index]), with: keyring) == "not ours")
        }
    }

    @Test func printingShowsNoKey() throws {
        let keyring = try Keyring(secretLine: line)
        var shown = "\(keyring) \(String(reflecting: keyring))"
        dump(keyring, to: &shown)
        #expect(shown.hasPrefix("keyring of 0000002a (current)"))
        for secret in ["AAECAwQF", "0001020304", "words"] { #expect(!shown.contains(secret)) }
    }
}

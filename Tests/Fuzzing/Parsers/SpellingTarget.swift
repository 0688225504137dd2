import Foundation
import NecessaryCore

/// Base64url, hexadecimal, UUIDs and times. Each reads back what it wrote, and accepts no other spelling.
struct SpellingTarget: ParserTarget {
    var seeds: [[UInt8]] {
        let value = Dice(seed: 0).bytes32()
        return [
            "Zg", "Zm8", "Zm9v", value.base64URL, value.hex, "0f8fad5b-d9cb-469f-A165-70867728950E",
            "2028-02-29T23:59:59Z", "1970-01-01T00:00:00.000Z",
        ].map { Array($0.utf8) }
    }

    func check(_ input: [UInt8]) throws -> Bool {
        try checkWriting(input)
        let text = String(decoding: input, as: UTF8.self)
        return try [readsBase64URL(text), readsHex(text), readsID(text), readsTime(text)].contains(true)
    }

    private func checkWriting(_ bytes: [UInt8]) throws {
        let text = Base64URL.encode(bytes)
        let padded = Base64.encode(bytes)
        try require(padded == Data(bytes).base64EncodedString(), "base64 is written as Foundation writes it")
        try require(text.utf8.count == Base64URL.encodedLength(ofByteCount: bytes.count), "the length is foretold")
        try require(Base64URL.decode(text) == bytes && Base64.decode(padded) == bytes, "base64 reads back")
        try require(Hex.decode(Hex.encode(bytes).utf8) == bytes, "hexadecimal reads back")
        if let id = ReportID(bytes: Array(bytes.prefix(16))) {
            try require(ReportID(id.description) == id, "an ID reads back")
            try require(ReportID(id.description.uppercased()) == id, "an ID reads back in upper case")
        }
        let time = Timestamp(unixSeconds: Int64(UInt32(bigEndianBytes: bytes.prefix(4))))
        try require(Timestamp(rfc3339: time.description) == time, "a time reads back")
    }

    private func readsBase64URL(_ text: String) throws -> Bool {
        let bytes = Base64URL.decode(text)
        let lenient = Base64.decode(text)
        try require(Bytes32(base64URL: text) == bytes.flatMap { Bytes32($0) }, "a nonce is 32 bytes in base64url")
        guard let bytes else { return false }
        try require(Base64URL.encode(bytes).utf8.elementsEqual(text.utf8), "base64url has one spelling")
        try require(lenient == bytes, "the lenient reader agrees")
        return true
    }

    private func readsHex(_ text: String) throws -> Bool {
        let bytes = Hex.decode(text.utf8)
        try require(Bytes32(hex: text) == bytes.flatMap { Bytes32($0) }, "a digest is 32 bytes in hexadecimal")
        guard let bytes else { return false }
        try require(Hex.encode(bytes).utf8.elementsEqual(text.utf8), "hexadecimal has one spelling")
        return true
    }

    private func readsID(_ text: String) throws -> Bool {
        guard let id = ReportID(text) else { return false }
        try require(id.description.equalsIgnoringASCIICase(text), "an ID has one spelling in each case")
        try require(UUID(uuidString: text).map { withUnsafeBytes(of: $0.uuid, Array.init) } == id.bytes, "it is a UUID")
        return true
    }

    private func readsTime(_ text: String) throws -> Bool {
        guard let time = Timestamp(rfc3339: text) else { return false }
        let digits = text.utf8.dropFirst(20).prefix(while: \.isASCIIDigit)
        let fraction = digits.isEmpty ? "" : "." + String(decoding: digits, as: UTF8.self)
        try require(text == time.description.dropLast() + fraction + "Z", "only a fraction is dropped from a time")
        return true
    }
}

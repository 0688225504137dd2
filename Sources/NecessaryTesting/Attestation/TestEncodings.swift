/// Writes DER, for certificates that only tests trust.
package enum DERWriter {
    package static func element(_ identifier: [UInt8], _ content: [UInt8]) -> [UInt8] {
        let digits = Array(UInt32(content.count).bigEndianBytes.drop { $0 == 0 })
        let length = content.count < 0x80 ? [UInt8(content.count)] : [0x80 + UInt8(digits.count)] + digits
        return identifier + length + content
    }

    package static func sequence(_ elements: [UInt8]...) -> [UInt8] { element([0x30], elements.flatMap { $0 }) }
    package static func set(_ elements: [UInt8]...) -> [UInt8] { element([0x31], elements.flatMap { $0 }) }
    package static func octets(_ bytes: some Sequence<UInt8>) -> [UInt8] { element([0x04], Array(bytes)) }

    package static func integer(_ value: Int, identifier: UInt8 = 0x02) -> [UInt8] {
        let digits = Array(UInt64(value).bigEndianBytes.drop { $0 == 0 })
        let needsLeadingZero = digits.isEmpty || digits[0] >= 0x80
        return element([identifier], needsLeadingZero ? [0] + digits : digits)
    }

    package static func explicit(_ tag: Int, _ content: [UInt8]) -> [UInt8] {
        element(tag < 31 ? [0xA0 + UInt8(tag)] : [0xBF] + base128(tag), content)
    }

    static func oid(_ text: String) -> [UInt8] {
        let arcs = text.split(separator: ".").compactMap { Int($0) }
        return element([0x06], ([arcs[0] * 40 + arcs[1]] + arcs.dropFirst(2)).flatMap(base128))
    }

    static func time(_ time: Timestamp) -> [UInt8] {
        element([0x18], time.description.utf8.filter { $0.isASCIIDigit || $0 == UInt8(ascii: "Z") })
    }

    private static func base128(_ value: Int) -> [UInt8] {
        (value < 0x80 ? [] : base128(value >> 7).map { $0 | 0x80 }) + [UInt8(value & 0x7F)]
    }
}

extension CBOR {
    package static func named(_ members: KeyValuePairs<String, CBOR>) -> CBOR {
        .map(Dictionary(members.map { (.text(Array($0.key.utf8)), $0.value) }) { $1 })
    }

    package var encoded: [UInt8] {
        func head(_ major: UInt8, _ number: Int) -> [UInt8] {
            number < 24 ? [major << 5 | UInt8(number)] : [major << 5 | 27] + UInt64(number).bigEndianBytes
        }
        return switch self {
        case .integer(let value): value >= 0 ? head(0, Int(value)) : head(1, Int(-1 - value))
        case .bytes(let bytes): head(2, bytes.count) + bytes
        case .text(let bytes): head(3, bytes.count) + bytes
        case .array(let items): head(4, items.count) + items.flatMap(\.encoded)
        case .map(let members): head(5, members.count) + members.flatMap { $0.encoded + $1.encoded }
        case .simple(let value): head(7, Int(value))
        }
    }
}

/// A key that signs certificates.
package struct TestAuthority: Sendable {
    static let ecdsaWithSHA256: [UInt8] = DERWriter.sequence(DERWriter.oid("1.2.840.10045.4.3.2"))
    static let name: [UInt8] = DERWriter.sequence(
        DERWriter.set(DERWriter.sequence(DERWriter.oid("2.5.4.3"), DERWriter.element([0x0C], Array("Test".utf8)))))

    package let key: SigningKey

    package init() throws {
        key = try SigningKey()
    }

    package var keyInfo: [UInt8] { key.publicKey.coordinates.keyInfo }

    /// Makes a certificate for `subject` that is valid for a year on either side of `time`.
    package func certify(
        _ subject: TestAuthority, serial: Int, at time: Timestamp, isAuthority: Bool = false,
        extensions: [(String, [UInt8])] = []
    ) throws -> [UInt8] {
        let constraints = ("2.5.29.19", DERWriter.sequence(isAuthority ? [0x01, 0x01, 0xFF] : []))
        let list = ([constraints] + extensions).flatMap { DERWriter.sequence(DERWriter.oid($0), DERWriter.octets($1)) }
        let dates = [-365, 365].flatMap { DERWriter.time(time.adding(seconds: $0 * 86_400)) }
        let body = DERWriter.sequence(
            DERWriter.explicit(0, DERWriter.integer(2)), DERWriter.integer(serial), Self.ecdsaWithSHA256, Self.name,
            DERWriter.sequence(dates), Self.name, subject.keyInfo, DERWriter.explicit(3, DERWriter.sequence(list)))
        return DERWriter.sequence(
            body, Self.ecdsaWithSHA256, DERWriter.element([0x03], [0] + (try key.signature(for: body))))
    }
}

import NecessaryTesting

/// DER, and Android's key description.
struct DERTarget: ParserTarget {
    var seeds: [[UInt8]] {
        let app = TestAttestations.applicationID(AndroidApp(package: "org.example.wallet", signerSHA256: .zero))
        let boot = DERWriter.sequence(DERWriter.octets([]), [0x01, 0x01, 0xFF], DERWriter.integer(0, identifier: 0x0A))
        let hardware = DERWriter.explicit(704, boot) + DERWriter.explicit(706, DERWriter.integer(202_701))
        return [
            TestAttestations.keyDescription(challenge: [1, 2, 3], software: app, hardware: hardware),
            TestAttestations.keyDescription(challenge: [], level: 2, software: [], hardware: app),
            DERWriter.set(DERWriter.integer(.max), [0x04, 0x84, 0, 0, 0, 1, 7]),
        ]
    }

    func check(_ input: [UInt8]) throws -> Bool {
        try checkWriting(input)
        let description = try? AndroidKeyDescription(der: input)
        guard let element = DER(whole: input) else {
            try require(description == nil, "a key description is one element")
            return false
        }
        try require(DER(whole: input.dropLast()) == nil, "no byte may be missing")
        try require(DER(whole: input + [0x05, 0]) == nil, "nothing may follow the element")

        // Each slice keeps its place in the input, so the headers are what lies between them.
        var pending = [(element: element, bytes: input[...])]
        while let (element, bytes) = pending.popLast() {
            try check(element, isReadFrom: bytes)
            guard let inner = element.elements else { continue }
            var start = element.content.startIndex
            for element in inner {
                pending.append((element, input[start..<element.content.endIndex]))
                start = element.content.endIndex
            }
            try require(start == bytes.endIndex, "the elements fill their sequence")
        }
        return true
    }

    private func check(_ element: DER, isReadFrom bytes: ArraySlice<UInt8>) throws {
        let content = element.content
        let header = bytes[..<content.startIndex]
        let hasLongTag = header.first.map { $0 & 31 == 31 } == true
        let length = hasLongTag ? header.dropFirst().drop { $0 >= 0x80 }.dropFirst() : header.dropFirst()
        let isShort = length.count == 1 && content.count < 0x80
        let digits = isShort ? length : length.dropFirst()
        try require(content.endIndex == bytes.endIndex, "the content ends the element")
        try require(isShort || (length.count > 1 && length.first == 0x80 + UInt8(digits.count)), "a length is definite")
        try require(Int(bigEndianBytes: digits) == content.count, "the content is as long as the header says")
        if let count = element.count {
            let shortest = DER(whole: DERWriter.integer(count))?.content.drop { $0 == 0 }
            try require((content.first ?? 0x80) < 0x80 && content.drop { $0 == 0 } == shortest, "a count is exact")
        }
    }

    private func checkWriting(_ bytes: [UInt8]) throws {
        let tag = Int(bigEndianBytes: bytes.prefix(3))
        let list = DER(whole: DERWriter.sequence(DERWriter.explicit(tag, DERWriter.octets(bytes))))
        try require(list?.tagged(tag).map { $0?.octets } == [bytes], "tagged octets read back")
        try require(list?.tagged(tag + 1).isEmpty == true, "no other tag finds them")
    }
}

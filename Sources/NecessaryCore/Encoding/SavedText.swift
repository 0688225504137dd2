extension String {
    /// Reads text as editors and shells save it: UTF-8 or UTF-16 in either order, with or without a byte-order mark.
    /// CRLF and CR become LF. It is `nil` for anything else.
    package init?(savedAs bytes: [UInt8]) {
        guard let text = Self.unicode(in: bytes), !text.utf8.contains(0) else { return nil }
        let unmarked = String(text.unicodeScalars.drop { $0 == "\u{FEFF}" })
        self.init(unmarked.map { $0 == "\r\n" || $0 == "\r" ? "\n" : $0 })
    }

    /// Without a mark, UTF-16 shows in the zero half of its first character, which is ASCII in every input.
    private static func unicode(in bytes: [UInt8]) -> String? {
        guard bytes.count >= 2 else { return String(strictUTF8: bytes) }
        switch (bytes[0], bytes[1]) {
        case (0xFE, 0xFF), (0, _): return utf16(in: bytes, highByteAt: 0)
        case (0xFF, 0xFE), (_, 0): return utf16(in: bytes, highByteAt: 1)
        default: return String(strictUTF8: bytes)
        }
    }

    private static func utf16(in bytes: [UInt8], highByteAt high: Int) -> String? {
        guard bytes.count.isMultiple(of: 2) else { return nil }
        let units = stride(from: 0, to: bytes.count, by: 2).map {
            UInt16(bytes[$0 + high]) << 8 | UInt16(bytes[$0 + 1 - high])
        }
        let text = String(decoding: units, as: UTF16.self)
        return text.utf16.elementsEqual(units) ? text : nil
    }
}

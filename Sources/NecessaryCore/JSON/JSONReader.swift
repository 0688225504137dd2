extension JSONValue {
    /// Reads RFC 8259 JSON in UTF-8, at most 32 levels deep and with no member named twice.
    ///
    /// An escape of half a surrogate pair reads as U+FFFD, because two of the SDKs write those.
    public init(parsing bytes: [UInt8]) throws(JSONError) {
        self = try JSONView(parsing: bytes).value
    }
}

extension JSONObject {
    /// Reads JSON as ``JSONValue/init(parsing:)`` does, and requires an object.
    public init(parsing bytes: [UInt8]) throws(JSONError) {
        self = try JSONView(parsingObject: bytes).value.object ?? [:]
    }
}

extension JSONView {
    /// Reads JSON as ``JSONValue/init(parsing:)`` does.
    package init(parsing bytes: [UInt8]) throws(JSONError) {
        var reader = JSONReader(bytes)
        self.init(try reader.document(), at: 0)
    }

    /// Reads JSON as ``JSONValue/init(parsing:)`` does, and requires an object.
    package init(parsingObject bytes: [UInt8]) throws(JSONError) {
        try self.init(parsing: bytes)
        guard isObject else { throw JSONError(fault: .notAnObject, offset: 0) }
    }
}

/// Checks a text and indexes it, in one pass.
private struct JSONReader {
    /// The names so far of one object's members.
    private struct Names {
        var count: Int = 0
        /// The entries of the first members.
        var scanned: Range<Int>
        var later: Set<[UInt8]> = []
    }

    private static var maximumDepth: Int { 32 }
    /// How many members are searched one by one. Further names go in a set, so that a large object is not quadratic
    /// work.
    private static var membersWorthScanning: Int { 32 }

    private var bytes: [UInt8]
    private var offset: Int = 0
    private var entries: [JSONIndex.Entry] = []
    /// The offset of the latest spelling that the writer might not use, such as white space or an escape.
    private var lastOddity: Int = -1

    init(_ bytes: [UInt8]) {
        self.bytes = bytes
        entries.reserveCapacity(bytes.count / 16 + 1)
    }

    mutating func document() throws(JSONError) -> JSONIndex {
        try value(named: JSONIndex.Name(), depth: 0)
        guard next == nil else { throw error(.trailingBytes) }
        return JSONIndex(bytes: bytes, entries: entries)
    }

    // MARK: Structure

    private mutating func value(named name: JSONIndex.Name, depth: Int) throws(JSONError) {
        skipWhiteSpace()
        let start = offset
        let position = entries.count
        entries.append(JSONIndex.Entry())

        var content: Range<Int>?
        let kind: JSONView.Kind
        switch next {
        case UInt8(ascii: "{"): kind = try object(depth: depth + 1)
        case UInt8(ascii: "["): kind = try array(depth: depth + 1)
        case UInt8(ascii: "t"): kind = try literal("true", .bool(true))
        case UInt8(ascii: "f"): kind = try literal("false", .bool(false))
        case UInt8(ascii: "n"): kind = try literal("null", .null)
        case UInt8(ascii: "\""):
            content = try string()
            kind = .string
        default: kind = try number()
        }
        let text = content ?? (start..<offset)
        entries[position] = JSONIndex.Entry(
            kind: kind, name: name, text: text, end: entries.count, isPlain: lastOddity < start)
        skipWhiteSpace()
    }

    private mutating func object(depth: Int) throws(JSONError) -> JSONView.Kind {
        guard depth <= Self.maximumDepth else { throw error(.tooDeep) }
        try expect("{")
        skipWhiteSpace()
        if take("}") { return .object }

        var names = Names(scanned: entries.count..<entries.count)
        repeat {
            skipWhiteSpace()
            let start = offset
            let name = try string()
            guard isNew(name, among: &names) else { throw JSONError(fault: .duplicateMember, offset: start) }
            skipWhiteSpace()
            try expect(":")
            try value(named: JSONIndex.Name(bytes: name, tag: bytes.withBytes(in: name, NameTag.init)), depth: depth)
        } while take(",")
        try expect("}")
        return .object
    }

    private func isNew(_ name: Range<Int>, among names: inout Names) -> Bool {
        if names.count <= Self.membersWorthScanning { names.scanned = names.scanned.lowerBound..<entries.count }
        names.count += 1
        let scanned = names.scanned
        guard bytes.withBytes(in: name, { entries.member(named: $0, among: scanned, in: bytes) }) == nil else {
            return false
        }
        return names.count <= Self.membersWorthScanning || names.later.insert(Array(bytes[name])).inserted
    }

    private mutating func array(depth: Int) throws(JSONError) -> JSONView.Kind {
        guard depth <= Self.maximumDepth else { throw error(.tooDeep) }
        try expect("[")
        skipWhiteSpace()
        if take("]") { return .array }

        repeat {
            try value(named: JSONIndex.Name(), depth: depth)
        } while take(",")
        try expect("]")
        return .array
    }

    private mutating func literal(_ spelling: StaticString, _ kind: JSONView.Kind) throws(JSONError) -> JSONView.Kind {
        for index in 0..<spelling.utf8CodeUnitCount {
            try expect(Unicode.Scalar(spelling.utf8Start[index]))
        }
        return kind
    }

    // MARK: Numbers

    private mutating func number() throws(JSONError) -> JSONView.Kind {
        let start = offset
        let isNegative = take("-")
        let magnitude = take("0") ? 0 : try digits()
        let endOfInteger = offset
        if take(".") { _ = try digits() }
        if take("e") || take("E") {
            _ = take("+") || take("-")
            _ = try digits()
        }
        if offset == endOfInteger, !isNegative, let magnitude { return .integer(magnitude) }

        lastOddity = start
        let spelling = String(decoding: bytes[start..<offset], as: UTF8.self)
        if let integer = Int64(spelling) { return .integer(integer) }
        guard let real = Double(spelling), real.isFinite else {
            throw JSONError(fault: .numberOutOfRange, offset: start)
        }
        return .real(real)
    }

    /// Reads one or more digits. Returns their value, unless there are so many that it may not fit.
    private mutating func digits() throws(JSONError) -> Int64? {
        let start = offset
        var value: Int64 = 0
        while let digit = next, digit.isASCIIDigit {
            value = value &* 10 &+ Int64(digit - UInt8(ascii: "0"))
            offset += 1
        }
        guard offset > start else { throw unexpected }
        return offset - start <= 18 ? value : nil
    }

    // MARK: Strings

    /// Reads a string, and returns where its UTF-8 stands. Escapes are replaced in place, which fits because each is
    /// longer than what it stands for.
    private mutating func string() throws(JSONError) -> Range<Int> {
        try expect("\"")
        let start = offset
        var end = try unescapedRun().upperBound
        while take("\\") {
            lastOddity = offset
            for byte in try escape().utf8 { put(byte, at: &end) }
            for index in try unescapedRun() { put(bytes[index], at: &end) }
        }
        try expect("\"")
        return start..<end
    }

    private mutating func put(_ byte: UInt8, at end: inout Int) {
        bytes[end] = byte
        end += 1
    }

    @inline(__always) private mutating func unescapedRun() throws(JSONError) -> Range<Int> {
        let start = offset
        var highest: UInt8 = 0
        offset += bytes.withBytes(in: start..<bytes.count) { rest in
            rest.firstIndex { byte in
                highest = max(highest, byte)
                return byte < 0x20 || byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "\\")
            } ?? rest.count
        }
        if let byte = next, byte < 0x20 { throw error(.unescapedControl) }
        if highest >= 0x7F {
            lastOddity = start
            guard String(strictUTF8: bytes[start..<offset]) != nil else {
                throw JSONError(fault: .invalidUTF8, offset: start)
            }
        }
        return start..<offset
    }

    private mutating func escape() throws(JSONError) -> Unicode.Scalar {
        if take("u") { return try unicodeEscape() }
        let scalar: Unicode.Scalar
        switch next.map(Unicode.Scalar.init) {
        case "\"": scalar = "\""
        case "\\": scalar = "\\"
        case "/": scalar = "/"
        case "b": scalar = "\u{8}"
        case "f": scalar = "\u{C}"
        case "n": scalar = "\n"
        case "r": scalar = "\r"
        case "t": scalar = "\t"
        default: throw error(.invalidEscape)
        }
        offset += 1
        return scalar
    }

    private mutating func unicodeEscape() throws(JSONError) -> Unicode.Scalar {
        var value = try codeUnit()
        let afterFirst = offset
        if (0xD800...0xDBFF).contains(value), take("\\"), take("u"),
            case let second = try codeUnit(), (0xDC00...0xDFFF).contains(second)
        {
            value = 0x10000 + (value - 0xD800) << 10 + (second - 0xDC00)
        } else {
            offset = afterFirst
        }
        return Unicode.Scalar(value) ?? "\u{FFFD}"
    }

    private mutating func codeUnit() throws(JSONError) -> UInt32 {
        var unit: UInt32 = 0
        for _ in 0..<4 {
            guard let digit = next, let nibble = Hex.value(of: digit.asciiLowercased) else {
                throw error(.invalidEscape)
            }
            unit = unit << 4 | UInt32(nibble)
            offset += 1
        }
        return unit
    }

    // MARK: Bytes

    private var next: UInt8? {
        offset < bytes.count ? bytes[offset] : nil
    }

    @inline(__always) private mutating func take(_ character: Unicode.Scalar) -> Bool {
        guard next == UInt8(ascii: character) else { return false }
        offset += 1
        return true
    }

    @inline(__always) private mutating func expect(_ character: Unicode.Scalar) throws(JSONError) {
        guard take(character) else { throw unexpected }
    }

    @inline(__always) private mutating func skipWhiteSpace() {
        guard let byte = next, byte <= UInt8(ascii: " ") else { return }
        lastOddity = offset
        while take(" ") || take("\n") || take("\r") || take("\t") {}
    }

    private var unexpected: JSONError {
        error(next == nil ? .unexpectedEnd : .unexpectedByte)
    }

    private func error(_ fault: JSONError.Fault) -> JSONError {
        JSONError(fault: fault, offset: offset)
    }
}

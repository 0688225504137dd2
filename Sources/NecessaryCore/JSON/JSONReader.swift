extension JSONValue {
    /// Reads RFC 8259 JSON in UTF-8, at most 32 levels deep and with no member named twice.
    ///
    /// An escape of half a surrogate pair reads as U+FFFD, because two of the SDKs write those.
    public init(parsing bytes: [UInt8]) throws(JSONError) {
        self = try bytes.withUnsafeBufferPointer { bytes throws(JSONError) in
            var reader = JSONReader(bytes)
            return try reader.document()
        }
    }
}

extension JSONObject {
    /// Reads JSON as ``JSONValue/init(parsing:)`` does, and requires an object.
    public init(parsing bytes: [UInt8]) throws(JSONError) {
        guard let object = try JSONValue(parsing: bytes).object else {
            throw JSONError(fault: .notAnObject, offset: 0)
        }
        self = object
    }
}

private struct JSONReader {
    private static let maximumDepth: Int = 32
    /// Past this many members, names go in a set so that a large object is not quadratic work.
    private static let membersWorthScanning: Int = 64

    /// `offset` never passes its end.
    private let bytes: UnsafeBufferPointer<UInt8>
    private var offset: Int = 0

    init(_ bytes: UnsafeBufferPointer<UInt8>) {
        self.bytes = bytes
    }

    mutating func document() throws(JSONError) -> JSONValue {
        let value = try value(depth: 0)
        guard next == nil else { throw error(.trailingBytes) }
        return value
    }

    // MARK: Structure

    private mutating func value(depth: Int) throws(JSONError) -> JSONValue {
        skipWhiteSpace()
        defer { skipWhiteSpace() }
        switch next {
        case UInt8(ascii: "{"): return .object(try object(depth: depth + 1))
        case UInt8(ascii: "["): return .array(try array(depth: depth + 1))
        case UInt8(ascii: "\""): return .string(try string())
        case UInt8(ascii: "t"): return try literal("true", .bool(true))
        case UInt8(ascii: "f"): return try literal("false", .bool(false))
        case UInt8(ascii: "n"): return try literal("null", .null)
        default: return try number()
        }
    }

    private mutating func object(depth: Int) throws(JSONError) -> JSONObject {
        guard depth <= Self.maximumDepth else { throw error(.tooDeep) }
        try expect("{")
        skipWhiteSpace()
        if take("}") { return JSONObject(uniqueMembers: []) }
        var members: [JSONObject.Member] = []
        members.reserveCapacity(12)
        var names: Set<[UInt8]> = []
        repeat {
            skipWhiteSpace()
            let start = offset
            let name = try string()
            if members.count == Self.membersWorthScanning {
                names = Set(members.map { Array($0.name.utf8) })
            }
            let isRepeated = names.isEmpty ? members.index(of: name) != nil : !names.insert(Array(name.utf8)).inserted
            guard !isRepeated else { throw JSONError(fault: .duplicateMember, offset: start) }
            skipWhiteSpace()
            try expect(":")
            members.append((name, try value(depth: depth)))
        } while take(",")
        try expect("}")
        return JSONObject(uniqueMembers: members)
    }

    private mutating func array(depth: Int) throws(JSONError) -> [JSONValue] {
        guard depth <= Self.maximumDepth else { throw error(.tooDeep) }
        try expect("[")
        skipWhiteSpace()
        if take("]") { return [] }
        var elements: [JSONValue] = []
        repeat {
            elements.append(try value(depth: depth))
        } while take(",")
        try expect("]")
        return elements
    }

    private mutating func literal(_ spelling: StaticString, _ value: JSONValue) throws(JSONError) -> JSONValue {
        for index in 0..<spelling.utf8CodeUnitCount {
            try expect(Unicode.Scalar(spelling.utf8Start[index]))
        }
        return value
    }

    // MARK: Numbers

    private mutating func number() throws(JSONError) -> JSONValue {
        let start = offset
        _ = take("-")
        if !take("0") { try digits() }
        let endOfInteger = offset
        if take(".") { try digits() }
        if take("e") || take("E") {
            _ = take("+") || take("-")
            try digits()
        }
        let spelling = String(decoding: read(since: start), as: UTF8.self)
        if offset == endOfInteger, let integer = Int64(spelling) { return .integer(integer) }
        guard let real = Double(spelling), real.isFinite else {
            throw JSONError(fault: .numberOutOfRange, offset: start)
        }
        return .real(real)
    }

    private mutating func digits() throws(JSONError) {
        guard next?.isASCIIDigit == true else { throw unexpected }
        while next?.isASCIIDigit == true { offset += 1 }
    }

    // MARK: Strings

    private mutating func string() throws(JSONError) -> String {
        try expect("\"")
        var text = try unescapedRun()
        while take("\\") {
            text.unicodeScalars.append(try escape())
            text += try unescapedRun()
        }
        try expect("\"")
        return text
    }

    private mutating func unescapedRun() throws(JSONError) -> String {
        let start = offset
        var (end, allBits) = (offset, UInt8(0))
        for byte in UnsafeBufferPointer(rebasing: bytes[offset...]) {
            guard byte >= 0x20, byte != UInt8(ascii: "\""), byte != UInt8(ascii: "\\") else { break }
            allBits |= byte
            end &+= 1
        }
        offset = end
        guard next ?? 0x20 >= 0x20 else { throw error(.unescapedControl) }
        let run = read(since: start)
        if allBits < 0x80 { return String(decoding: run, as: UTF8.self) }
        guard let text = String(strictUTF8: run) else { throw JSONError(fault: .invalidUTF8, offset: start) }
        return text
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

    private func read(since start: Int) -> UnsafeBufferPointer<UInt8> {
        UnsafeBufferPointer(rebasing: bytes[start..<offset])
    }

    private mutating func take(_ character: Unicode.Scalar) -> Bool {
        guard next == UInt8(ascii: character) else { return false }
        offset += 1
        return true
    }

    private mutating func expect(_ character: Unicode.Scalar) throws(JSONError) {
        guard take(character) else { throw unexpected }
    }

    private mutating func skipWhiteSpace() {
        guard next ?? .max <= UInt8(ascii: " ") else { return }
        while take(" ") || take("\n") || take("\r") || take("\t") {}
    }

    private var unexpected: JSONError {
        error(next == nil ? .unexpectedEnd : .unexpectedByte)
    }

    private func error(_ fault: JSONError.Fault) -> JSONError {
        JSONError(fault: fault, offset: offset)
    }
}

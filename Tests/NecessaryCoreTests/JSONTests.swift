import NecessaryCore
import Testing

struct JSONTests {
    func parse(_ text: String) throws -> JSONValue {
        try JSONValue(parsing: Array(text.utf8))
    }

    func fault(_ bytes: some Sequence<UInt8>) -> JSONError.Fault? {
        #expect(throws: JSONError.self) { try JSONValue(parsing: Array(bytes)) }?.fault
    }

    @Test func readsEveryKindOfValue() throws {
        let value = try parse(#" { "a" : [ true, false, null, -12, 1.5, "x" ] ,"b":{ },"c":[ ] } "# + "\r\n\t")
        #expect(value == ["a": [true, false, .null, -12, 1.5, "x"], "b": [:], "c": []])
    }

    @Test func tellsIntegersFromReals() throws {
        #expect(try parse("[1,1.0,1e0,1E+2,1e-7,-0]") == [1, 1.0, 1.0, 100.0, 1e-7, 0])
        #expect(try parse("[9223372036854775807,-9223372036854775808]") == [.integer(.max), .integer(.min)])
        #expect(try parse("9223372036854775808").integer == nil)
        #expect(try parse("true").number == nil)
    }

    @Test(arguments: [
        (#""\"\\\/\b\f\n\r\t""#, "\"\\/\u{8}\u{C}\n\r\t"), (#""\u00e9\u00E9é\u0000""#, "ééé\0"),
        (#""\ud83d\ude00""#, "😀"), (#""\ud83d""#, "\u{FFFD}"), (#""\ude00x""#, "\u{FFFD}x"),
        (#""\ud83d\n""#, "\u{FFFD}\n"), (#""\ud83d\ud83d\ude00""#, "\u{FFFD}😀"), (#""\ud83d\u0041""#, "\u{FFFD}A"),
    ])
    func readsEscapes(json: String, text: String) throws {
        #expect(try parse(json) == .string(text))
    }

    @Test(arguments: [
        ("", JSONError.Fault.unexpectedEnd), ("{", .unexpectedEnd), (#""abc"#, .unexpectedEnd), ("-", .unexpectedEnd),
        ("tru", .unexpectedEnd), ("1.", .unexpectedEnd), ("1e", .unexpectedEnd), ("[1,]", .unexpectedByte),
        (#"{"a":1,}"#, .unexpectedByte), ("{a:1}", .unexpectedByte), (#"{"a" 1}"#, .unexpectedByte),
        ("+1", .unexpectedByte), (".5", .unexpectedByte), ("NaN", .unexpectedByte), ("\u{FEFF}{}", .unexpectedByte),
        ("01", .trailingBytes), ("{}{}", .trailingBytes), ("\"\n\"", .unescapedControl), (#""\x""#, .invalidEscape),
        (#""\u12""#, .invalidEscape), (#"{"\"#, .invalidEscape), ("1e999", .numberOutOfRange),
        (#"{"a":1,"a":1}"#, .duplicateMember), (#"{"a":1,"\u0061":2}"#, .duplicateMember),
    ])
    func namesTheFault(json: String, expected: JSONError.Fault) {
        #expect(fault(json.utf8) == expected)
    }

    @Test(arguments: [[0xFF], [0xC0, 0x80], [0xED, 0xA0, 0x80], [0xF0, 0x9F, 0x98]] as [[UInt8]])
    func refusesMalformedUTF8EvenInAName(bytes: [UInt8]) {
        #expect(fault(Array("{\"".utf8) + bytes + Array("\":1}".utf8)) == .invalidUTF8)
    }

    @Test(arguments: [31, 32, 33, 34, 500])
    func findsARepeatedNameInAnObjectOfAnySize(size: Int) throws {
        let members = (0..<size).map { "\"m\($0)\":0" }.joined(separator: ",")
        #expect(try parse("{\(members)}").object?.members.count == size)
        #expect(fault("{\(members),\"m0\":0}".utf8) == .duplicateMember)
        #expect(fault("{\(members),\"m\(size - 1)\":0}".utf8) == .duplicateMember)
        #expect(fault("{\(members),\"m\(size - 2)\":0}".utf8) == .duplicateMember)
    }

    /// These names have one length, and the same first, middle and last bytes.
    @Test func namesThatLookAlikeAreToldApart() throws {
        let view = try JSONView(parsing: Array(#"{"a1b1c":1,"x":{"a1b2c":9},"a2b1c":2,"a1b\u0032c":3}"#.utf8))
        #expect(["a1b1c", "a2b1c", "a1b2c", "a2b2c"].map { view[$0]?.integer } == [1, 2, 3, nil])
        #expect(view.children.map(NameList(["a1b2c", "a1b1c"]).place(of:)) == [1, nil, nil, 0])
    }

    @Test func anEscapeDisturbsNothingAroundIt() throws {
        let bytes = Array(#"{"a\/":["\/x\/","b"],"c":{"d":"e"},"f":-0,"g": 1e0}"#.utf8)
        var written: [UInt8] = []
        try JSONView(parsing: bytes).write(to: &written)
        #expect(String(decoding: written, as: UTF8.self) == #"{"a/":["/x/","b"],"c":{"d":"e"},"f":0,"g":1.0}"#)
    }

    @Test func readsIntegersOnBothSidesOfEighteenDigits() throws {
        #expect(
            try parse("[999999999999999999,1000000000000000000]") == [
                999_999_999_999_999_999, 1_000_000_000_000_000_000,
            ])
        #expect(try parse("18446744073709551617") == 18_446_744_073_709_551_617.0)
    }

    @Test func namesAreBytes() throws {
        let value = try parse(#"{"\u212a":1,"K":2}"#)
        #expect(value["K"] == 2)
    }

    @Test(arguments: [("[", "]"), (#"{"a":"#, "}")])
    func nestingStopsAt32Levels(open: String, close: String) throws {
        func nested(_ depth: Int) -> String {
            String(repeating: open, count: depth) + "0" + String(repeating: close, count: depth)
        }
        #expect(try parse(nested(32)).serialized() == Array(nested(32).utf8))
        #expect(fault(nested(33).utf8) == .tooDeep)
        #expect(fault(nested(100_000).utf8) == .tooDeep)
    }

    @Test func writesOneSafeLineThatReadsBack() throws {
        let value: JSONValue = ["b": "\"\\\n\u{1B}\u{2028}é😀\u{E0001}", "a": [1, 35.0, 1e-7, .null, false]]
        let text = String(decoding: value.serialized(), as: UTF8.self)
        #expect(text == #"{"b":"\"\\\u000a\u001b\u2028é😀\udb40\udc01","a":[1,35.0,1e-07,null,false]}"#)
        #expect(try parse(text) == value)
    }

    @Test func editingKeepsTheOrder() {
        var value: JSONValue = ["a": 1, "b": ["c": 2], "d": 3]
        value["b"]?["c"] = 4
        value["a"] = nil
        value["e"] = 5
        #expect(value.serialized() == Array(#"{"b":{"c":4},"d":3,"e":5}"#.utf8))
    }
}

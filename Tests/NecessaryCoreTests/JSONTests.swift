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

    @Test(arguments: [31, 32, 33, 500])
    func findsARepeatedNameInAnObjectOfAnySize(size: Int) throws {
        let members = (0..<size).map { "\"m\($0)\":0" }.joined(separator: ",")
        #expect(try parse("{\(members)}").object?.members.count == size)
        #expect(fault("{\(members),\"m0\":0}".utf8) == .duplicateMember)
        #expect(fault("{\(members),\"m\(size - 1)\":0}".utf8) == .duplicateMember)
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

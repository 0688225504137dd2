import NecessaryTesting

struct JSONTarget: ParserTarget {
    var seeds: [[UInt8]] {
        [
            #" { "a" : [ true, false, null, -12, 1.5e-7, 9223372036854775808 ], "b" : { }, "c" : [ ] } "#,
            #""\"\\\/\b\f\n\r\t\u00e9é\ud83d\ude00\ud83d""#,
            String(repeating: #"[{"a":"#, count: 16) + "0" + String(repeating: "}]", count: 16),
            "{" + (0..<66).map { #""\#($0)":0"# }.joined(separator: ",") + "}",
        ].map { Array($0.utf8) } + [CleanMeasurements.probeResults(on: .ios).serialized()]
    }

    func check(_ input: [UInt8]) throws -> Bool {
        try checkWriting(.string(String(decoding: input, as: UTF8.self)))
        let value: JSONValue
        do {
            value = try JSONValue(parsing: input)
        } catch {
            try require((0...input.count).contains(error.offset), "a fault is within the input")
            return false
        }
        try require(String(strictUTF8: input) != nil, "JSON is UTF-8")
        try require(read(" ", input, "\n") == value, "white space around it means nothing")
        try require(read("", input, " 0") == nil, "nothing may follow the value")
        let depth = try checkedDepth(of: value)
        try require(depth <= 32, "it is at most 32 deep")
        try require(read("[", input, "]") == (depth < 32 ? [value] : nil), "it reads the same in an array")
        try checkWriting(value)
        try check(JSONView(parsing: input), shows: value)
        try check(JSONView(value), shows: value)
        try require(read("", value.indented(), "") == value, "it reads back when indented")
        return true
    }

    private func read(_ before: String, _ bytes: [UInt8], _ after: String) -> JSONValue? {
        try? JSONValue(parsing: Array(before.utf8) + bytes + after.utf8)
    }

    private func checkWriting(_ value: JSONValue) throws {
        let written = value.serialized()
        try require(written.allSatisfy { $0 >= 0x20 && $0 != 0x7F }, "what is written has no control character")
        try require(read("", written, "") == value, "what is written reads back")
    }

    /// Proofs and reports are read through views, which must agree with the tree that Python is compared with.
    private func check(_ view: JSONView, shows value: JSONValue) throws {
        var copied: [UInt8] = []
        view.write(to: &copied)
        try require(copied == value.serialized(), "a view is written as its tree is")
        try require(value.string.map(view.isString) != false, "a string equals itself")

        let members = value.object?.members ?? []
        let names = NameList(members.map(\.name))
        for (place, member) in members.enumerated() {
            try require(view[member.name].flatMap(names.place(of:)) == place, "a name leads to its own member")
        }
        for (child, inner) in zip(view.children, value.array ?? members.map(\.value)) { try check(child, shows: inner) }
    }

    private func checkedDepth(of value: JSONValue) throws -> Int {
        let members = value.object?.members
        let names = members?.map { Array($0.name.utf8) } ?? []
        try require(Set(names).count == names.count, "no member is named twice")
        guard let inner = value.array ?? members?.map(\.value) else { return 0 }
        return try 1 + (inner.map(checkedDepth).max() ?? 0)
    }
}

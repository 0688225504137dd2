extension JSONValue {
    /// The value as compact JSON in UTF-8.
    ///
    /// Control and formatting characters are escaped, so the result is one line that is safe to print. A real that is
    /// not finite is written as `null`.
    public func serialized() -> [UInt8] {
        var output: [UInt8] = []
        write(to: &output)
        return output
    }

    /// The value as JSON with a line for each member and element, and a final newline.
    package func indented() -> [UInt8] {
        Array((lines.joined(separator: "\n") + "\n").utf8)
    }

    private var lines: [String] {
        func text(_ value: JSONValue) -> String { String(decoding: value.serialized(), as: UTF8.self) }
        let entries: [(label: String, value: JSONValue)] =
            switch self {
            case .array(let elements): elements.map { ("", $0) }
            case .object(let object): object.members.map { (text(.string($0.name)) + ": ", $0.value) }
            default: []
            }
        guard !entries.isEmpty else { return [text(self)] }

        let inner = entries.enumerated().flatMap { index, entry in
            var lines = entry.value.lines
            lines[0] = entry.label + lines[0]
            if index < entries.count - 1 { lines[lines.count - 1] += "," }
            return lines.map { "  " + $0 }
        }
        return array == nil ? ["{"] + inner + ["}"] : ["["] + inner + ["]"]
    }

    package func write(to output: inout [UInt8]) {
        switch self {
        case .null: output += "null".utf8
        case .bool(let value): output += String(value).utf8
        case .integer(let value): output += String(value).utf8
        case .real(let value): output += (value.isFinite ? String(value) : "null").utf8
        case .string(let value): Self.write(value.utf8, to: &output)
        case .array(let elements):
            output.append(UInt8(ascii: "["))
            for (index, element) in elements.enumerated() {
                if index > 0 { output.append(UInt8(ascii: ",")) }
                element.write(to: &output)
            }
            output.append(UInt8(ascii: "]"))
        case .object(let object):
            output.append(UInt8(ascii: "{"))
            for (index, member) in object.members.enumerated() {
                if index > 0 { output.append(UInt8(ascii: ",")) }
                Self.write(member.name.utf8, to: &output)
                output.append(UInt8(ascii: ":"))
                member.value.write(to: &output)
            }
            output.append(UInt8(ascii: "}"))
        }
    }

    fileprivate static func write(_ utf8: some Collection<UInt8>, to output: inout [UInt8]) {
        output.append(UInt8(ascii: "\""))
        defer { output.append(UInt8(ascii: "\"")) }
        if utf8.allSatisfy({ (0x20..<0x7F).contains($0) && $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\") }) {
            output += utf8
            return
        }
        for scalar in String(decoding: utf8, as: UTF8.self).unicodeScalars {
            if scalar.isInvisibleControl {
                for unit in scalar.utf16 {
                    output += "\\u\(Hex.encode(unit.bigEndianBytes))".utf8
                }
            } else {
                if scalar == "\"" || scalar == "\\" { output.append(UInt8(ascii: "\\")) }
                UTF8.encode(scalar) { output.append($0) }
            }
        }
    }
}

extension JSONObject {
    /// The object as compact JSON in UTF-8, as ``JSONValue/serialized()`` writes it.
    public func serialized() -> [UInt8] {
        JSONValue.object(self).serialized()
    }
}

extension JSONView {
    /// Writes what ``JSONValue/serialized()`` would, by copying wherever the text is spelled that way already.
    package func write(to output: inout [UInt8]) {
        if entry.isPlain {
            let quote = kind == .string ? 1 : 0
            let spelling = (entry.text.lowerBound - quote)..<(entry.text.upperBound + quote)
            index.bytes.withBytes(in: spelling) { output += $0 }
        } else if isObject {
            writeMembers(to: &output) { member, output in
                member.write(to: &output)
                return true
            }
        } else {
            value.write(to: &output)
        }
    }

    /// Writes an object with the members for which `writeValue` writes a value and returns true.
    package func writeMembers(to output: inout [UInt8], _ writeValue: (JSONView, inout [UInt8]) -> Bool) {
        output.append(UInt8(ascii: "{"))
        let start = output.count
        for member in children {
            let before = output.count
            if before > start { output.append(UInt8(ascii: ",")) }
            index.bytes.withBytes(in: member.entry.name.bytes) { JSONValue.write($0, to: &output) }
            output.append(UInt8(ascii: ":"))
            if !writeValue(member, &output) { output.removeLast(output.count - before) }
        }
        output.append(UInt8(ascii: "}"))
    }
}

import NecessaryCore

/// Reads one object of a file that people edit, and names the place of each mistake.
typealias RecordReader = MemberReader<ReleaseError>

extension RecordReader {
    typealias Entry = (value: JSONValue, place: String)

    /// Begins to read an object. An unknown member is refused, since a misspelt limit would otherwise be no limit.
    init(_ value: JSONValue, at place: String, members: [String]) throws(ReleaseError) {
        guard let json = value.object else { throw ReleaseError("\(place) must be an object") }
        self.init(json, place: place.isEmpty ? "" : "\(place).") { fault in
            ReleaseError(fault.isMissing ? fault.description : "\(fault.path) must be \(fault.form)")
        }
        if let unknown = json.members.first(where: { !members.contains($0.name) }) {
            throw ReleaseError("\(self.place)\(unknown.name) is none of \(members.joined(separator: ", "))")
        }
    }

    func text(_ name: String) throws(ReleaseError) -> String {
        try read(name, "text", \.typedText)
    }

    func textIfPresent(_ name: String) throws(ReleaseError) -> String? {
        try readIfPresent(name, "text", \.typedText)
    }

    func texts(_ name: String) throws(ReleaseError) -> [String] {
        try readIfPresent(name, "a list of text") { $0.elements(as: \.string) } ?? []
    }

    func digestInEitherCase(_ name: String) throws(ReleaseError) -> Bytes32 {
        try read(name, "64 hexadecimal digits") { $0.string.flatMap { Bytes32(hex: $0.lowercased()) } }
    }

    func count(_ name: String) throws(ReleaseError) -> Int? {
        try readIfPresent(name, "a whole number, 0 or more") { $0.integer.flatMap { $0 >= 0 ? Int(exactly: $0) : nil } }
    }

    func flag(_ name: String) throws(ReleaseError) -> Bool {
        try readIfPresent(name, "true or false", \.bool) ?? false
    }

    func list(_ name: String) throws(ReleaseError) -> [Entry] {
        let entries = try readIfPresent(name, "a list", \.array) ?? []
        return entries.enumerated().map { ($1, "\(place)\(name)[\($0)]") }
    }
}

extension JSONValue {
    /// Text, or an integer as text, since people leave the quotes off a version code.
    fileprivate var typedText: String? { string ?? integer.map { String($0) } }
}

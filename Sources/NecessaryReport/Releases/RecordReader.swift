import NecessaryCore

/// Reads one object of a file that people edit, and names the place of each mistake.
struct RecordReader {
    typealias Entry = (value: JSONValue, place: String)

    private let json: JSONObject
    private let prefix: String

    /// An unknown member is refused, since a misspelt limit would otherwise be no limit.
    init(_ value: JSONValue, at place: String, members: [String]) throws(ReleaseError) {
        guard let json = value.object else { throw ReleaseError("\(place) must be an object") }
        self.json = json
        prefix = place.isEmpty ? "" : "\(place)."
        if let unknown = json.members.first(where: { !members.contains($0.name) }) {
            throw ReleaseError("\(prefix)\(unknown.name) is none of \(members.joined(separator: ", "))")
        }
    }

    func text(_ name: String) throws(ReleaseError) -> String {
        guard let text = try textIfPresent(name) else { throw ReleaseError("\(prefix)\(name) is missing") }
        return text
    }

    func textIfPresent(_ name: String) throws(ReleaseError) -> String? {
        try read(name, "text") { $0.string ?? $0.integer.map { String($0) } }
    }

    func texts(_ name: String) throws(ReleaseError) -> [String] {
        try read(name, "a list of text") { value in
            value.array.flatMap { $0.allSatisfy { $0.string != nil } ? $0.compactMap(\.string) : nil }
        } ?? []
    }

    func digest(_ name: String) throws(ReleaseError) -> Bytes32 {
        guard let digest = Bytes32(hex: try text(name).lowercased()) else {
            throw ReleaseError("\(prefix)\(name) must be 64 hexadecimal digits")
        }
        return digest
    }

    func count(_ name: String) throws(ReleaseError) -> Int? {
        try read(name, "a whole number, 0 or more") { Int(field: $0).flatMap { $0 >= 0 ? $0 : nil } }
    }

    func flag(_ name: String) throws(ReleaseError) -> Bool {
        try read(name, "true or false") { $0.bool } ?? false
    }

    func list(_ name: String) throws(ReleaseError) -> [Entry] {
        let entries = try read(name, "a list") { $0.array } ?? []
        return entries.enumerated().map { ($1, "\(prefix)\(name)[\($0)]") }
    }

    private func read<Value>(
        _ name: String, _ form: String, _ convert: (JSONValue) -> Value?
    ) throws(ReleaseError) -> Value? {
        guard let member = json[name], member != .null else { return nil }
        guard let value = convert(member) else { throw ReleaseError("\(prefix)\(name) must be \(form)") }
        return value
    }
}

/// A runner of the project's test vectors against this library, over a store of your choosing.
///
/// ```swift
/// for outcome in try await VectorRunner().run(fileContents: bytes) {
///     print(outcome.name, outcome.failure ?? "passed")
/// }
/// ```
public struct VectorRunner: Sendable {
    /// How one vector went.
    public struct Outcome: Sendable {
        /// The vector's name, or `unnamed` if it has none.
        public let name: String
        /// Why the vector failed, or `nil` if it passed.
        public let failure: String?
    }

    private let makeStores: @Sendable () async throws -> DeviceStores

    /// Makes a runner over the stores that `makeStores` gives, which by default are in memory.
    ///
    /// `makeStores` is called for each sequence, and must give an empty store. An optional module keeps its records in
    /// the first of `DeviceStores.others` that can hold them, or else in memory.
    public init(makeStores: @escaping @Sendable () async throws -> DeviceStores = { DeviceStores(InMemoryStore()) }) {
        self.makeStores = makeStores
    }

    /// Runs every vector of one file, and returns how each went. It throws if the file cannot be read or holds none.
    public func run(fileContents bytes: [UInt8]) async throws -> [Outcome] {
        let file = try JSONValue(savedAs: bytes, else: VectorError.init)
        guard let vectors = file["vectors"]?.array, !vectors.isEmpty else { throw VectorError("it holds no vectors") }

        var outcomes: [Outcome] = []
        for vector in vectors {
            let name = vector["name"]?.string?.printable() ?? "unnamed"
            do {
                try await run(vector)
                outcomes.append(Outcome(name: name, failure: nil))
            } catch {
                outcomes.append(Outcome(name: name, failure: "\(error)".printable(limit: 2000)))
            }
        }
        return outcomes
    }

    private func run(_ vector: JSONValue) async throws {
        if let kind = try vector.optional("kind", \.string) {
            return try await VectorKind.named(kind).run(vector, makeStores)
        }
        if vector["report"] != nil { return try judge(vector) }
        try await VectorSequence.run(vector, over: makeStores())
    }

    private func judge(_ vector: JSONValue) throws {
        let judged = JudgedReport(
            payload: Array(try vector.text("report").utf8), plan: try vector.get("plan", ProbePlan.init(json:)))
        let expected = try vector.get("expect") { $0 }
        let causes = judged.findings.map(\.code.name)
        let hasExpectedCause = expected["rule"]?.string.map(causes.contains) ?? causes.isEmpty
        let hasExcludedCause = expected["without"]?.string.map(causes.contains) ?? false
        guard try expected.text("judgement") == judged.judgement.rawValue, hasExpectedCause, !hasExcludedCause else {
            throw VectorError("expected \(expected.shown), and it was \(judged.judgement): \(judged.findings)")
        }
    }
}

struct VectorError: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) {
        self.description = description
    }
}

extension JSONValue {
    var shown: String { String(decoding: serialized(), as: UTF8.self) }

    func get<Value>(_ name: String, _ convert: (JSONValue) throws -> Value?) throws -> Value {
        let members = MemberReader(object ?? [:]) { VectorError("its \($0.path) is missing or malformed") }
        return try members.read(name, "well formed") { try? convert($0) }
    }

    func optional<Value>(_ name: String, _ convert: (JSONValue) throws -> Value?) throws -> Value? {
        guard self[name] != nil else { return nil }
        return try get(name, convert)
    }

    func text(_ name: String) throws -> String { try get(name, \.string) }
    func text<Value>(_ name: String, as convert: (String) -> Value?) throws -> Value {
        try get(name) { $0.string.flatMap(convert) }
    }
    func texts<Value>(_ name: String, as convert: (String) -> Value?) throws -> [Value] {
        try get(name) { $0.elements { $0.string.flatMap(convert) } }
    }
    func time(_ name: String) throws -> Timestamp { Timestamp(unixSeconds: try get(name, \.integer)) }
    var int: Int? { integer.flatMap { Int(exactly: $0) } }
}

extension RiskRule {
    private static let limitsFormat: Int64 = 1

    /// Reads the limits that `necessary replay --save-limits` wrote, for `limited(to:)` or a gate's `risk.limits`.
    ///
    /// - Throws: `ConfigurationError`, which names the mistake.
    public static func limits(fileContents bytes: [UInt8]) throws(ConfigurationError) -> [String: Double] {
        let json = try JSONValue(savedAs: bytes, else: ConfigurationError.init)
        let file = MemberReader(json.object ?? [:]) { ConfigurationError("not a file of limits: \($0)".printable()) }
        _ = try file.read("format", "\(limitsFormat)") { $0.integer == limitsFormat ? () : nil }
        let limits = try file.object("limits")
        var found: [String: Double] = [:]
        for name in limits.json.members.map(\.name) { found[name] = try limits.read(name, "a number", \.number) }
        return found
    }

    package static func fileContents(of limits: [String: Double]) -> [UInt8] {
        let members = limits.sorted { $0.key < $1.key }.map { ($0.key, JSONValue.real($0.value)) }
        let json: JSONValue = ["format": .integer(limitsFormat), "limits": .object(JSONObject(members))]
        return json.indented()
    }
}

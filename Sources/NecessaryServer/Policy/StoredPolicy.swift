/// What operators have set in place of, or beside, the settings of a host's code.
struct StoredPolicy: Sendable {
    /// One thing that can be set.
    enum Item: Hashable, Sendable {
        case rule(String)
        case finding(ScanFinding.Code)
        case release(ReportID)
    }

    struct RuleChange: Sendable {
        var limit: Double?
        var mode: GateMode?
    }

    /// The number of changes that have been stored, which is 0 until the first.
    var version: Int64 = 0
    var rules: [String: RuleChange] = [:]
    var findings: [ScanFinding.Code: GateMode] = [:]
    /// What each reference scan adds to the host's own records.
    var releases: [ReportID: ReleaseRecords] = [:]
}

extension StoredPolicy {
    init(_ record: PolicyRecord?) throws {
        guard let record else { return }
        let unreadable = CouldNotCheck(.storeFailed, "what operators have set cannot be read")
        guard let json = try? JSONObject(parsing: Array(record.content.utf8)) else { throw unreadable }
        func members(_ name: String) throws -> [JSONObject.Member] {
            guard let object = json[name]?.object else { throw unreadable }
            return object.members
        }
        func mode(_ json: JSONValue) throws -> GateMode {
            guard let mode = json.string.flatMap(GateMode.init(name:)) else { throw unreadable }
            return mode
        }

        version = record.version
        for (name, change) in try members("rules") {
            rules[name] = RuleChange(limit: change["limit"]?.number, mode: try change["mode"].map(mode))
        }
        for (name, change) in try members("findings") { findings[ScanFinding.Code(rawValue: name)] = try mode(change) }
        for (name, file) in try members("releases") {
            guard let id = ReportID(name), let records = try? ReleaseRecords(fileContents: file.serialized()) else {
                throw unreadable
            }
            releases[id] = records
        }
    }

    func record() throws -> PolicyRecord {
        var json: JSONValue = ["rules": [:], "findings": [:], "releases": [:]]
        for (name, change) in rules {
            var member: JSONValue = [:]
            member["limit"] = change.limit.map(JSONValue.real)
            member["mode"] = change.mode.map { .string($0.name) }
            json["rules"]?[name] = member
        }
        for (code, mode) in findings { json["findings"]?[code.rawValue] = .string(mode.name) }
        for (id, records) in releases {
            json["releases"]?[id.description] = try JSONValue(parsing: records.fileContents)
        }
        return PolicyRecord(version: version, content: String(decoding: json.serialized(), as: UTF8.self))
    }
}

extension GateMode {
    /// The mode's name, as it is stored and as it is sent in the console's forms.
    package var name: String { self == .enforcing ? "enforcing" : "observing" }

    package init?(name: String) {
        guard let mode = [GateMode.enforcing, .observing].first(where: { $0.name == name }) else { return nil }
        self = mode
    }
}

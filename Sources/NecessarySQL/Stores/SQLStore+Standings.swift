import NecessaryCore
import NecessaryReport
import NecessaryStore

extension SQLStore {
    public func standing(of installation: KeyThumbprint) async throws -> StandingRecord? {
        try await database.rows(.standing(of: installation)).first
    }

    public func replaceStanding(_ standing: StandingRecord, ifAtVersion version: Int64) async throws -> Bool {
        try await database.write(standing.replacement(ofVersion: version))
    }

    public func eraseStanding(of installation: KeyThumbprint) async throws {
        try await database.write("DELETE FROM \(table: "standings") WHERE thumbprint = \(installation)")
    }

    public func sweepStandings(before time: Timestamp, limit: Int) async throws -> Int {
        try await database.sweep(.expired("standings", before: time), limit: limit)
    }
}

extension Query<StandingRecord> {
    static func standing(of key: KeyThumbprint) -> Self {
        Query("SELECT \(sql: StandingRecord.columns) FROM \(table: "standings") WHERE thumbprint = \(key)") { row in
            var standing = StandingRecord(installation: key, keepUntil: try row.next())
            standing.version = try row.next()
            standing.hold = try row.group(of: 3) {
                try ScanHold(decision: $0.next(), report: $0.next(), endsAt: $0.next())
            }
            standing.holdsPlaced = try row.next()
            standing.inconclusiveScans = try row.next()
            standing.lastAllowed = try row.group(of: 2) { try ScanBaseline(profile: $0.next(), endsAt: $0.next()) }
            standing.exemptions = try row.list { json in
                guard let code = json["code"]?.string, let end = json["ends_at"]?.integer else { return nil }
                return FindingExemption(code: ScanFinding.Code(rawValue: code), endsAt: Timestamp(unixSeconds: end))
            }
            return standing
        }
    }
}

extension StandingRecord {
    func replacement(ofVersion expected: Int64, if condition: SQL = .always) -> SQL {
        let exemptions = JSONValue.array(
            exemptions.map { ["code": .string($0.code.rawValue), "ends_at": .integer($0.endsAt.unixSeconds)] })
        let values: SQL = """
            \(keepUntil), \(version), \(hold?.decision), \(hold?.report), \(hold?.endsAt), \(holdsPlaced),
            \(inconclusiveScans), \(lastAllowed?.profile), \(lastAllowed?.endsAt), \(exemptions)
            """
        return .replacing(
            in: "standings", key: ("thumbprint", installation), ifAtVersion: expected, Self.columns, values,
            if: condition)
    }

    fileprivate static var columns: SQL {
        """
        keep_until, version, hold_decision, hold_report_id, hold_ends_at, holds_placed, inconclusive_scans, last_allowed,
        last_allowed_ends_at, exemptions
        """
    }
}

extension PhoneProfile: TextColumn {
    var storedText: String { JSONValue.object(json).storedText }

    init?(storedText: String) {
        guard let json = JSONValue(storedText: storedText)?.object else { return nil }
        self.init(json: json)
    }
}

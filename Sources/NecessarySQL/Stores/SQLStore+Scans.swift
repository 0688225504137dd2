import NecessaryCore
import NecessaryReport
import NecessaryStore

extension SQLStore {
    public func insert(_ challenge: ScanChallengeRecord) async throws {
        try await database.write(challenge.insert(if: .always))
    }

    public func scanChallenge(_ id: ChallengeID) async throws -> ScanChallengeRecord? {
        try await database.rows(.challenge(id)).first
    }

    public func useScanChallenge(_ id: ChallengeID) async throws -> Bool {
        try await database.write(ScanChallengeRecord.using(id))
    }

    public func insert(_ report: ReportRecord) async throws {
        var steps = Steps(for: database.schema.dialect)
        steps.add("room", report.makingRoom)
        try await database.write(steps.ending(in: report.insert(if: .always)))
    }

    public func report(_ id: ReportID) async throws -> ReportRecord? {
        try await database.rows(.report(id)).first
    }

    public func reports(of installation: KeyThumbprint, limit: Int) async throws -> [ReportRecord] {
        try await database.rows(
            .reports(where: "thumbprint = \(installation) ORDER BY sequence DESC LIMIT \(max(limit, 0))"))
    }

    public func spendReport(_ id: ReportID, at time: Timestamp) async throws -> Bool {
        try await database.write(
            "UPDATE \(table: "reports") SET spent_at = \(time) WHERE id = \(id) AND spent_at IS NULL RETURNING 1")
    }

    public func eraseScans(of installation: KeyThumbprint) async throws {
        try await database.erase(.rows(of: installation, in: "scan_challenges"), .rows(of: installation, in: "reports"))
    }

    public func eraseScans(of account: AccountID) async throws {
        try await database.erase(.rows(of: account, in: "scan_challenges"), .rows(of: account, in: "reports"))
    }

    public func sweepScans(before time: Timestamp, limit: Int) async throws -> Int {
        try await database.sweep(
            .expired("scan_challenges", before: time), .expired("reports", before: time), limit: limit)
    }
}

extension SQLStore: ReportRestoring {
    package func restoreReport(_ id: ReportID) async throws {
        try await database.write("UPDATE \(table: "reports") SET spent_at = NULL WHERE id = \(id)")
    }
}

extension Query<ScanChallengeRecord> {
    static func challenge(_ id: ChallengeID) -> Self {
        Query("SELECT \(sql: ScanChallengeRecord.columns) FROM \(table: "scan_challenges") WHERE id = \(id)") { row in
            try ScanChallengeRecord(
                id: row.next(), origin: ScanOrigin(&row), nonceSHA256: row.next(), plan: row.next(),
                issuedAt: row.next(), keepUntil: row.next(), isUsed: row.next())
        }
    }
}

extension Query<ReportRecord> {
    static func report(_ id: ReportID) -> Self { reports(where: "id = \(id)") }

    fileprivate static func reports(where condition: SQL) -> Self {
        Query(
            "SELECT \(sql: ReportRecord.columns) FROM \(table: "reports") WHERE \(sql: condition)",
            read: ReportRecord.init)
    }
}

extension ScanOrigin {
    fileprivate static var columns: SQL { "installation_id, thumbprint, account, session_digest, operation_digest" }

    fileprivate var values: SQL {
        "\(installation.id), \(installation.thumbprint), \(account), \(sessionDigest), \(operationDigest)"
    }

    fileprivate init(_ row: inout Row) throws {
        try self.init(
            installation: InstallationIdentity(&row), account: row.next(), sessionDigest: row.next(),
            operationDigest: row.next())
    }
}

extension ScanChallengeRecord {
    fileprivate static var columns: SQL {
        "id, \(sql: ScanOrigin.columns), nonce_sha256, plan, issued_at, keep_until, is_used"
    }

    static func using(_ id: ChallengeID) -> SQL {
        "UPDATE \(table: "scan_challenges") SET is_used = 1 WHERE id = \(id) AND is_used = 0 RETURNING 1"
    }

    func insert(if condition: SQL) -> SQL {
        """
        INSERT INTO \(table: "scan_challenges") (\(sql: Self.columns))
        SELECT \(id), \(sql: origin.values), \(nonceSHA256), \(plan), \(issuedAt), \(keepUntil), \(isUsed)
        WHERE \(sql: condition)
        """
    }
}

extension ReportRecord {
    fileprivate static var columns: SQL {
        """
        id, \(sql: ScanOrigin.columns), payload_sha256, plan, judgement, decision, measurements, received_at,
        approves_until, keep_until, spent_at, observed_decision, findings, holds_placed
        """
    }

    func insert(if condition: SQL) -> SQL {
        """
        INSERT INTO \(table: "reports") (\(sql: Self.columns))
        SELECT \(id), \(sql: origin.values), \(payloadSHA256), \(plan), \(judgement), \(decision),
          \(measurements.map { String(decoding: $0, as: UTF8.self) }), \(receivedAt), \(approvesUntil), \(keepUntil),
          \(spentAt), \(observedDecision), \(JSONValue.array(findings.map(\.json))), \(holdsPlaced)
        WHERE \(sql: condition)
        """
    }

    /// A statement that removes the reports that give way to this one by `ReportShare`. A longer excess, which the
    /// first release could leave, goes in steps.
    var makingRoom: SQL {
        let key = origin.installation.thumbprint
        let isUnlinked: SQL = """
            \(origin.account == nil) = 1
            AND EXISTS (SELECT 1 FROM \(table: "installations") WHERE thumbprint = \(key) AND is_linked + 0 = 0)
            """
        let linked = ReportShare.linked
        let excess: SQL = """
            SELECT sequence FROM (
              SELECT latest.*, row_number() OVER (ORDER BY sequence DESC) AS age FROM (
                SELECT sequence, id, spent_at, operation_digest, approves_until FROM \(table: "reports")
                WHERE thumbprint = \(key) ORDER BY sequence DESC LIMIT \(2 * linked.most)
              ) AS latest
            ) AS aged
            ORDER BY CASE
              WHEN id = (SELECT hold_report_id FROM \(table: "standings") WHERE thumbprint = \(key)) THEN -1
              WHEN age < \(linked.latest) THEN 0 WHEN spent_at IS NOT NULL THEN 1
              WHEN operation_digest IS NOT NULL AND approves_until > \(receivedAt) THEN 2 ELSE 3 END, age
            LIMIT \(2 * linked.most) OFFSET CASE WHEN \(sql: isUnlinked) THEN \(ReportShare.unlinked.most - 1) ELSE \(linked.most - 1) END
            """
        return "DELETE FROM \(table: "reports") WHERE sequence \(in: excess)"
    }

    fileprivate init(_ row: inout Row) throws {
        try self.init(
            id: row.next(), origin: ScanOrigin(&row), payloadSHA256: row.next(), plan: row.next(),
            judgement: row.next(),
            decision: row.next(), measurements: (row.next() as String?).map { Array($0.utf8) }, receivedAt: row.next(),
            approvesUntil: row.next(), keepUntil: row.next(), spentAt: row.next())
        observedDecision = try row.next()
        findings = try row.list(ScanFinding.init(json:))
        holdsPlaced = try row.next()
    }
}

extension ScanFinding {
    fileprivate var json: JSONValue {
        ["code": .string(code.rawValue), "evidence": .string(evidence), "collector": .integer(Int64(collectorVersion))]
    }

    fileprivate init?(json: JSONValue) {
        guard let code = json["code"]?.string, let evidence = json["evidence"]?.string,
            let collector = json["collector"]?.integer
        else { return nil }
        self.init(Code(rawValue: code), evidence: evidence, collectorVersion: Int(clamping: collector))
    }
}

extension ProbePlan: TextColumn {
    var storedText: String { JSONValue.object(json).storedText }

    init?(storedText: String) {
        guard let json = JSONValue(storedText: storedText) else { return nil }
        self.init(json: json)
    }
}

import NecessaryCore
import NecessaryStore

extension SQLStore {
    public func pin(of account: AccountID) async throws -> PINRecord? {
        try await database.rows(.pin(of: account)).first
    }

    public func setPIN(_ pin: PINRecord) async throws {
        try await database.set(in: "pins", key: ("account", pin.account), PINRecord.columns, pin.values)
    }

    public func replacePIN(_ pin: PINRecord, ifAtVersion version: Int64) async throws -> Bool {
        try await database.write(pin.replacement(ofVersion: version))
    }

    public func erasePIN(of account: AccountID) async throws {
        try await database.write("DELETE FROM \(table: "pins") WHERE account = \(account)")
    }

    public func pinCountsByKey() async throws -> [ServerKeyID: Int] {
        var counts: [ServerKeyID: Int] = [:]
        var isUncounted: SQL = "account >= ''"
        // The PINs are counted in pages, so that no number of them outlasts a call's deadline.
        while true {
            let page: [(key: ServerKeyID, count: Int, last: AccountID)] = try await database.alongIndexes([
                """
                SELECT key_id, count(*), max(max(account)) OVER () FROM (
                  SELECT account, key_id FROM \(table: "pins") WHERE \(sql: isUncounted) ORDER BY account LIMIT 5000
                ) AS page GROUP BY key_id
                """
            ]).readingRows { try ($0.next(), $0.next(), $0.next()) }
            guard let last = page.first?.last else { return counts }
            for row in page { counts[row.key, default: 0] += row.count }
            isUncounted = "account > \(last)"
        }
    }
}

extension Query<PINRecord> {
    static func pin(of account: AccountID) -> Self {
        Query("SELECT \(sql: PINRecord.columns) FROM \(table: "pins") WHERE account = \(account)") { row in
            try PINRecord(
                account: account, id: row.next(), version: row.next(),
                verifier: PINVerifier(format: row.next(), keyID: row.next(), hash: row.next()), setAt: row.next(),
                wrongTries: row.next(), isLocked: row.next(), claims: row.list(PINClaim.init(json:)))
        }
    }
}

extension PINClaim {
    fileprivate init?(json: JSONValue) {
        guard let id = json["id"]?.string.flatMap(PINClaimID.init), let end = json["lapses_at"]?.integer else {
            return nil
        }
        self.init(id: id, lapsesAt: Timestamp(unixSeconds: end))
    }
}

extension PINRecord {
    func replacement(ofVersion version: Int64, if condition: SQL = .always) -> SQL {
        """
        UPDATE \(table: "pins") SET (\(sql: Self.columns)) = (\(sql: values))
        WHERE account = \(account) AND id = \(id) AND version = \(version) AND \(sql: condition) RETURNING 1
        """
    }

    fileprivate static var columns: SQL { "id, version, format, key_id, hash, set_at, wrong_tries, is_locked, claims" }

    fileprivate var values: SQL {
        let claims = JSONValue.array(
            claims.map { ["id": .string($0.id.description), "lapses_at": .integer($0.lapsesAt.unixSeconds)] })
        return """
            \(id), \(version), \(verifier.format), \(verifier.keyID), \(verifier.hash), \(setAt), \(wrongTries),
            \(isLocked), \(claims)
            """
    }
}

import NecessaryCore
import NecessaryStore

extension SQLStore {
    public func pin(of account: AccountID) async throws -> PINRecord? {
        try await database.row("SELECT \(sql: PINRecord.columns) FROM \(table: "pins") WHERE account = \(account)") {
            row in
            try PINRecord(
                account: account, id: row.next(), version: row.next(),
                verifier: PINVerifier(format: row.next(), keyID: row.next(), hash: row.next()), setAt: row.next(),
                wrongTries: row.next(), isLocked: row.next(),
                claims: row.list { json in
                    guard let id = json["id"]?.string.flatMap(PINClaimID.init), let end = json["lapses_at"]?.integer
                    else {
                        return nil
                    }
                    return PINClaim(id: id, lapsesAt: Timestamp(unixSeconds: end))
                })
        }
    }

    public func setPIN(_ pin: PINRecord) async throws {
        try await database.set(in: "pins", key: ("account", pin.account), PINRecord.columns, pin.values)
    }

    public func replacePIN(_ pin: PINRecord, ifAtVersion version: Int64) async throws -> Bool {
        try await database.write(
            """
            UPDATE \(table: "pins") SET (\(sql: PINRecord.columns)) = (\(sql: pin.values))
            WHERE account = \(pin.account) AND id = \(pin.id) AND version = \(version) RETURNING 1
            """)
    }

    public func erasePIN(of account: AccountID) async throws {
        try await database.write("DELETE FROM \(table: "pins") WHERE account = \(account)")
    }

    public func pinCountsByKey() async throws -> [ServerKeyID: Int] {
        var counts: [ServerKeyID: Int] = [:]
        var isUncounted: SQL = "account >= ''"
        // In pages, so that no number of PINs outlasts a call's deadline.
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

extension PINRecord {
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

import NecessaryCore
import NecessaryStore

extension SQLStore {
    public func spend(_ nonce: SpentNonce) async throws -> Bool {
        try await nonces.answer(to: nonce)
    }

    public func sweepNonces(before time: Timestamp, limit: Int) async throws -> Int {
        var expired = IndexWalk.expired("nonces", before: time)
        expired.rowKey = "digest"
        return try await database.sweep(expired, limit: limit)
    }
}

extension Database {
    /// Spends all the nonces in one commit, so that durability costs no disk flush for each request. They go in sorted,
    /// so that two hosts' batches cannot deadlock. Of those with one digest, only the first can be new.
    func spend(_ nonces: [SpentNonce]) async throws -> [Bool] {
        let expiries = Dictionary(nonces.map { ($0.digest, $0.keepUntil) }, uniquingKeysWith: max)
        let batch = JSONValue.object(
            JSONObject(uniqueMembers: expiries.map { ($0.key.hex, .integer($0.value.unixSeconds)) }))
        let sql: SQL = """
            INSERT INTO \(table: "nonces") (digest, keep_until)
            SELECT key, CAST(value AS bigint)
            FROM \(postgres: "json_each_text(\(batch)::json)", sqlite: "json_each(\(batch))")
            WHERE true ORDER BY key\(postgres: " COLLATE \"C\"")
            ON CONFLICT DO NOTHING RETURNING digest
            """
        var inserted = Set<Bytes32>(try await rows(sql) { try $0.next() })
        return nonces.map { inserted.remove($0.digest) != nil }
    }
}

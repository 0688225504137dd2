import NecessaryCore
import NecessaryStore

// The reads of a risk decision. Each takes no more from an index than it returns.

/// A value, with the position of the subject or query that it answers.
struct Listed<Value> {
    let list: Int
    let value: Value

    fileprivate init(_ row: inout Row, among lists: Range<Int>, read: (inout Row) throws -> Value) throws {
        list = try row.next { (index: Int) in lists.contains(index) ? index : nil }
        value = try read(&row)
    }
}

extension Array {
    func grouped<Value>(inLists count: Int) -> [[Value]] where Element == Listed<Value> {
        reduce(into: [[Value]](repeating: [], count: count)) { $0[$1.list].append($1.value) }
    }
}

extension Query<Listed<RiskEventRecord>> {
    static func events(matching queries: [RiskEventQuery], at now: Timestamp) -> Self {
        let selects = queries.enumerated().map { index, query -> SQL in
            "SELECT \(literal: index) AS query, \(sql: RiskEventRecord.columns), sequence FROM (\(sql: query.select(at: now))) AS part"
        }
        return Query(selects: selects, order: "kind, time DESC, sequence DESC") {
            try Listed(&$0, among: queries.indices, read: RiskEventRecord.init)
        }
    }

    static func events(of subjects: [RiskSubject], limit: Int) -> Self {
        firstRows(
            in: "risk_events", of: subjects.map(\.namesEvent), RiskEventRecord.columns,
            order: "time DESC, sequence DESC", limit: limit, RiskEventRecord.init)
    }
}

extension Query<Listed<RiskLinkRecord>> {
    static func links(of subjects: [RiskSubject], limit: Int) -> Self {
        firstRows(
            in: "risk_links", of: subjects.map(\.namesLink), RiskLinkRecord.columns, order: "first_seen_at, sequence",
            limit: limit, RiskLinkRecord.init)
    }
}

extension Query<RiskSubjectRecord> {
    static func records(of subjects: [RiskSubject]) -> Self {
        let selects = subjects.enumerated().map { index, subject -> SQL in
            "SELECT \(literal: index), owner, first_seen_at, keep_until, marked_at FROM \(table: "risk_subjects") WHERE \(sql: subject.matches)"
        }
        return Query(selects: selects) { row in
            let subject = try row.next { (index: Int) in subjects.indices.contains(index) ? subjects[index] : nil }
            var record = try RiskSubjectRecord(
                subject: subject, owner: row.next(), firstSeenAt: row.next(), keepUntil: row.next())
            record.markedAt = try row.next()
            return record
        }
    }
}

extension Query<RiskNote> {
    static func notes(on subjects: [RiskSubject]) -> Self {
        var seen: Set<RiskSubject> = []
        let selects = subjects.filter { seen.insert($0).inserted }.map { subject -> SQL in
            "SELECT \(sql: RiskNote.columns) FROM \(table: "risk_notes") WHERE \(sql: subject.namesNote)"
        }
        return Query(selects: selects, read: RiskNote.init)
    }
}

extension Query<RiskDecisionRecord> {
    static func holds(of account: AccountID?, orFor requests: [Bytes32]) -> Self {
        func latest(_ count: Int, where condition: SQL) -> SQL {
            """
            SELECT * FROM (
              SELECT sequence FROM \(table: "risk_decisions") WHERE \(sql: condition) ORDER BY sequence DESC LIMIT \(count)
            ) AS part
            """
        }
        let sequences =
            [latest(100, where: "account = \(account) AND review IN ('waiting', 'released')")]
            + requests.map { latest(1, where: "request_digest = \($0) AND review IS NOT NULL") }
        let select: SQL = """
            SELECT \(sql: RiskDecisionRecord.columns), sequence FROM \(table: "risk_decisions")
            WHERE sequence \(in: sequences.joined(by: " UNION ALL "))
            """
        return Query(select, order: "sequence DESC", read: RiskDecisionRecord.init)
    }
}

extension Query {
    /// The first rows of each subject.
    fileprivate static func firstRows<Record>(
        in table: StaticString, of subjects: [SQL], _ columns: SQL, order: SQL, limit: Int,
        _ read: @escaping (inout Row) throws -> Record
    ) -> Self where Value == Listed<Record> {
        let selects = subjects.enumerated().map { index, subject -> SQL in
            """
            SELECT * FROM (
              SELECT \(literal: index) AS subject, \(sql: columns), sequence FROM \(table: table) WHERE \(sql: subject)
              ORDER BY \(sql: order) LIMIT \(max(limit, 0))
            ) AS part
            """
        }
        return Query(selects: selects, order: order) { try Listed(&$0, among: subjects.indices, read: read) }
    }
}

extension RiskEventQuery {
    /// The query as SQL, which steps from one kind to the next without reading the events between.
    fileprivate func select(at now: Timestamp) -> SQL {
        let owned: SQL =
            switch scope {
            case .subject(let subject): "\(table: "risk_events") WHERE \(sql: subject.namesEvent)"
            case .sharedPayee(let digest): "\(table: "risk_events") WHERE shared_payee = \(digest)"
            }
        func latest(_ columns: SQL, ofKind kind: SQL) -> SQL {
            """
            SELECT \(sql: columns) FROM \(sql: owned) AND kind = \(sql: kind)
              AND time BETWEEN \(times.lowerBound) AND \(times.upperBound) AND keep_until + 0 >= \(now)
            ORDER BY time DESC, sequence DESC LIMIT \(limit)
            """
        }
        if let kind { return latest("*", ofKind: "\(kind)") }
        let postgres: SQL = ", LATERAL (\(sql: latest("*", ofKind: "kinds.name"))) AS e"
        let sqlite: SQL =
            "CROSS JOIN \(table: "risk_events") AS e WHERE e.sequence IN (\(sql: latest("sequence", ofKind: "kinds.name")))"
        return """
            WITH RECURSIVE kinds (name) AS (
              SELECT min(kind) FROM \(sql: owned)
              UNION ALL SELECT (SELECT min(kind) FROM \(sql: owned) AND kind > kinds.name) FROM kinds WHERE name IS NOT NULL
            )
            SELECT e.* FROM kinds \(postgres: postgres, sqlite: sqlite)
            """
    }
}

import NecessaryCore
import NecessaryStore

// How the risk history's records are written in SQL, and read back.

extension RiskEventRecord {
    static var columns: SQL {
        "kind, time, keep_until, account, thumbprint, phone, address, counterparty, amount, shared_payee, decision, pending_for"
    }
    static var insert: SQL { "INSERT INTO \(table: "risk_events") (\(sql: columns))" }

    var values: SQL {
        """
        \(kind), \(time), \(keepUntil), \(account), \(installation), \(phone), \(address), \(counterparty), \(amount),
        \(sharedPayee), \(decision), \(pendingFor)
        """
    }

    func insert(if condition: SQL) -> SQL { "\(sql: Self.insert) SELECT \(sql: values) WHERE \(sql: condition)" }

    init(_ row: inout Row) throws {
        try self.init(kind: row.next(), time: row.next(), keepUntil: row.next())
        account = try row.next()
        installation = try row.next()
        phone = try row.next()
        address = try row.next()
        counterparty = try row.next()
        amount = try row.next()
        sharedPayee = try row.next()
        decision = try row.next()
        pendingFor = try row.next()
    }
}

extension RiskLinkRecord {
    static var columns: SQL {
        "account, thumbprint, phone, first_seen_at, active_since, approved_at, ended_at, is_active"
    }
    static var insert: SQL { "INSERT INTO \(table: "risk_links") AS l (\(sql: columns))" }

    var row: SQL {
        "(\(account), \(installation), \(phone), \(firstSeenAt), \(activeSince), \(approvedAt), \(endedAt), \(isActive))"
    }

    /// A statement that inserts the link, or starts it afresh if it has ended.
    var activation: SQL {
        """
        \(sql: Self.insert) VALUES \(sql: row) ON CONFLICT (account, thumbprint) DO UPDATE
        SET is_active = 1, active_since = excluded.active_since, approved_at = NULL WHERE l.is_active = 0
        """
    }

    init(_ row: inout Row) throws {
        try self.init(account: row.next(), installation: row.next(), phone: row.next(), firstSeenAt: row.next())
        activeSince = try row.next()
        approvedAt = try row.next()
        endedAt = try row.next()
        isActive = try row.next()
    }
}

extension [RiskSubjectRecord] {
    var upserts: [SQL] { rows.inserts { Self.upsert($0, if: .always) } }

    /// A single statement that upserts them all, for the few subjects of one event.
    func upsert(if condition: SQL) -> SQL { Self.upsert(rows.joined(by: ", "), if: condition) }

    /// The subjects' rows, always in one order so that two upserts cannot deadlock.
    private var rows: [SQL] {
        sorted { $0.subject.stored < $1.subject.stored }.map { record -> SQL in
            "(\(record.subject.stored.kind), \(record.subject.stored.name), \(record.owner), \(record.firstSeenAt), \(record.keepUntil))"
        }
    }

    private static func upsert(_ values: SQL, if condition: SQL) -> SQL {
        """
        INSERT INTO \(table: "risk_subjects") AS s (kind, name, owner, first_seen_at, keep_until)
        SELECT * FROM (VALUES \(sql: values)) AS sighted WHERE \(sql: condition) ON CONFLICT (kind, name) DO UPDATE SET
          first_seen_at = \(postgres: "least", sqlite: "min")(s.first_seen_at, excluded.first_seen_at),
          keep_until = \(postgres: "greatest", sqlite: "max")(s.keep_until, excluded.keep_until)
        WHERE excluded.first_seen_at < s.first_seen_at OR excluded.keep_until > s.keep_until
        """
    }
}

extension RiskNote {
    static var key: SQL { "kind, subject, name, source" }
    static var columns: SQL { "\(sql: key), value, owner, keep_until" }
    static var insert: SQL { "INSERT INTO \(table: "risk_notes") AS n (\(sql: columns))" }

    var row: SQL {
        "(\(subject.stored.kind), \(subject.stored.name), \(name), \(storedSource), \(value), \(owner), \(keepUntil))"
    }

    var matches: SQL { "(\(sql: subject.namesNote) AND name = \(name) AND source = \(storedSource))" }

    /// The source in hex, or no text if there is none. The index of sources leaves those out.
    private var storedSource: String { source == .zero ? "" : source.hex }

    init(_ row: inout Row) throws {
        let kind: String = try row.next()
        try self.init(
            on: row.next { RiskSubject(kind: kind, name: $0) }, name: row.next(),
            source: row.next { (hex: String) in hex.isEmpty ? .zero : Bytes32(hex: hex) }, value: row.next(),
            owner: row.next(), keepUntil: row.next())
    }
}

extension [SQL] {
    /// Statements for these rows, with few enough in each for any database's limit on parameters.
    func inserts(_ statement: (_ values: SQL) -> SQL) -> [SQL] {
        stride(from: 0, to: count, by: 100).map { statement(Array(self[$0...].prefix(100)).joined(by: ", ")) }
    }
}

extension RiskSubject {
    var stored: (kind: String, name: String) {
        switch self {
        case .account(let account): ("account", account.text)
        case .installation(let thumbprint): ("installation", thumbprint.description)
        case .phone(let digest): ("phone", digest.hex)
        case .address(let digest): ("address", digest.hex)
        case .payee(let digest): ("payee", digest.hex)
        }
    }

    fileprivate init?(kind: String, name: String) {
        switch (kind, Bytes32(hex: name)) {
        case ("account", _): self = .account(AccountID(name))
        case ("installation", let digest?): self = .installation(KeyThumbprint(digest: digest))
        case ("phone", let digest?): self = .phone(digest)
        case ("address", let digest?): self = .address(digest)
        case ("payee", let digest?): self = .payee(digest)
        default: return nil
        }
    }

    var matches: SQL { "kind = \(stored.kind) AND name = \(stored.name)" }
    var namesNote: SQL { "kind = \(stored.kind) AND subject = \(stored.name)" }
    var namesLink: SQL { if case .address = self { "1 = 0" } else { namesEvent } }

    var namesEvent: SQL {
        switch self {
        case .account(let account): "account = \(account)"
        case .installation(let thumbprint): "thumbprint = \(thumbprint)"
        case .phone(let digest): "phone = \(digest)"
        case .address(let digest): "address = \(digest)"
        case .payee: "1 = 0"
        }
    }
}

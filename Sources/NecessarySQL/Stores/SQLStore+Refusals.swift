import NecessaryCore
import NecessaryStore

extension SQLStore {
    private static var refusalColumns: SQL {
        "reference, time, keep_until, check_name, rule, explanation, next_step, detail, account, installation_id, decision"
    }

    public func insert(_ refusals: [RefusalRecord]) async throws {
        let rows = refusals.map { refusal -> SQL in
            """
            (\(refusal.reference), \(refusal.time), \(refusal.keepUntil), \(refusal.check), \(refusal.rule),
            \(refusal.explanation), \(refusal.next), \(refusal.detail), \(refusal.account), \(refusal.installation),
            \(refusal.decision))
            """
        }
        let inserts = rows.inserts {
            "INSERT INTO \(table: "refusals") (\(sql: Self.refusalColumns)) VALUES \(sql: $0) ON CONFLICT DO NOTHING"
        }
        for insert in inserts { try await database.write(insert) }
    }

    public func refusals(_ selection: RefusalSelection, limit: Int) async throws -> [RefusalRecord] {
        // A look-up by reference names no order, since PostgreSQL would walk the whole table to keep to one.
        let rows =
            if case .reference = selection {
                try await database.alongIndexes([selection.walk.first(max(limit, 0), Self.refusalColumns)])
            } else {
                try await database.latest(limit, Self.refusalColumns, in: selection.walk)
            }
        return try rows.readingRows { row in
            var refusal = try RefusalRecord(
                reference: row.next(), time: row.next(), keepUntil: row.next(), check: row.next(), rule: row.next(),
                explanation: row.next(), next: row.next())
            refusal.detail = try row.next()
            refusal.account = try row.next()
            refusal.installation = try row.next()
            refusal.decision = try row.next()
            return refusal
        }
    }

    public func eraseRefusals(of installation: InstallationID) async throws {
        try await database.erase(RefusalSelection.installation(installation).walk)
    }
}

extension RefusalSelection {
    fileprivate var walk: IndexWalk {
        switch self {
        case .reference(let reference):
            IndexWalk(table: "refusals", index: nil, within: "reference = \(reference)")
        case .account(let account):
            .rows(of: account, in: "refusals")
        case .installation(let id):
            IndexWalk(
                table: "refusals", index: "\(table: "refusals_by_installation")", within: "installation_id = \(id)")
        }
    }
}

extension NextStep: TextColumn {}

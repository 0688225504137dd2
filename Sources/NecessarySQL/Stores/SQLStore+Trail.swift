import NecessaryCore
import NecessaryStore

extension SQLStore {
    private static var trailColumns: SQL {
        """
        id, action, operator_name, reason, time, keep_until, account, account_digest, installations, decision, status,
        effects
        """
    }

    public func save(_ entry: TrailEntry) async throws {
        let installations = JSONValue.array(entry.installations.map { .string($0.description) })
        let effects = JSONValue.array(entry.effects.map(JSONValue.string))
        try await database.write(
            """
            INSERT INTO \(table: "trail") (\(sql: Self.trailColumns)) VALUES (
              \(entry.id), \(entry.action), \(entry.operatorName), \(entry.reason), \(entry.time), \(entry.keepUntil),
              \(entry.account), \(entry.accountDigest), \(installations), \(entry.decision), \(entry.status), \(effects)
            ) ON CONFLICT (id) DO UPDATE SET status = excluded.status, effects = excluded.effects
            """)
    }

    public func trail(_ selection: TrailSelection, before last: TrailEntryID?, limit: Int) async throws -> [TrailEntry]
    {
        try await database.latest(limit, Self.trailColumns, in: selection.walk, before: last?.description)
            .readingRows { row in
                var entry = try TrailEntry(
                    id: row.next(), action: row.next(), operatorName: row.next(), reason: row.next(), time: row.next(),
                    keepUntil: row.next())
                entry.account = try row.next()
                entry.accountDigest = try row.next()
                entry.installations = try row.list { $0.string.flatMap(InstallationIdentity.init) }
                entry.decision = try row.next()
                entry.status = try row.next()
                entry.effects = try row.list(\.string)
                return entry
            }
    }
}

extension TrailSelection {
    fileprivate var walk: IndexWalk {
        switch self {
        case .all:
            IndexWalk(table: "trail", index: nil)
        case .entry(let id):
            IndexWalk(table: "trail", index: nil, within: "id = \(id)")
        case .operatorName(let name):
            IndexWalk(table: "trail", index: "\(table: "trail_by_operator")", within: "operator_name = \(name)")
        case .accountDigest(let digest):
            IndexWalk(table: "trail", index: "\(table: "trail_by_digest")", within: "account_digest = \(digest)")
        case .untold:
            IndexWalk(table: "trail", index: "\(table: "trail_untold")", within: "status = 'untold'")
        }
    }
}

extension TrailEntry.Action: TextColumn {}
extension TrailEntry.Status: TextColumn {}

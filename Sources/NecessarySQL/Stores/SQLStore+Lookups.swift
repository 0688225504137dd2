import NecessaryCore
import NecessaryStore

struct InstallationLookup {
    let id: InstallationID
    let account: AccountID?
}

extension SQLStore {
    public func installation(_ id: InstallationID, linkedTo account: AccountID?) async throws -> HeldInstallation? {
        // Each caller reads its own row, so that one which is damaged fails no other request.
        guard var row = try await lookups.answer(to: InstallationLookup(id: id, account: account)).map(Row.init) else {
            return nil
        }
        let record = try InstallationRecord(&row)
        var held = HeldInstallation(
            record: record, switchOff: try row.group(of: 2, SwitchOff.init),
            link: try row.group(of: 7) { try AccountLink(&$0, to: record.identity) })
        held.frozenSince = try row.next()
        return held
    }
}

extension Database {
    /// Reads many installations in one statement. Every request needs one, and a statement for each would cost the
    /// database more than the signature costs us.
    func find(_ lookups: [InstallationLookup]) async throws -> [[StoreValue]?] {
        let batch = JSONValue.array(
            lookups.map { lookup in
                let account = lookup.account?.stored.text.map(JSONValue.string) ?? .null
                return [.string(lookup.id.description), account]
            })
        let columns: SQL = "\(sql: InstallationRecord.columns), s.code, s.since, \(sql: AccountLink.columns), f.since"
        let match: SQL = """
            \(table: "installations") i
            LEFT JOIN \(table: "switch_offs") s ON s.thumbprint = i.thumbprint
            LEFT JOIN \(table: "links") l ON l.installation_id = i.id AND l.account = w.value ->> 1
            LEFT JOIN \(table: "freezes") f ON f.account = w.value ->> 1
            WHERE i.id = w.value ->> 0
            """
        // Both forms make the database go through its indexes, whatever it guesses the batch's size to be.
        let postgres: SQL = """
            SELECT found.*, w.number - 1 FROM jsonb_array_elements(\(batch)::jsonb) WITH ORDINALITY w (value, number),
            LATERAL (SELECT \(sql: columns) FROM \(sql: match) LIMIT 1) found
            """
        let sqlite: SQL = "SELECT \(sql: columns), w.key FROM json_each(\(batch)) w CROSS JOIN \(sql: match)"
        let sql: SQL = "\(postgres: postgres, sqlite: sqlite)"

        var found: [Int64?: [StoreValue]] = [:]
        for row in try await driver.execute(sql.statement(for: schema)) { found[row.last?.integer] = row }
        return lookups.indices.map { found[Int64($0)] }
    }
}

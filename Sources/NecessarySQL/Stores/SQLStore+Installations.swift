import NecessaryCore
import NecessaryStore

extension SQLStore {
    public func insert(_ new: InstallationRecord) async throws -> Bool {
        let claim = new.keySecurity
        return try await database.write(
            """
            INSERT INTO \(table: "installations") (
              id, thumbprint, platform, key_x, key_y, keyed_hint,
              claims_key_security, security_level, is_hardware_backed, key_provider,
              \(sql: StepUpKeyRecord.names), registered_at, last_proved_at
            ) VALUES (
              \(new.identity.id), \(new.identity.thumbprint), \(new.platform), \(new.key.x), \(new.key.y), \(new.keyedHint),
              \(claim.map { _ in true }), \(claim?.securityLevel), \(claim?.isHardwareBacked), \(claim?.provider),
              \(sql: new.stepUpKey.values), \(new.registeredAt), \(new.lastProvedAt)
            ) ON CONFLICT DO NOTHING RETURNING 1
            """)
    }

    public func installation(withThumbprint thumbprint: KeyThumbprint) async throws -> InstallationRecord? {
        try await installations(where: "i.thumbprint = \(thumbprint)").first
    }

    public func provedInstallations(withHint keyedHint: Bytes32, limit: Int) async throws -> [InstallationRecord] {
        try await installations(
            where: """
                i.keyed_hint = \(keyedHint) AND i.last_proved_at IS NOT NULL
                ORDER BY i.registered_at DESC LIMIT \(max(limit, 0))
                """)
    }

    public func markProved(_ installation: InstallationIdentity, at time: Timestamp) async throws -> Bool {
        try await database.write(
            "UPDATE \(table: "installations") SET last_proved_at = \(time) WHERE \(sql: installation.matches) RETURNING 1"
        )
    }

    public func upsert(_ link: AccountLink) async throws -> Bool {
        // The update locks the installation, so that neither a sweep nor an erasure comes in between.
        try await database.write(
            "UPDATE \(table: "installations") SET is_linked = 1 WHERE \(sql: link.installation.matches)",
            """
            INSERT INTO \(table: "links") AS l (installation_id, account, linked_at, \(sql: StepUpKeyRecord.names))
            SELECT id, \(link.account), \(link.linkedAt), \(sql: link.reenrolledKey.values)
            FROM \(table: "installations") WHERE \(sql: link.installation.matches)
            ON CONFLICT (installation_id, account) DO UPDATE SET
              step_up_x = coalesce(excluded.step_up_x, l.step_up_x),
              step_up_y = coalesce(excluded.step_up_y, l.step_up_y),
              step_up_factor = coalesce(excluded.step_up_factor, l.step_up_factor),
              step_up_window_seconds = coalesce(excluded.step_up_window_seconds, l.step_up_window_seconds),
              step_up_enrolled_at = coalesce(excluded.step_up_enrolled_at, l.step_up_enrolled_at)
            RETURNING 1
            """)
    }

    public func links(to installation: InstallationIdentity) async throws -> [AccountLink] {
        try await links(where: installation.matches)
    }

    public func links(of account: AccountID) async throws -> [AccountLink] {
        try await links(where: "l.account = \(account)")
    }

    public func switchOff(of thumbprint: KeyThumbprint) async throws -> SwitchOff? {
        try await database.row(
            "SELECT code, since FROM \(table: "switch_offs") WHERE thumbprint = \(thumbprint)", SwitchOff.init)
    }

    public func setSwitchOff(_ switchOff: SwitchOff?, of thumbprint: KeyThumbprint) async throws {
        guard let switchOff else {
            try await database.write("DELETE FROM \(table: "switch_offs") WHERE thumbprint = \(thumbprint)")
            return
        }
        try await database.write(
            """
            INSERT INTO \(table: "switch_offs") (thumbprint, code, since)
            VALUES (\(thumbprint), \(switchOff.code), \(switchOff.since))
            ON CONFLICT (thumbprint) DO UPDATE SET code = excluded.code, since = excluded.since
            """)
    }

    public func erase(_ installation: InstallationIdentity) async throws {
        try await database.write("DELETE FROM \(table: "installations") WHERE \(sql: installation.matches)")
    }

    public func eraseLinks(of account: AccountID) async throws {
        let isTheirs: SQL = "id IN (SELECT installation_id FROM \(table: "links") WHERE account = \(account))"
        // Without the lock, two accounts that leave one phone together would each see the other stay.
        try await database.write(
            "SELECT 1 FROM \(table: "installations") WHERE \(sql: isTheirs) ORDER BY id \(postgres: "FOR UPDATE")",
            """
            UPDATE \(table: "installations") AS i SET is_linked = 0 WHERE \(sql: isTheirs)
            AND NOT EXISTS (SELECT 1 FROM \(table: "links") WHERE installation_id = i.id AND account <> \(account))
            """,
            "DELETE FROM \(table: "links") WHERE account = \(account)")
    }

    public func sweepInstallations(unprovedBefore: Timestamp, idleBefore: Timestamp, limit: Int) async throws -> Int {
        func abandoned(within: SQL, order: [SQL], before: SQL) -> IndexWalk {
            // `is_linked` only narrows the search, since a link that raced an erasure can leave it at 0.
            let hasLink: SQL =
                "EXISTS (SELECT 1 FROM \(table: "links") WHERE installation_id = id \(postgres: "OFFSET 0"))"
            return IndexWalk(
                table: "installations", index: "\(table: "installations_unlinked")", within: within, order: order,
                condition: "\(sql: before) AND NOT \(sql: hasLink)")
        }
        // PostgreSQL keeps to an index's order only if it is told the null column too, which SQLite could not match.
        return try await database.sweep(
            abandoned(
                within: "is_linked = 0 AND last_proved_at IS NULL",
                order: ["\(postgres: "last_proved_at, ")registered_at"],
                before: "registered_at < \(unprovedBefore)"),
            abandoned(
                within: "is_linked = 0", order: ["last_proved_at", "registered_at"],
                before: "last_proved_at < \(idleBefore)"),
            limit: limit)
    }

    private func installations(where condition: SQL) async throws -> [InstallationRecord] {
        try await database.rows(
            "SELECT \(sql: InstallationRecord.columns) FROM \(table: "installations") i WHERE \(sql: condition)",
            InstallationRecord.init)
    }

    private func links(where condition: SQL) async throws -> [AccountLink] {
        let sql: SQL = """
            SELECT i.id, i.thumbprint, \(sql: AccountLink.columns)
            FROM \(table: "links") l JOIN \(table: "installations") i ON i.id = l.installation_id
            WHERE \(sql: condition) ORDER BY l.linked_at, l.account, i.id
            """
        return try await database.rows(sql) { row in
            let installation = try InstallationIdentity(&row)
            return try AccountLink(&row, to: installation)
        }
    }
}

extension InstallationIdentity {
    init(_ row: inout Row) throws {
        try self.init(id: row.next(), thumbprint: row.next())
    }

    var matches: SQL { "id = \(id) AND thumbprint = \(thumbprint)" }
}

extension InstallationRecord {
    static var columns: SQL {
        """
        i.id, i.thumbprint, i.platform, i.key_x, i.key_y, i.keyed_hint,
        i.claims_key_security, i.security_level, i.is_hardware_backed, i.key_provider,
        i.step_up_x, i.step_up_y, i.step_up_factor, i.step_up_window_seconds, i.step_up_enrolled_at,
        i.registered_at, i.last_proved_at
        """
    }

    init(_ row: inout Row) throws {
        try self.init(
            identity: InstallationIdentity(&row), platform: row.next(),
            key: KeyCoordinates(x: row.next(), y: row.next()),
            keyedHint: row.next(),
            keySecurity: row.group(of: 4) { row in
                _ = try row.next() as Bool
                return try KeySecurityClaim(
                    securityLevel: row.next(), isHardwareBacked: row.next(), provider: row.next())
            },
            stepUpKey: row.group(of: 5, StepUpKeyRecord.init), registeredAt: row.next(), lastProvedAt: row.next())
    }
}

extension AccountLink {
    static var columns: SQL {
        """
        l.account, l.linked_at, l.step_up_x, l.step_up_y, l.step_up_factor, l.step_up_window_seconds,
        l.step_up_enrolled_at
        """
    }

    init(_ row: inout Row, to installation: InstallationIdentity) throws {
        try self.init(
            account: row.next(), installation: installation, linkedAt: row.next(),
            reenrolledKey: row.group(of: 5, StepUpKeyRecord.init))
    }
}

extension SwitchOff {
    init(_ row: inout Row) throws {
        try self.init(code: row.next(), since: row.next())
    }
}

extension StepUpKeyRecord {
    static var names: SQL {
        "step_up_x, step_up_y, step_up_factor, step_up_window_seconds, step_up_enrolled_at"
    }

    init(_ row: inout Row) throws {
        try self.init(
            key: KeyCoordinates(x: row.next(), y: row.next()),
            unlock: StepUpUnlock(row.next(), windowSeconds: row.next()),
            enrolledAt: row.next())
    }
}

extension StepUpKeyRecord? {
    var values: SQL {
        "\(self?.key.x), \(self?.key.y), \(self?.unlock.factor), \(self?.unlock.windowSeconds), \(self?.enrolledAt)"
    }
}

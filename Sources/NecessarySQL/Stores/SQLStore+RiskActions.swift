import NecessaryCore
import NecessaryStore

// The two writes of an action that is allowed. Each is one statement in PostgreSQL, since a payout waits for it.
extension SQLStore {
    public func insert(
        _ decision: RiskDecisionRecord, allowing event: RiskEventRecord?, taking turns: [RiskNote], next: Int64
    ) async throws -> Bool {
        var steps = Steps(for: database.schema.dialect)
        var hasTurns: SQL = .always
        if !turns.isEmpty {
            steps.add("taken", "\(sql: turns.taking(next)) RETURNING 1")
            let isEachOurs = turns.map { turn -> SQL in
                "EXISTS (SELECT 1 FROM \(table: "risk_notes") WHERE \(sql: turn.matches) AND value = \(next))"
            }
            hasTurns =
                "\(postgres: "(SELECT count(*) FROM taken) = \(turns.count)", sqlite: isEachOurs.joined(by: " AND "))"
        }
        let deciding: SQL = "\(sql: decision.insert(if: hasTurns)) RETURNING 1"
        guard let event else { return try await database.write(steps.ending(in: deciding)) }

        steps.add("decided", deciding)
        let pending: SQL = """
            \(sql: event.insert(if: .didWrite("decided"))) ON CONFLICT (account, pending_for) WHERE pending_for IS NOT NULL
            DO UPDATE SET time = excluded.time, keep_until = excluded.keep_until, decision = excluded.decision RETURNING 1
            """
        return try await database.write(steps.ending(in: pending))
    }

    public func settle(_ event: RiskEventRecord, subjects: [RiskSubjectRecord], link: RiskLinkRecord?) async throws {
        var steps = Steps(for: database.schema.dialect)
        var isAfterSubjects: SQL = .always
        if !subjects.isEmpty {
            steps.add("seen", "\(sql: subjects.upsert(if: .always)) RETURNING 1")
            // Every writer locks the subjects first, and PostgreSQL runs a step only when its rows are asked for.
            isAfterSubjects = "\(postgres: "(SELECT count(*) FROM seen) >= 0", sqlite: .always)"
        }
        if let link { steps.add("linked", link.activation) }
        steps.add("settled", "\(sql: event.settlement) AND \(sql: isAfterSubjects) RETURNING 1")
        try await database.write(steps.ending(in: event.insert(if: "NOT \(sql: .didWrite("settled"))")))
    }
}

extension [RiskNote] {
    /// Gives each turn the value `next`, if it still has its own.
    fileprivate func taking(_ next: Int64) -> SQL {
        // The turns are always taken in one order, so that two of these statements cannot deadlock.
        let rows = sorted { $0.subject.stored < $1.subject.stored }.map { turn in
            var turn = turn
            turn.value = next
            return turn.row
        }
        let isUnchanged = map { turn -> SQL in
            "(n.kind = \(turn.subject.stored.kind) AND n.subject = \(turn.subject.stored.name) AND n.value = \(turn.value))"
        }
        return """
            \(sql: RiskNote.insert) VALUES \(sql: rows.joined(by: ", ")) ON CONFLICT (\(sql: RiskNote.key))
            DO UPDATE SET value = excluded.value, keep_until = excluded.keep_until WHERE \(sql: isUnchanged.joined(by: " OR "))
            """
    }
}

extension RiskEventRecord {
    /// A statement that turns the earliest like event that is pending into this one. One that is locked is being
    /// settled by a like action, and is passed over.
    fileprivate var settlement: SQL {
        let same: SQL = "\(postgres: "IS NOT DISTINCT FROM", sqlite: "IS")"
        return """
            UPDATE \(table: "risk_events") SET pending_for = NULL, keep_until = \(keepUntil) WHERE sequence = (
              SELECT sequence FROM \(table: "risk_events") \(postgres: "", sqlite: "INDEXED BY \(table: "risk_events_pending")")
              WHERE account = \(account) AND pending_for IS NOT NULL AND kind || '' = \(kind)
                AND amount \(sql: same) \(amount) AND counterparty \(sql: same) \(counterparty)
                AND keep_until + 0 >= \(time) AND decision \(sql: same) coalesce(\(decision), decision)
              ORDER BY sequence + 0 LIMIT 1 \(postgres: "FOR UPDATE SKIP LOCKED")
            )
            """
    }
}

import NecessaryCore

extension InMemoryStore {
    public func standing(of installation: KeyThumbprint) -> StandingRecord? {
        standings.withLock { $0[installation] }
    }

    public func replaceStanding(_ standing: StandingRecord, ifAtVersion version: Int64) throws -> Bool {
        try standings.withLock { table in
            let heldVersion = table[standing.installation]?.version ?? 0
            guard heldVersion == version else { return false }
            try table.set(standing, for: standing.installation, keepUntil: standing.keepUntil)
            return true
        }
    }

    public func eraseStanding(of installation: KeyThumbprint) {
        standings.withLock { $0.remove(installation) }
    }

    public func sweepStandings(before time: Timestamp, limit: Int) -> Int {
        standings.withLock { $0.sweep(before: time, limit: limit) }
    }
}

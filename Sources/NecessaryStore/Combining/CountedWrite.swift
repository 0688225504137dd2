import NecessaryCore

/// A write that is made only if a rate limit allows it, with the store that it goes to.
package enum CountedWrite: Sendable {
    /// How far a count and its write got.
    package enum Outcome: Sendable {
        case atLimit
        /// The counter was raised, and the record was no longer at the expected version.
        case lostWrite
        case written
    }

    case challenge(ScanChallengeRecord, in: any ScanStore)
    case pin(PINRecord, ifAtVersion: Int64, in: any PINStore)
    case event(RiskEventRecord, subjects: [RiskSubjectRecord], in: any RiskHistoryStore)

    package var store: any Sendable {
        switch self {
        case .challenge(_, let store): store
        case .pin(_, _, let store): store
        case .event(_, _, let store): store
        }
    }

    /// Makes the write by itself. Returns false if the record was no longer at the expected version.
    package func perform() async throws -> Bool {
        switch self {
        case .challenge(let challenge, let store): try await store.insert(challenge)
        case .pin(let pin, let version, let store): return try await store.replacePIN(pin, ifAtVersion: version)
        case .event(let event, let subjects, let store): try await store.append(event, subjects: subjects, link: nil)
        }
        return true
    }
}

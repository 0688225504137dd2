import NecessaryCore

/// All that is written when a report has been decided on.
package struct ReportFiling: Sendable {
    /// How far a filing got.
    package enum Outcome: Sendable {
        /// Nothing was written.
        case challengeWasUsed
        /// The challenge is used up, and the standing was no longer at the expected version.
        case standingHadChanged
        case filed
    }

    package let challenge: ChallengeID
    package let standing: StandingChange?
    package let report: ReportRecord

    package init(_ report: ReportRecord, using challenge: ChallengeID, changing standing: StandingChange? = nil) {
        self.challenge = challenge
        self.standing = standing
        self.report = report
    }

    /// Takes the steps with a call for each.
    package func perform(in scans: any ScanStore, _ standings: any StandingStore) async throws -> Outcome {
        guard try await scans.useScanChallenge(challenge) else { return .challengeWasUsed }
        guard try await standing?.perform(in: standings) != false else { return .standingHadChanged }
        try await scans.insert(report)
        return .filed
    }
}

/// A standing that is to take the place of the one from which it was made.
package struct StandingChange: Sendable {
    package let next: StandingRecord
    package let expectedVersion: Int64

    package init(to next: StandingRecord, ifAtVersion version: Int64) {
        self.next = next
        expectedVersion = version
    }

    /// Returns false if another change came first.
    package func perform(in store: any StandingStore) async throws -> Bool {
        try await store.replaceStanding(next, ifAtVersion: expectedVersion)
    }
}

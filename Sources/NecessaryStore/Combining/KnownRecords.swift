import NecessaryCore

/// Names the records that a check is about to ask for.
package struct RecordQuery: Sendable {
    package var challenge: ChallengeID?
    package var report: ReportID?
    package var standing: KeyThumbprint?
    package var pin: AccountID?
    package var counters: [CounterKey] = []
    /// An installation's trust, with the application and the App Attest key on which that rests.
    package var trust: KeyThumbprint?

    package init() {}
}

/// Records that one check has read ahead, and that no later check sees. Any other is read when it is asked for.
///
/// A key with `nil` is a record that the store does not have.
package struct KnownRecords: Sendable {
    /// The store that they came from.
    private let source: ObjectIdentifier?

    package var challenges: [ChallengeID: ScanChallengeRecord?] = [:]
    package var reports: [ReportID: ReportRecord?] = [:]
    package var standings: [KeyThumbprint: StandingRecord?] = [:]
    package var pins: [AccountID: PINRecord?] = [:]
    package var counts: [CounterKey: Int] = [:]
    package var trusts: [KeyThumbprint: InstallationTrustRecord?] = [:]
    package var applications: [ApplicationID: ApplicationRecord] = [:]
    package var appAttestKeys: [Bytes32: AppAttestKeyRecord] = [:]

    /// Creates an empty set of records, which are to come from `store`.
    package init(from store: (any CombiningStore)? = nil) {
        source = store.map { ObjectIdentifier($0) }
    }

    /// Whether they speak for this store, and include the installation's trust.
    package func hasTrust(of key: KeyThumbprint, in store: any CombiningStore) -> Bool {
        source == ObjectIdentifier(store) && trusts[key] != nil
    }

    package func challenge(_ id: ChallengeID, else store: any ScanStore) async throws -> ScanChallengeRecord? {
        if let known = challenges[id] { known } else { try await store.scanChallenge(id) }
    }

    package func report(_ id: ReportID, else store: any ScanStore) async throws -> ReportRecord? {
        if let known = reports[id] { known } else { try await store.report(id) }
    }

    package func standing(of key: KeyThumbprint, else store: any StandingStore) async throws -> StandingRecord? {
        if let known = standings[key] { known } else { try await store.standing(of: key) }
    }

    package func pin(of account: AccountID, else store: any PINStore) async throws -> PINRecord? {
        if let known = pins[account] { known } else { try await store.pin(of: account) }
    }

    package func count(_ counter: CounterKey, else store: any CounterStore) async throws -> Int {
        if let known = counts[counter] { known } else { try await store.count(counter) }
    }

    package func trust(of key: KeyThumbprint, else store: any AttestationStore) async throws -> InstallationTrustRecord?
    {
        if let known = trusts[key] { known } else { try await store.trust(of: key) }
    }

    package func application(_ id: ApplicationID, else store: any ApplicationStore) async throws -> ApplicationRecord? {
        if let known = applications[id] { known } else { try await store.applicationWithoutHistory(id) }
    }

    package func appAttestKey(_ id: Bytes32, else store: any AttestationStore) async throws -> AppAttestKeyRecord? {
        if let known = appAttestKeys[id] { known } else { try await store.appAttestKey(id) }
    }
}

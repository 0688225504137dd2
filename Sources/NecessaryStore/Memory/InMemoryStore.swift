import NecessaryCore

/// The reference store, for tests and for one process that may forget everything when it stops.
///
/// Each table has its own capacity, and no installation can fill one. A full table drops what has expired, and
/// otherwise refuses new work with `CouldNotCheck`.
public final class InMemoryStore: DeviceStore {
    /// The most rows that each table holds.
    public struct Capacity: Sendable {
        /// When this is reached, the oldest that never proved its key gives way.
        public var installations: Int = 1_000_000
        public var links: Int = 2_000_000
        public var linksPerInstallation: Int = 1_000
        public var standings: Int = 1_000_000
        public var pins: Int = 1_000_000
        public var nonces: Int = 6_000_000
        /// Enough for a hundred requests a second.
        public var noncesPerInstallation: Int = 60_000
        public var scanChallenges: Int = 500_000
        public var scanChallengesPerInstallation: Int = 5_000
        /// When these are reached, the oldest report that can approve no other phone's request gives way.
        public var reports: Int = 20_000
        /// One that no account uses keeps four at most.
        public var reportsPerInstallation: Int = ReportShare.linked.most
        /// Each App Attest key has a receipt of about 4 KB.
        public var appAttestKeys: Int = 100_000
        public var installationTrusts: Int = 1_000_000
        /// When these two are reached, the oldest gives way.
        public var riskEvents: Int = 2_000_000
        public var riskDecisions: Int = 200_000
        public var riskSubjects: Int = 4_000_000
        /// When this is reached, the oldest gives way.
        public var auditEvents: Int = 100_000
        public var handoffCodes: Int = 100_000
        public var appSessions: Int = 1_000_000
        public var countersPerLimit: Int = 500_000
        /// For each of the audit trail, recent refusals, the rollout and legal holds.
        public var operatorRecords: Int = 200_000
        /// Each that was decided has a receipt of about 2 KB.
        public var confirmations: Int = 100_000

        public init() {}
    }

    let capacity: Capacity
    let installations: Locked<InstallationTable> = Locked(InstallationTable())
    let pins: Locked<[AccountID: PINRecord]> = Locked([:])
    let nonces: Locked<NonceTable>
    let challenges: Locked<ExpiringTable<ChallengeID, ScanChallengeRecord>>
    let standings: Locked<ExpiringTable<KeyThumbprint, StandingRecord>>
    let reports: Locked<ReportTable> = Locked(ReportTable())
    /// A table for each limit, so that strangers who fill the one for addresses stop no other.
    let counters: Locked<[String: ExpiringTable<CounterKey, Int>]> = Locked([:])
    let applications: Locked<[ApplicationID: ApplicationRecord]> = Locked([:])
    let appAttestKeys: Locked<ExpiringTable<Bytes32, HeldAppAttestKey>>
    let trusts: Locked<ExpiringTable<KeyThumbprint, InstallationTrustRecord>>
    let riskHistory: Locked<RiskHistoryTables>
    let decisions: Locked<DecisionTable> = Locked(DecisionTable())
    let audit: Locked<AuditTables>
    let handoff: Locked<HandoffTables>
    let operators: Locked<OperatorTables>
    let confirmations: Locked<ConfirmationTable>

    public init(capacity: Capacity = Capacity()) {
        self.capacity = capacity
        nonces = Locked(NonceTable(capacity: capacity.nonces, share: capacity.noncesPerInstallation))
        appAttestKeys = Locked(ExpiringTable("App Attest keys", capacity: capacity.appAttestKeys))
        trusts = Locked(ExpiringTable("attested installations", capacity: capacity.installationTrusts))
        riskHistory = Locked(
            RiskHistoryTables(subjects: ExpiringTable("risk subjects", capacity: capacity.riskSubjects)))
        audit = Locked(AuditTables(capacity))
        handoff = Locked(HandoffTables(capacity))
        operators = Locked(OperatorTables(capacity: capacity.operatorRecords))
        confirmations = Locked(ConfirmationTable(capacity: capacity.confirmations))
        standings = Locked(ExpiringTable("standings", capacity: capacity.standings))
        challenges = Locked(
            ExpiringTable(
                "scan challenges", capacity: capacity.scanChallenges, share: capacity.scanChallengesPerInstallation))
    }
}

extension InMemoryStore: AccountErasing {
    public func eraseRecords(of account: AccountID) {
        riskHistory.withLock { $0.erase(account) }
        decisions.withLock { $0.erase(account) }
        audit.withLock { $0.erase(account) }
        handoff.withLock { $0.erase(account) }
        confirmations.withLock { $0.erase(account) }
        operators.withLock { $0.erase(account) }
        setFreeze(since: nil, of: account)
    }
}

extension CouldNotCheck {
    init(fullTable name: String) {
        self.init(.storeFull, "the in-memory store has no room for more \(name)")
    }
}

import NecessaryCore

/// The reference store, for tests and for one process that may forget everything when it stops.
///
/// Each table has its own capacity, and no installation can fill one. A full table drops what has expired, and
/// otherwise refuses new work with `CouldNotCheck`.
///
/// ```swift
/// var capacity = InMemoryStore.Capacity()
/// capacity.reports = 1_000
/// let store = InMemoryStore(capacity: capacity)
/// ```
public final class InMemoryStore: DeviceStore {
    /// The most rows that each table holds.
    public struct Capacity: Sendable {
        /// The most installations. When this is reached, the oldest that never proved its key gives way.
        public var installations: Int = 1_000_000
        /// The most links of accounts to installations. The risk history may hold as many of its own.
        public var links: Int = 2_000_000
        /// The most accounts that are linked to one installation.
        public var linksPerInstallation: Int = 1_000
        /// The most installations that have a standing.
        public var standings: Int = 1_000_000
        /// The most accounts that have a PIN.
        public var pins: Int = 1_000_000
        /// The most spent nonces, of all installations together.
        public var nonces: Int = 6_000_000
        /// The most spent nonces of one installation. The default is enough for a hundred requests a second.
        public var noncesPerInstallation: Int = 60_000
        /// The most scan challenges, of all installations together.
        public var scanChallenges: Int = 500_000
        /// The most scan challenges of one installation.
        public var scanChallengesPerInstallation: Int = 5_000
        /// The most reports, of all installations together. When this is reached, the oldest report that can approve no
        /// request gives way.
        public var reports: Int = 20_000
        /// The most reports of one installation, beyond which its own give way. One that no account uses keeps four at
        /// most.
        public var reportsPerInstallation: Int = ReportShare.linked.most
        /// The most App Attest keys. Each has a receipt of about 4 KB.
        public var appAttestKeys: Int = 100_000
        /// The most installations that have a trust record.
        public var installationTrusts: Int = 1_000_000
        /// The most events of the risk history. When this is reached, the oldest gives way.
        public var riskEvents: Int = 2_000_000
        /// The most risk decisions. When this is reached, the oldest gives way that neither waits for review nor had
        /// one in the last week.
        public var riskDecisions: Int = 200_000
        /// The most subjects of the risk history, such as accounts, phones and payees.
        public var riskSubjects: Int = 4_000_000
        /// The most lockout events, and apart from those, the most audit records of sign-ins. When this is reached, the
        /// oldest gives way.
        public var auditEvents: Int = 100_000
        /// The most sign-in codes that have not been exchanged.
        public var handoffCodes: Int = 100_000
        /// The most sessions of browser-to-app sign-in.
        public var appSessions: Int = 1_000_000
        /// The most counters of each rate limit.
        public var countersPerLimit: Int = 500_000
        /// The most records in each of the audit trail, recent refusals, the rollout and legal holds.
        public var operatorRecords: Int = 200_000
        /// The most confirmations. Each that was decided has a receipt of about 2 KB.
        public var confirmations: Int = 100_000

        /// Creates the default capacities.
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

    /// Creates an empty store. Its tables take memory only as they fill.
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

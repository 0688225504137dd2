/// The suite that checks that a store keeps the promises of the store protocols, races included.
///
/// ```swift
/// for failure in await StoreConformance.check(store) { print(failure) }
/// ```
///
/// A check adds records and leaves some behind, so give it a database that serves no customers, and run one check on it
/// at a time.
public enum StoreConformance {
    /// One promise that the store broke.
    public struct Failure: Sendable, CustomStringConvertible {
        /// The promise in words, such as "a nonce is spent once".
        public let promise: String
        /// What the store gave in place of what was expected, or the error that it threw.
        public let detail: String

        public var description: String { "\(promise): \(detail)" }
    }

    /// Checks every protocol that a store has, and returns what failed, which is nothing for a sound store.
    ///
    /// It adds records and leaves some behind, so give it a database that serves no customers, and run one check on it
    /// at a time.
    public static func check(_ store: some DeviceStore) async -> [Failure] {
        await check(DeviceStores(store)) + check(optionalParts: store)
    }

    /// Checks the promises of attestation, risk, audit events, sign-in, confirmations and operators, for whichever of
    /// their protocols the store has, and returns those that it broke.
    public static func check(optionalParts store: some Sendable) async -> [Failure] {
        var promises = StorePromise.audit(store) + StorePromise.handoff(store) + StorePromise.erasure(store)
        if let store = store as? any ApplicationStore { promises += StorePromise.applications(store) }
        if let store = store as? any AttestationStore { promises += StorePromise.attestations(store) }
        if let store = store as? any AttestationStore & ReceiptScheduleStore {
            promises += StorePromise.receiptSchedule(store)
        }
        if let store = store as? any RiskHistoryStore { promises += StorePromise.riskHistory(store) }
        if let store = store as? any RiskDecisionStore { promises += StorePromise.riskDecisions(store) }
        if let store = store as? any StorePromise.LedgerStore { promises += StorePromise.riskLedger(store) }
        if let store = store as? any ConfirmationStore { promises += StorePromise.confirmations(store) }
        if let store = store as? any HandoffActivityStore & HandoffRecordStore {
            promises += StorePromise.handoffActivity(store)
        }
        if let store = store as? any StorePromise.OperatorsStore { promises += StorePromise.operators(store) }
        return await failures(of: promises)
    }

    /// Checks the separate stores of a verifier, and returns the promises that they broke. It leaves out those of the
    /// optional modules, which ``check(optionalParts:)`` has.
    public static func check(_ stores: DeviceStores) async -> [Failure] {
        await failures(
            of: StorePromise.installations(stores.installations) + StorePromise.nonces(stores.nonces)
                + StorePromise.scans(stores.scans) + StorePromise.standings(stores.standings)
                + StorePromise.pins(stores.pins) + StorePromise.counters(stores.counters))
    }

    static func failures(of promises: [StorePromise]) async -> [Failure] {
        var failures: [Failure] = []
        for promise in promises {
            do {
                try await promise.check()
            } catch {
                failures.append(Failure(promise: promise.name, detail: "\(error)"))
            }
        }
        return failures
    }
}

struct StorePromise: Sendable {
    let name: String
    let check: @Sendable () async throws -> Void

    init(_ name: String, check: @escaping @Sendable () async throws -> Void) {
        self.name = name
        self.check = check
    }
}

private struct BrokenPromise: Error, CustomStringConvertible {
    let description: String
}

func require<Value: Equatable>(_ found: Value, _ expected: Value, _ what: String) throws {
    guard found == expected else { throw BrokenPromise(description: "\(what) gave \(found), not \(expected)") }
}

/// Runs 32 steps at once, several times over with a fresh subject, and requires so many to return true each time.
func requireWinners<Subject: Sendable>(
    _ expected: Int, of subject: () async throws -> Subject,
    in step: @escaping @Sendable (Subject, _ racer: Int) async throws -> Bool
) async throws {
    for _ in 0..<4 {
        let subject = try await subject()
        let winners = try await withThrowingTaskGroup(of: Bool.self) { group in
            for racer in 0..<32 { group.addTask { try await step(subject, racer) } }
            return try await group.reduce(0) { $0 + ($1 ? 1 : 0) }
        }
        try require(winners, expected, "counting the winners of 32 concurrent calls")
    }
}

/// Requires that a sweep honours its limit, removes what expired before its time, and leaves what expires at it.
func requireSweeping(
    add: (_ keepUntil: Timestamp) async throws -> Void, sweep: (_ before: Timestamp, _ limit: Int) async throws -> Int
) async throws {
    let time = SampleRecords.sweepTime
    for seconds in [-1, 0, -3, -2] { try await add(time.adding(seconds: seconds)) }
    try require(await sweep(time, 2), 2, "a sweep of at most two")
    try require(await sweep(time, 9), 1, "a sweep of the rest")
    try require(await sweep(time.adding(seconds: 1), 9), 1, "a sweep one second later")
}

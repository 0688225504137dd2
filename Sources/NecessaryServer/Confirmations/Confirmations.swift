/// The engine that has a person confirm on their phone what began in a browser or a call centre. A gate has it as
/// ``DeviceGate/confirmations``.
///
/// ```swift
/// func confirm(_ subject: ConfirmationSubject, with confirmations: Confirmations) async throws {
///     let asked = try await confirmations.ask(account, toConfirm: subject)
///     print("Type \(asked.code) in the app")
///     if try await confirmations.outcome(of: asked.id, within: .seconds(300)) == .approved {
///         try await confirmations.spend(asked.id, of: account, on: subject)
///     }
/// }
/// ```
///
/// A confirmation is enforced in every mode. Every method throws a `CheckError` or `CancellationError`, and nothing
/// else.
public final class Confirmations: Sendable {
    /// What an approval needs unless you say otherwise: any step-up, or the PIN.
    public static let usualRequirements: Requirements = [.secondFactor(.anySecondFactor)]

    static let longestMinutes: Int = 30

    let store: any ConfirmationStore
    let verifier: DeviceVerifier
    let risk: RiskEngine?
    let settings: ConfirmationSettings
    let limiter: RateLimiter
    let upkeep: Upkeep
    private let installations: any InstallationStore
    private let key: SecretKey

    package init(
        keys: Keyring, store: any ConfirmationStore & CounterStore, installations: any InstallationStore,
        verifier: DeviceVerifier,
        risk: RiskEngine?, settings: ConfirmationSettings
    ) throws {
        try settings.validate()
        self.store = store
        self.installations = installations
        self.verifier = verifier
        self.risk = risk
        self.settings = settings
        key = try keys.lastingKey(purpose: "confirmation")
        limiter = try RateLimiter(keys: keys, store: store, clock: verifier.settings.clock, watch: verifier.watch)
        upkeep = Upkeep([store.sweepConfirmations], clock: verifier.settings.clock, watch: verifier.watch)
    }

    /// The confirmation as it now stands, or `nil` if there is none. Check its `account` before you show it to anyone.
    public func confirmation(_ id: ConfirmationID) async throws -> Confirmation? {
        try await failingAsACheck { try await record(id).map { Confirmation($0, at: now) } }
    }

    /// Waits until the confirmation is no longer waiting, on whichever server that happens, and returns its state.
    ///
    /// - Parameters:
    ///   - id: The confirmation.
    ///   - patience: How long to wait, up to 30 minutes, after which it returns `waiting`. The store is asked twice a
    ///     second meanwhile.
    /// - Throws: The `Refusal` `confirmationUnknown` if there is no such confirmation.
    public func outcome(of id: ConfirmationID, within patience: Duration = .seconds(25)) async throws
        -> ConfirmationState
    {
        let end = ContinuousClock.now + min(patience, .seconds(Self.longestMinutes * 60))
        while true {
            guard let state = try await confirmation(id)?.state else { throw Refusal(.confirmationUnknown) }
            guard state == .waiting, ContinuousClock.now < end else { return state }
            try await Task.sleep(until: min(end, .now + .milliseconds(500)))
        }
    }

    /// Takes back a confirmation that is waiting, or approved and not spent. Returns false for any other.
    @discardableResult
    public func cancel(_ id: ConfirmationID, of account: AccountID) async throws -> Bool {
        try await failingAsACheck {
            try await retryingLostWrites(of: "a confirmation") {
                guard var record = try await record(id), record.account == account, record.spentAt == nil,
                    [.waiting, .approved].contains(record.state(at: now))
                else { return false }
                record.state = .cancelled
                record.decidedAt = record.decidedAt ?? now
                return try await replace(record, in: store) ? true : nil
            }
        }
    }

    /// Whether the account has a phone that could approve. Without one, offer the person another way.
    public func canBeApproved(by account: AccountID) async throws -> Bool {
        try await failingAsACheck {
            guard try await freeze(of: account) == nil else { return false }
            for link in try await installations.links(of: account).reversed().prefix(20) {
                if try await obstacle(to: link.installation.thumbprint, of: account) == nil { return true }
            }
            return false
        }
    }
}

// These steps are shared by asking, the phone's calls and spending.
extension Confirmations {
    var now: Timestamp { verifier.settings.clock.now }

    /// The account's confirmations that may still be waiting or unspent, the latest first.
    func recent(of account: AccountID) async throws -> [ConfirmationRecord] {
        let start = now.adding(seconds: -Self.longestMinutes * 60 - settings.spendingSeconds)
        return try await store.confirmations(of: account, from: start, limit: 1000)
    }

    func record(_ id: ConfirmationID, of account: AccountID) async throws -> ConfirmationRecord {
        guard let record = try await record(id) else { throw Refusal(.confirmationUnknown, "\(id)") }
        guard record.account == account else { throw Refusal(.confirmationOfAnotherAccount, "\(id)") }
        return record
    }

    /// Stores a changed record, unless another change came first.
    func replace(_ record: ConfirmationRecord, in store: any ConfirmationStore) async throws -> Bool {
        var next = record
        next.version += 1
        return try await store.replaceConfirmation(next, ifAtVersion: record.version)
    }

    /// Why a phone's approval would not count now, or `nil` if it would.
    func obstacle(to key: KeyThumbprint, of account: AccountID) async throws -> String? {
        guard let id = try await installations.installation(withThumbprint: key)?.identity.id,
            let held = try await installations.installation(id, linkedTo: account), held.link != nil
        else { return "it has been erased" }
        guard held.switchOff == nil else { return "it is switched off" }
        guard try await risk?.isAnyMarked([.account(account)]) != true else { return "the account is marked as fraud" }
        return try await risk?.distrust(of: key, by: account)
    }

    func requireNoFreeze(of account: AccountID) async throws {
        try await NecessaryProtocol.requireNoFreeze(since: freeze(of: account))
    }

    private func freeze(of account: AccountID) async throws -> Timestamp? {
        try await (store as? any FreezeStore)?.freeze(of: account)
    }

    func digest(of code: String, for id: ConfirmationID) throws -> Bytes32 {
        try key.authenticate(FieldWriter().adding(id).adding(code).bytes)
    }

    func digest(of action: RiskEvent, for id: ConfirmationID) throws -> Bytes32 {
        let fields = FieldWriter().adding(id).adding("action").adding(action.amount?.description ?? "")
        return try key.authenticate(fields.adding(action.counterparty.value ?? "").bytes)
    }

    func event(_ check: CheckName, of account: AccountID?) -> CheckEvent {
        var event = CheckEvent(check, at: now, clientAddress: nil)
        event.account = account
        return event
    }

    private func record(_ id: ConfirmationID) async throws -> ConfirmationRecord? {
        try await store.confirmation(id).flatMap { now <= $0.keepUntil ? $0 : nil }
    }

    /// Runs a call that is no check, and so tells the observer only if it fails.
    func failingAsACheck<Value>(_ work: () async throws -> Value) async throws -> Value {
        do {
            return try await work()
        } catch {
            throw verifier.watch.reporting(error, in: event(.confirmationDecision, of: nil))
        }
    }
}

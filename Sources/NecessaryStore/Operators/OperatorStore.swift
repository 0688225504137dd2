import NecessaryCore

/// What a gate keeps for its operators.
///
/// An account's erasure removes its freeze, its refusals and its rows of the rollout. Its entries in the trail lose
/// their `account`, `installations` and `decision`. What is under a legal hold stays.
public protocol OperatorStore: AccountErasing, CaseStore, FreezeStore, LegalHoldStore, PolicyStore, RefusalStore,
    RolloutStore, TrailStore
{
    /// Removes up to `limit` records of all these kinds that were to be kept until before `time`. Returns how many.
    func sweepOperatorRecords(before time: Timestamp, limit: Int) async throws -> Int
}

/// The accounts that an operator has frozen. The store also gives each freeze in ``HeldInstallation/frozenSince``.
public protocol FreezeStore: Sendable {
    /// Since when the account is frozen, or `nil` if it is not.
    func freeze(of account: AccountID) async throws -> Timestamp?

    /// Freezes the account, or with `nil` ends its freeze.
    func setFreeze(since: Timestamp?, of account: AccountID) async throws
}

/// Has this process decide on one account's actions one at a time.
///
/// The store is what keeps the limits. This queue only saves work: without it, each of many actions would lose to the
/// others in the store, and read its evidence again.
final class TurnQueue: Sendable {
    private static let mostWaiting: Int = 1000

    /// The turns that wait, by account. An account has an entry while one of its actions is being decided.
    private let waiting: Locked<[AccountID: ArraySlice<CheckedContinuation<Void, any Error>>]> = Locked([:])

    func inTurn<Value>(of account: AccountID?, _ work: () async throws -> Value) async throws -> Value {
        guard let account else { return try await work() }
        try await withCheckedThrowingContinuation { (turn: CheckedContinuation<Void, any Error>) in
            waiting.withLock { waiting in
                guard let ahead = waiting[account]?.count else {
                    waiting[account] = []
                    return turn.resume()
                }
                guard ahead < Self.mostWaiting else {
                    return turn.resume(
                        throwing: CouldNotCheck(.storeFull, "too many of the account's actions are waiting"))
                }
                waiting[account]?.append(turn)
            }
        }
        defer {
            waiting.withLock { waiting in
                if let next = waiting[account]?.popFirst() { next.resume() } else { waiting[account] = nil }
            }
        }
        try Task.checkCancellation()
        return try await work()
    }
}

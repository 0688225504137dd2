import NecessaryCore

/// Lets the calls that arrive during one round trip share the next. None joins a statement that has been sent, so each
/// sees all that was committed before it came.
final class Batcher<Call: Sendable, Answer: Sendable>: Sendable {
    private struct Waiter {
        let call: Call
        let continuation: CheckedContinuation<Answer, any Error>
    }

    private struct State {
        var waiting: [Waiter] = []
        var isRunning: Bool = false
    }

    private static var largestBatch: Int { 1000 }

    private let run: @Sendable ([Call]) async throws -> [Answer]
    private let isRepeatable: Bool
    private let state: Locked<State> = Locked(State())

    /// Creates a batcher whose `run` gives one answer for each call, in their order. If that only reads, it
    /// `isRepeatable`, and then a call that the database will not take fails alone.
    init(isRepeatable: Bool, _ run: @escaping @Sendable ([Call]) async throws -> [Answer]) {
        self.isRepeatable = isRepeatable
        self.run = run
    }

    var waitingCount: Int { state.withLock { $0.waiting.count } }

    /// Waits for the call's batch. The statement belongs to no caller's task, so cancelling one disturbs no other.
    func answer(to call: Call) async throws -> Answer {
        try Task.checkCancellation()
        return try await withCheckedThrowingContinuation { continuation in
            let mustStart = state.withLock { state in
                state.waiting.append(Waiter(call: call, continuation: continuation))
                defer { state.isRunning = true }
                return !state.isRunning
            }
            if mustStart { Task.detached { await self.runBatches() } }
        }
    }

    private func runBatches() async {
        while let batch = nextBatch() {
            guard let outage = await answer(batch[...]) else { continue }
            // The calls behind this batch have waited out its failure already, and would only queue for the next.
            let behind = state.withLock { state in
                defer { state.waiting = [] }
                return state.waiting
            }
            fail(behind[...], with: outage)
        }
    }

    /// Answers each call of a batch. Returns the error, if it was the database's and not one call's.
    private func answer(_ batch: ArraySlice<Waiter>) async -> (any Error)? {
        do {
            for (waiter, answer) in zip(batch, try await run(batch.map(\.call))) {
                waiter.continuation.resume(returning: answer)
            }
            return nil
        } catch {
            let isOwnFault = await isOfOneCall(error)
            guard isOwnFault, batch.count > 1 else {
                fail(batch, with: error)
                return isOwnFault ? nil : error
            }
            let rest = batch.dropFirst(batch.count / 2)
            guard let outage = await answer(batch.prefix(batch.count / 2)) else { return await answer(rest) }
            fail(rest, with: outage)
            return outage
        }
    }

    /// Whether one call caused the error. A database that takes an empty batch is not at fault.
    private func isOfOneCall(_ error: any Error) async -> Bool {
        guard isRepeatable, (error as? CouldNotCheck)?.isTimeout != true else { return false }
        return (try? await run([])) != nil
    }

    private func fail(_ waiters: ArraySlice<Waiter>, with error: any Error) {
        for waiter in waiters { waiter.continuation.resume(throwing: error) }
    }

    private func nextBatch() -> [Waiter]? {
        state.withLock { state in
            let batch = Array(state.waiting.prefix(Self.largestBatch))
            state.waiting.removeFirst(batch.count)
            state.isRunning = !batch.isEmpty
            return batch.isEmpty ? nil : batch
        }
    }
}

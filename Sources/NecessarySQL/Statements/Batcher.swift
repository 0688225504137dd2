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
    private let state: Locked<State> = Locked(State())

    /// `run` gives one answer for each call, in their order.
    init(_ run: @escaping @Sendable ([Call]) async throws -> [Answer]) {
        self.run = run
    }

    var waitingCount: Int { state.withLock { $0.waiting.count } }

    /// The statement belongs to no caller's task, so cancelling one disturbs no other.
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
            do {
                for (waiter, answer) in zip(batch, try await run(batch.map(\.call))) {
                    waiter.continuation.resume(returning: answer)
                }
            } catch {
                // Those behind have waited out this failure already, and would only queue for the next.
                let behind = state.withLock { state in
                    defer { state.waiting = [] }
                    return state.waiting
                }
                for waiter in batch + behind { waiter.continuation.resume(throwing: error) }
            }
        }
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

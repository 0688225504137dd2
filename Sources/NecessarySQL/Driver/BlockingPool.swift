import Dispatch
import NecessaryCore

/// The moment by which a call to the database must have ended.
package struct Deadline: Sendable {
    private let end: ContinuousClock.Instant

    package init(after timeout: Duration) {
        end = .now + timeout
    }

    /// Rounded up, and 0 once it has passed.
    package var millisecondsLeft: Int32 {
        Int32(min(max((ContinuousClock.now.duration(to: end) / .milliseconds(1)).rounded(.up), 0), 1e9))
    }

    package func check() throws {
        guard millisecondsLeft > 0 else { throw CouldNotCheck(.storeFailed, "the database did not answer in time") }
    }
}

/// Runs blocking calls away from the cooperative pool, each with a connection to itself.
package final class BlockingPool<Connection: AnyObject>: Sendable {
    /// Only its queue touches its connection.
    private final class Worker: @unchecked Sendable {
        let queue: DispatchQueue = DispatchQueue(label: "necessary.database")
        var connection: Connection?
    }

    private struct Job: Sendable {
        let deadline: Deadline
        let run: @Sendable (Worker) -> Void
        let fail: @Sendable (any Error) -> Void
    }

    private struct State {
        var idle: [Worker]
        var waiting: ArraySlice<Job> = []
    }

    private static var mostWaiting: Int { 10_000 }

    private let state: Locked<State>
    private let timeout: Duration

    package init(size: Int, timeout: Duration) {
        state = Locked(State(idle: (0..<size).map { _ in Worker() }))
        self.timeout = timeout
    }

    /// `work` gets the worker's connection, which it opens, replaces or drops as it needs. The time spent waiting for a
    /// worker counts towards the deadline. Cancellation stops only work that has not been queued.
    package func run<Value: Sendable>(
        _ work: @escaping @Sendable (inout Connection?, Deadline) throws -> Value
    ) async throws -> Value {
        try Task.checkCancellation()
        let deadline = Deadline(after: timeout)
        return try await withCheckedThrowingContinuation { continuation in
            let run: @Sendable (Worker) -> Void = { worker in
                continuation.resume(
                    with: Result {
                        try deadline.check()
                        return try work(&worker.connection, deadline)
                    })
            }
            submit(Job(deadline: deadline, run: run, fail: continuation.resume(throwing:)))
        }
    }

    private func submit(_ job: Job) {
        var refused: [Job] = []
        let worker: Worker? = state.withLock { state in
            if let worker = state.idle.popLast() { return worker }
            // Every worker may be stuck where no deadline reaches, such as in a name lookup or a disk flush.
            while let first = state.waiting.first, first.deadline.millisecondsLeft == 0 {
                refused.append(state.waiting.removeFirst())
            }
            if state.waiting.count < Self.mostWaiting { state.waiting.append(job) } else { refused.append(job) }
            return nil
        }
        for job in refused { job.fail(CouldNotCheck(.storeFailed, "no database connection came free")) }
        worker?.queue.async { [self] in
            guard let worker else { return }
            job.run(worker)
            while let next = nextJob(for: worker) { next.run(worker) }
        }
    }

    private func nextJob(for worker: Worker) -> Job? {
        state.withLock { state in
            if state.waiting.isEmpty { state.idle.append(worker) }
            return state.waiting.popFirst()
        }
    }
}

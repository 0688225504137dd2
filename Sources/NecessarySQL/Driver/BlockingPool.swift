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
        guard millisecondsLeft > 0 else { throw Self.passed }
    }

    fileprivate static var passed: CouldNotCheck { CouldNotCheck(.storeFailed, "the database did not answer in time") }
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
        /// It does nothing once the caller has been answered.
        let fail: @Sendable (any Error) -> Void
    }

    private struct State {
        var idle: [Worker]
        var running: [ObjectIdentifier: Job] = [:]
        var waiting: ArraySlice<Job> = []
        var isWatched: Bool = false
    }

    private static var mostWaiting: Int { 10_000 }

    private let state: Locked<State>
    private let timeout: Duration
    private let watchdog: DispatchQueue = DispatchQueue(label: "necessary.database.watchdog")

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
            let caller = Locked<CheckedContinuation<Value, any Error>?>(continuation)
            let run: @Sendable (Worker) -> Void = { worker in
                let result = Result {
                    try deadline.check()
                    return try work(&worker.connection, deadline)
                }
                caller.withLock { $0.take() }?.resume(with: result)
            }
            submit(
                Job(deadline: deadline, run: run) { error in caller.withLock { $0.take() }?.resume(throwing: error) })
        }
    }

    private func submit(_ job: Job) {
        state.withLock { state in
            if !state.isWatched { watchSoon() }
            state.isWatched = true
            if let worker = state.idle.popLast() {
                state.running[ObjectIdentifier(worker)] = job
                worker.queue.async { [self] in
                    job.run(worker)
                    while let next = nextJob(for: worker) { next.run(worker) }
                }
            } else if state.waiting.count < Self.mostWaiting {
                state.waiting.append(job)
            } else {
                job.fail(CouldNotCheck(.storeFailed, "too many calls are waiting for the database"))
            }
        }
    }

    private func nextJob(for worker: Worker) -> Job? {
        state.withLock { state in
            let job = state.waiting.popFirst()
            state.running[ObjectIdentifier(worker)] = job
            if job == nil { state.idle.append(worker) }
            return job
        }
    }

    /// A worker can be stuck where no deadline reaches, in a name lookup or a disk flush. Its caller does not wait.
    private func watchSoon() {
        watchdog.asyncAfter(deadline: .now() + .milliseconds(100)) { [self] in
            let late = state.withLock { state in
                state.isWatched = !state.running.isEmpty
                if state.isWatched { watchSoon() }
                let expired = state.waiting.prefix { $0.deadline.millisecondsLeft == 0 }
                state.waiting.removeFirst(expired.count)
                return expired + state.running.values.filter { $0.deadline.millisecondsLeft == 0 }
            }
            for job in late { job.fail(Deadline.passed) }
        }
    }
}

import Dispatch
import NecessaryCore

/// Runs blocking calls away from the cooperative pool, each with a connection to itself.
package final class BlockingPool<Connection: AnyObject>: Sendable {
    /// A queue with its connection, which nothing else touches.
    private final class Worker: @unchecked Sendable {
        let queue: DispatchQueue = DispatchQueue(label: "necessary.database")
        var connection: Connection?
    }

    /// Runs after a failure, once its caller has been answered, and keeps the worker from other calls meanwhile.
    /// It returns what it knows of the cause, which the calls that then wait in vain are told.
    package typealias Recovery = @Sendable (Connection, any Error) -> String?

    private struct Job: Sendable {
        let deadline: Deadline
        let run: @Sendable (Worker) -> Void
        /// Answers the caller with an error, and does nothing if the caller has been answered already.
        let fail: @Sendable (any Error) -> Void
    }

    private struct State {
        var idle: [Worker]
        var running: [ObjectIdentifier: Job] = [:]
        var waiting: ArraySlice<Job> = []
        var isWatched: Bool = false
        var trouble: (cause: String, isNewsUntil: Deadline)?

        var timeout: CouldNotCheck {
            guard let trouble, !trouble.isNewsUntil.hasPassed else { return .timeout() }
            return .timeout(because: trouble.cause)
        }
    }

    private static var mostWaiting: Int { 10_000 }

    private let state: Locked<State>
    private let timeout: Duration
    private let recover: Recovery
    private let watchdog: DispatchQueue = DispatchQueue(label: "necessary.database.watchdog")

    package init(size: Int, timeout: Duration, recover: @escaping Recovery = { _, _ in nil }) {
        state = Locked(State(idle: (0..<size).map { _ in Worker() }))
        self.timeout = timeout
        self.recover = recover
    }

    /// Runs `work` on a free worker. It gets the worker's connection, which it opens, replaces or drops as it needs.
    /// The time spent waiting for a worker counts towards the deadline. Cancellation stops only work that has not been
    /// queued.
    package func run<Value: Sendable>(
        patience: Duration? = nil, _ work: @escaping @Sendable (inout Connection?, Deadline) throws -> Value
    ) async throws -> Value {
        try Task.checkCancellation()
        let timeout = patience ?? timeout
        let deadline = Deadline(after: timeout)
        // No call starts in the last tenth of its time. Under overload each would otherwise start at its last moment,
        // and cost a connection when it was given up.
        let latestStart = Deadline(after: timeout * 9 / 10)
        return try await withCheckedThrowingContinuation { continuation in
            let caller = Locked<CheckedContinuation<Value, any Error>?>(continuation)
            let fail: @Sendable (any Error) -> Void = { error in
                caller.withLock { $0.take() }?.resume(throwing: error)
            }
            let run: @Sendable (Worker) -> Void = { [self] worker in
                guard !latestStart.hasPassed else { return fail(state.withLock { $0.timeout }) }
                do {
                    let value = try work(&worker.connection, deadline)
                    caller.withLock { $0.take() }?.resume(returning: value)
                } catch {
                    let isTimeout = (error as? CouldNotCheck)?.isTimeout == true
                    fail(isTimeout ? state.withLock { $0.timeout } : error)
                    guard let connection = worker.connection, let cause = recover(connection, error) else { return }
                    state.withLock { $0.trouble = (cause, Deadline(after: .seconds(10))) }
                }
            }
            submit(Job(deadline: deadline, run: run, fail: fail))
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

    /// Fails overdue calls every 100 ms, while any call is running. A worker can be stuck where no deadline reaches, in
    /// a name lookup or a disk flush, and its caller must not wait for that.
    private func watchSoon() {
        watchdog.asyncAfter(deadline: .now() + .milliseconds(100)) { [self] in
            let late = state.withLock { state in
                state.isWatched = !state.running.isEmpty
                if state.isWatched { watchSoon() }
                var expired: [Job] = []
                state.waiting.removeAll { job in
                    guard job.deadline.hasPassed else { return false }
                    expired.append(job)
                    return true
                }
                return expired + state.running.values.filter { $0.deadline.hasPassed }
            }
            for job in late { job.fail(state.withLock { $0.timeout }) }
        }
    }
}

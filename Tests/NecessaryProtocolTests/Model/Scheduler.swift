import NecessaryCore

/// Runs many tasks, but only one at any moment, and each only from one pause to its next. So its caller alone decides
/// the order of everything, whichever threads do the work, and nothing that they share needs a lock.
final class Scheduler<Label: Sendable>: @unchecked Sendable {
    final class Job: @unchecked Sendable {
        let label: Label
        /// Where it is paused. `nil` once it has ended.
        fileprivate(set) var place: String?
        fileprivate var task: Task<Void, Never>?
        fileprivate var paused: CheckedContinuation<Void, any Error>?

        fileprivate init(_ label: Label) { self.label = label }

        func cancel() { task?.cancel() }
    }

    private(set) var current: Job?
    private var caller: CheckedContinuation<Void, Never>?
    /// Held at both ends of each hand-over. ThreadSanitizer cannot see the order that a continuation gives if it is
    /// resumed before its task has suspended.
    private let baton = Locked(0)

    /// Returns when `body` first pauses, or ends.
    func start(_ label: Label, _ body: @escaping @Sendable () async -> Void) async -> Job {
        let job = Job(label)
        await handOver(to: job) {
            job.task = Task {
                baton.withLock { _ in }
                await body()
                baton.withLock { _ in caller.take()?.resume() }
            }
        }
        return job
    }

    /// Returns when the job next pauses, or ends. A `fault` is thrown from its pause.
    func step(_ job: Job, fault: (any Error)? = nil) async {
        await handOver(to: job) { job.paused.take()?.resume(with: fault.map { .failure($0) } ?? .success(())) }
    }

    /// For the job that is running.
    func pause(at place: String) async throws {
        defer { baton.withLock { _ in } }
        try await withCheckedThrowingContinuation { continuation in
            current?.place = place
            current?.paused = continuation
            baton.withLock { _ in caller.take()?.resume() }
        }
    }

    private func handOver(to job: Job, _ wake: () -> Void) async {
        current = job
        job.place = nil
        await withCheckedContinuation { continuation in
            caller = continuation
            baton.withLock { _ in wake() }
        }
        baton.withLock { _ in }
    }
}

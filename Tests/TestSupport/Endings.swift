import NecessaryTesting

/// How a step ended: `nil` if it passed, or else the ID of the refusal's reason or of what kept it from being checked.
public func ending(in log: EventLog? = nil, of step: () async throws -> Void) async -> String? {
    do {
        try await step()
        return nil
    } catch {
        switch log?.cause(of: error) ?? error {
        case let refusal as Refusal: return refusal.reason.id
        case let failure as CouldNotCheck: return failure.cause.id
        default: return "\(type(of: error)): \(error)"
        }
    }
}

/// Starts all the steps before any may run, and counts how they ended. Those that passed are under "accepted".
public func race(
    _ count: Int = 64, in log: EventLog? = nil, _ step: @escaping @Sendable (Int) async throws -> Void
) async -> [String: Int] {
    let start = Barrier(count)
    return await withTaskGroup(of: String.self) { group in
        for index in 0..<count {
            group.addTask {
                await start.arrive()
                return await ending(in: log) { try await step(index) } ?? "accepted"
            }
        }
        return await group.reduce(into: [:]) { $0[$1, default: 0] += 1 }
    }
}

/// Holds each task that arrives until so many have. Later ones pass.
///
/// If some never come, the rest go on ten minutes after the first, so that a broken test fails on its counts and does
/// not hang. A busy test run can keep a task from its turn for minutes.
public actor Barrier {
    private var missing: Int
    private var waiting: [CheckedContinuation<Void, Never>] = []

    public init(_ count: Int) {
        missing = count
    }

    public func arrive() async {
        missing -= 1
        guard missing > 0 else { return open() }
        if waiting.isEmpty { openLater() }
        await withCheckedContinuation { waiting.append($0) }
    }

    private func openLater() {
        Task { [weak self] in
            try await Task.sleep(for: .seconds(600))
            await self?.open()
        }
    }

    private func open() {
        missing = 0
        for task in waiting { task.resume() }
        waiting = []
    }
}

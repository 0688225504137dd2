import NecessaryLockout
import NecessaryTesting

/// Quotes a secret, as a careless error would.
struct Fault: Error, CustomStringConvertible {
    var description: String { "token hunter2" }
}

/// All that an app supplies to the lockout, with a record of what was asked of it.
final class FakePhone: LockoutStorage, TamperDetector, LockoutEventSender {
    struct State {
        var items: [LockoutItem: [UInt8]] = [:]
        var device = Bytes32(repeatElement(7, count: 32))
        var finding: Result<Set<TamperReason>, any Error> = .success([])
        /// The steps that throw.
        var failing: Set<String> = []
        /// How many more steps the process lives for. Once it is dead, no step has any effect.
        var stepsLeft = Int.max
        var steps: [String] = []
        var traces: [LockoutTrace] = []
        var events: [LockoutEvent] = []
        var hasDetected = false
        var hasWrittenSinceDetecting = false
    }

    private let state: Locked<State>
    let clock = ManualClock()
    /// The traces of deliveries, which end on a task of their own.
    let deliveries = AsyncStream.makeStream(of: LockoutTrace.self)

    init(_ change: (inout State) -> Void = { _ in }) {
        state = Locked(State())
        state.withLock(change)
    }

    var now: State { state.withLock { $0 } }

    func change(_ change: (inout State) -> Void) { state.withLock(change) }

    func text(of item: LockoutItem) -> String? { now.items[item].map { String(decoding: $0, as: UTF8.self) } }
    func details(of step: LockoutTrace.Step) -> [String?] { now.traces.filter { $0.step == step }.map(\.detail) }
    func count(of step: String) -> Int { now.steps.count { $0 == step } }

    /// A new process, whose `run()` ends after the check at its start.
    func launch(
        _ environment: BuildEnvironment = .production, version: String = "3.2.0", detector: (any TamperDetector)? = nil,
        purging targets: [PurgeTarget]? = nil, sender: (any LockoutEventSender)? = nil,
        configure: (inout LockoutSettings) -> Void = { _ in }
    ) -> TamperLockout {
        var settings = LockoutSettings()
        settings.clock = clock
        settings.wait = { [self] seconds in
            guard seconds < 30 else { throw CancellationError() }
            try step("wait \(seconds)") { _ in }
        }
        settings.observer = { [self] trace in
            if [.eventSent, .eventNotSent].contains(trace.step) {
                deliveries.continuation.yield(trace)
            } else {
                change { $0.traces.append(trace) }
            }
        }
        configure(&settings)
        let app = GuardedApp(environment: environment, version: version, buildNumber: "3200") { [self] in now.device }
        return TamperLockout(
            app: app, detector: detector ?? self, storage: self,
            purging: targets ?? [target(.decryptedFiles), target(.tokens)], sender: sender ?? self, settings: settings)
    }

    @discardableResult
    func start() async -> LockoutStatus {
        let lockout = launch()
        await lockout.run()
        return await lockout.status
    }

    func target(_ kind: PurgeTarget.Kind) -> PurgeTarget {
        PurgeTarget(kind) { [self] in try step("purge \(kind)") { _ in } }
    }

    func read(_ item: LockoutItem) throws -> [UInt8]? {
        try step("read \(item)") { $0.items[item] }
    }

    func write(_ value: [UInt8], to item: LockoutItem) throws {
        try step("write \(item)") {
            $0.items[item] = value
            $0.hasWrittenSinceDetecting = $0.hasDetected
        }
    }

    func detect() throws -> Set<TamperReason> {
        try step("detect") {
            if (try? $0.finding.get()) != [] { $0.hasDetected = true }
            return $0.finding
        }.get()
    }

    func prepare(_ event: LockoutEvent) throws -> Delivery {
        try step("prepare") { $0.events.append(event) }
        return { [self] in if now.failing.contains("send") { throw Fault() } }
    }

    private func step<Value>(_ name: String, _ effect: (inout State) -> Value) throws -> Value {
        try state.withLock { state in
            guard state.stepsLeft > 0 else { throw Fault() }
            state.stepsLeft -= 1
            state.steps.append(name)
            guard !state.failing.contains(name) else { throw Fault() }
            return effect(&state)
        }
    }
}

struct ClosureDetector: TamperDetector {
    let body: @Sendable () async throws -> Set<TamperReason>

    func detect() async throws -> Set<TamperReason> { try await body() }
}

struct ClosureSender: LockoutEventSender {
    let body: @Sendable (LockoutEvent) throws -> Delivery

    func prepare(_ event: LockoutEvent) throws -> Delivery { try body(event) }
}

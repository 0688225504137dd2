/// Asks Apple for the risk metrics of the keys that are in use, away from any request's path.
final class RiskMetricQueue: Sendable {
    private struct State {
        var waiting: Set<Bytes32> = []
        var askedToday: Set<Bytes32> = []
        var day: Int64 = 0
    }

    private static let mostEachDay: Int = 100_000
    private static let mostEachSweep: Int = 100

    private let admission: AppAdmission
    private let apple: AppleServices
    private let clock: any WallClock
    private let watch: CheckWatch
    private let state: Locked<State> = Locked(State())

    init(admission: AppAdmission, apple: AppleServices, clock: any WallClock, watch: CheckWatch) {
        self.admission = admission
        self.apple = apple
        self.clock = clock
        self.watch = watch
    }

    /// Queues a key, unless this process has queued it today.
    func note(_ key: Bytes32) {
        let today = clock.now.unixSeconds / 86_400
        state.withLock { state in
            if state.day != today { state = State(day: today) }
            guard state.askedToday.count < Self.mostEachDay, state.askedToday.insert(key).inserted else { return }
            state.waiting.insert(key)
        }
    }

    /// Stops at the first failure, so that an outage at Apple is met with one call a minute.
    func refresh() async throws {
        try await watch.checking(CheckEvent(.sweep, at: clock.now, clientAddress: nil)) { _ in
            for _ in 0..<Self.mostEachSweep {
                guard let key = state.withLock({ $0.waiting.popFirst() }) else { return }
                _ = try await admission.refreshRiskMetric(ofKey: key, using: apple)
            }
        }
    }
}

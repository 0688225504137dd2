/// The name under which a rollout counts the customers that one rule or finding met in one mode.
package struct RolloutSeries: Hashable, Sendable {
    package enum Source: String, Sendable {
        case rule, finding
    }

    package let text: String

    package init(_ source: Source, _ name: String, mode: GateMode) {
        text = "\(source.rawValue) \(mode.name) \(name)"
    }
}

/// Hears every check, and stores what operators need of it away from the request's path.
final class Backlog: Sendable {
    /// One meeting of a rule or a finding with a phone, whose account may still have to be looked up.
    private struct Hit: Hashable {
        let series: RolloutSeries
        let day: Timestamp
        let account: AccountID?
        let installation: InstallationID?
    }

    private static let mostHits: Int = 20_000
    /// The smaller share for hits with no account, which anyone can cause by scanning.
    private static let mostHitsWithoutAccount: Int = 2000
    private static let rolloutRetentionSeconds: Int = 32 * 86_400

    private let store: any GateStore
    private let retentionSeconds: Int
    private let refusals: Locked<RecentRefusals> = Locked(RecentRefusals())
    private let hits: Locked<Set<Hit>> = Locked([])

    init(store: any GateStore, retentionSeconds: Int) {
        self.store = store
        self.retentionSeconds = retentionSeconds
    }

    func hear(_ event: CheckEvent) {
        if let error = event.errorSentToApp {
            refusals.withLock { $0.hear(of: error, in: event, retentionSeconds: retentionSeconds) }
        }
        guard !event.stoppedBy.isEmpty || !event.wouldBeStoppedBy.isEmpty else { return }

        let source: RolloutSeries.Source = event.check == .report ? .finding : .rule
        let series =
            event.stoppedBy.map { RolloutSeries(source, $0, mode: .enforcing) }
            + event.wouldBeStoppedBy.map { RolloutSeries(source, $0, mode: .observing) }
        let room = event.account == nil ? Self.mostHitsWithoutAccount : Self.mostHits
        hits.withLock { hits in
            for one in series where hits.count < room {
                hits.insert(
                    Hit(
                        series: one, day: event.time.startOfDay, account: event.account,
                        installation: event.installation))
            }
        }
    }

    /// Stores all that has been heard. What cannot be stored waits for the next time.
    func flush() async throws {
        try await flushRefusals()
        for hit in hits.withLock({ $0 }) {
            if let account = try await account(of: hit) {
                try await store.count(
                    RolloutHit(series: hit.series.text, account: account, day: hit.day),
                    keepUntil: hit.day.adding(seconds: Self.rolloutRetentionSeconds))
            }
            _ = hits.withLock { $0.remove(hit) }
        }
    }

    func flushRefusals() async throws {
        let heard = refusals.withLock { $0.takeAll() }
        guard !heard.isEmpty else { return }
        do {
            try await store.insert(heard)
        } catch {
            refusals.withLock { $0.putBack(heard) }
            throw error
        }
    }

    func forget(_ account: AccountID) {
        refusals.withLock { $0.forget { $0.account == account } }
        hits.withLock { $0 = $0.filter { $0.account != account } }
    }

    func forget(_ installation: InstallationID) {
        refusals.withLock { $0.forget { $0.installation == installation } }
    }

    /// The account for which a hit counts. A scan at the app's start counts for the phone's newest account, and for
    /// nobody if it has none.
    private func account(of hit: Hit) async throws -> AccountID? {
        if let account = hit.account { return account }
        guard let id = hit.installation, let phone = try await store.installation(id, linkedTo: nil) else { return nil }
        return try await store.links(to: phone.record.identity).last?.account
    }
}

extension CheckEvent {
    /// The error that the app got. `nil` if the check passed, was only observed, or was the server's own work.
    fileprivate var errorSentToApp: (any CheckError)? {
        switch outcome {
        case .accepted: nil
        case _ where [.sweep, .operatorHook, .confirmationHook, .rateLimit].contains(check): nil
        case .refused(let refusal): isEnforced ? refusal : nil
        case .couldNotCheck(let failure): failure
        }
    }
}

extension Timestamp {
    /// The midnight, in UTC, with which this moment's day began.
    package var startOfDay: Timestamp { adding(seconds: -Int(unixSeconds % 86_400)) }
}

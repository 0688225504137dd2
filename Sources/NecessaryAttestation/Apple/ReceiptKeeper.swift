/// Trades stored receipts for new ones, away from any request's path.
struct ReceiptKeeper: Sendable {
    /// How long a key is left alone once a server has taken it up, and so after a failure.
    private static let retrySeconds: Int = 3600
    /// How long a key is left alone after an answer with no new receipt.
    private static let pauseSeconds: Int = 86_400

    let store: any AttestationStore
    let apple: AppleServices
    let settings: AdmissionSettings
    let limiter: RateLimiter
    let watch: CheckWatch

    private var schedule: (any ReceiptScheduleStore)? { store as? any ReceiptScheduleStore }
    private var now: Timestamp { settings.clock.now }

    /// Refreshes the receipts that have been due the longest, as far as the rate allows.
    ///
    /// It stops at a failure that is not about one receipt, so that an outage is met with one call a minute.
    func refreshThoseDue() async throws {
        for _ in 0..<settings.receiptRefreshes.count {
            let event = CheckEvent(.sweep, at: now, clientAddress: nil)
            do {
                guard let id = try await claim(in: event) else { return }
                try await refreshIfInWindow(id)
            } catch {
                let failure = watch.reporting(error, in: event)
                guard (failure as? CouldNotCheck)?.cause == .appleRejectedRequest else { throw failure }
            }
        }
    }

    /// Asks Apple now, and returns the latest metric that is known.
    func refresh(_ key: AppAttestKeyRecord) async throws -> Int? {
        guard case .refreshed(let receipt) = try await apple.refreshReceipt(of: key, roots: settings.roots) else {
            try await postpone(key, until: now.adding(seconds: Self.pauseSeconds))
            return key.riskMetric
        }
        // A receipt with no metric does not take back the last one, which would make the phone look clean.
        let metric = receipt.riskMetric ?? key.riskMetric
        try await store.setReceipt(receipt.bytes, riskMetric: metric, ofKey: key.id)
        try await schedule?.scheduleReceipt(
            ofKey: key.id, dueAt: nextRefresh(of: receipt),
            riskMetricTime: receipt.riskMetric == nil ? key.riskMetricTime : receipt.fields.createdAt)
        return metric
    }

    /// Takes up the key that has been due the longest. `nil` if none is due, or the servers together have used up the
    /// rate.
    private func claim(in event: CheckEvent) async throws -> Bytes32? {
        let counter: CounterKey?
        do {
            counter = try await limiter.count(settings.limits.receipts, by: .named(""), in: event)
        } catch is Refusal {
            return nil
        }
        let id = try await schedule?.claimReceipt(dueBy: now, until: now.adding(seconds: Self.retrySeconds))
        if id == nil { await limiter.giveBack([counter]) }
        return id
    }

    private func refreshIfInWindow(_ id: Bytes32) async throws {
        guard let key = try await store.appAttestKey(id) else { return }
        let held = ReceiptFields(of: SignedContent(ber: key.receipt))
        if let start = held.refreshableFrom, now < start { return try await postpone(key, until: start) }
        // Apple trades no receipt that has expired, so its metric can only grow older.
        if let end = held.expiresAt, end <= now { return try await postpone(key, until: Timestamp(unixSeconds: .max)) }
        _ = try await refresh(key)
    }

    /// Puts off a key's next refresh. It also notes the time of a metric that the first release stored without one.
    private func postpone(_ key: AppAttestKeyRecord, until time: Timestamp) async throws {
        let given = key.riskMetric == nil ? nil : ReceiptFields(of: SignedContent(ber: key.receipt)).createdAt
        try await schedule?.scheduleReceipt(ofKey: key.id, dueAt: time, riskMetricTime: key.riskMetricTime ?? given)
    }

    /// Returns when to refresh a receipt. Half of what is left of its window is kept for outages and for a queue.
    private func nextRefresh(of receipt: AppAttestReceipt) -> Timestamp {
        let half = receipt.expiresAt.map { Int(clamping: $0.seconds(since: now) / 2) } ?? .max
        let wanted = now.adding(seconds: max(min(settings.receiptRefreshSeconds, half), Self.retrySeconds))
        return max(wanted, receipt.refreshableFrom ?? wanted)
    }
}

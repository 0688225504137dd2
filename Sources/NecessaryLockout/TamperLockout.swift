/// Checks the phone for tampering, and on finding any destroys the app's secrets and locks it for good.
///
/// Make one for the life of the process.
///
/// ```swift
/// func protect(_ app: GuardedApp, with detector: MeasurementDetector) async {
///     let lockout = TamperLockout(
///         app: app, detector: detector, storage: phoneStorage,
///         purging: [PurgeTarget(.storedSecrets) { try deleteKeys() }], sender: auditSender)
///     Task { await lockout.run() }
///     for await status in await lockout.statuses() { await show(status) }
/// }
/// ```
public actor TamperLockout {
    /// Where the app stands. It begins as ``LockoutStatus/blocked``, or as ``LockoutStatus/inactive`` in a build that
    /// is not checked.
    public private(set) var status: LockoutStatus

    private let app: GuardedApp
    private let detector: any TamperDetector
    private let stored: StoredLockout
    private let targets: [PurgeTarget]
    private let sender: any LockoutEventSender
    private let settings: LockoutSettings

    private var isReconstructed: Bool = false
    private var lastCheck: Task<Void, Never>?
    private var listeners: [AsyncStream<LockoutStatus>.Continuation] = []

    /// Creates the lockout. Nothing is read or checked until ``run()`` or ``checkOnForeground()``.
    public init(
        app: GuardedApp, detector: any TamperDetector, storage: any LockoutStorage, purging targets: [PurgeTarget],
        sender: any LockoutEventSender, settings: LockoutSettings = LockoutSettings()
    ) {
        status = app.isChecked(under: settings) ? .blocked : .inactive
        self.app = app
        self.detector = detector
        stored = StoredLockout(storage: storage)
        self.targets = targets
        self.sender = sender
        self.settings = settings
    }

    deinit {
        for listener in listeners { listener.finish() }
    }

    /// Checks now and then periodically, until the task is cancelled or the status can no longer change.
    public func run() async {
        await check(.coldStart)
        while !isSettled, (try? await settings.wait(settings.clampedIntervalSeconds)) != nil {
            await check(.periodic)
        }
    }

    /// Call it whenever the app becomes active, and wait for it before going on with anything sensitive.
    @discardableResult
    /// Checks the phone, and returns the status after that check.
    ///
    /// Call it whenever the app becomes active, and wait for it before going on with anything sensitive.
    public func checkOnForeground() async -> LockoutStatus {
        await check(.foreground)
        return status
    }

    /// Returns a stream of the current status, and then of every change. It ends when there can be no more.
    public func statuses() -> AsyncStream<LockoutStatus> {
        let (stream, listener) = AsyncStream.makeStream(of: LockoutStatus.self)
        listener.yield(status)
        if isSettled { listener.finish() } else { listeners.append(listener) }
        return stream
    }

    private var isSettled: Bool { status == .inactive || status == .lockedPersistent }

    /// Checks take turns, so that none acts on a status that changed while it waited. Each has a task of its own, so
    /// that cancelling the caller can neither make the detector throw nor cut a purge short.
    private func check(_ trigger: LockoutTrace.Trigger) async {
        let task = Task { [lastCheck] in
            await lastCheck?.value
            await advance(Tracer(trigger: trigger, settings: settings))
        }
        lastCheck = task
        await task.value
    }

    private func advance(_ trace: Tracer) async {
        switch status {
        case .inactive, .lockedPersistent: return
        case .tamperedSession: seal(trace)
        case .blocked, .monitored:
            if !isReconstructed { await reconstruct(trace) }
            // Storage is unavailable before the first unlock, when the detector may well fail too.
            guard isReconstructed, !status.isLocked else { return }
            if let reason = await detect(trace) { await lock(for: reason, trace) }
        }
    }

    private func reconstruct(_ trace: Tracer) async {
        do {
            let cause = try stored.reconstruct(on: app.deviceDigest())
            isReconstructed = true
            guard let cause else { return }
            trace(.foundLocked, cause.rawValue)
        } catch {
            return trace(.storageUnavailable, error: error)
        }
        move(to: .lockedPersistent, trace)
        save(.lockedPersistent, trace)
        // The purge runs at every locked start, since the last one may not have finished.
        await purge(trace)
        seal(trace)
    }

    /// Returns the reason to lock for, if there is one.
    private func detect(_ trace: Tracer) async -> TamperReason? {
        do {
            let reasons = TamperReason.allCases.filter(try await detector.detect().contains)
            trace(reasons.isEmpty ? .checkPassed : .detected, reasons: reasons)
            if reasons.isEmpty { move(to: .monitored, trace) }
            return reasons.first
        } catch is CancellationError {
            trace(.checkCancelled)
            move(to: .blocked, trace)
            return nil
        } catch {
            trace(.detected, error: error, reasons: [.detectorError])
            return .detectorError
        }
    }

    private func lock(for reason: TamperReason, _ trace: Tracer) async {
        // The flag is written first, so that killing the app during the purge gains nothing.
        save(.tamperedSession, trace)
        move(to: .tamperedSession, trace)
        report(reason, trace)
        await purge(trace)
        seal(trace)
    }

    private func report(_ reason: TamperReason, _ trace: Tracer) {
        let event: LockoutEvent
        do {
            event = try app.event(for: reason, at: settings.clock.now)
        } catch {
            return trace(.eventInvalid, error.reason.description)
        }
        let delivery = Result { try sender.prepare(event) }
        Task.detached {
            do {
                try await delivery.get()()
                trace(.eventSent)
            } catch {
                trace(.eventNotSent, error: error)
            }
        }
    }

    private func purge(_ trace: Tracer) async {
        let left = await targets.purge(waitingWith: settings.wait).map(\.kind.rawValue)
        if left.isEmpty { trace(.purged) } else { trace(.purgeIncomplete, left.joined(separator: ",")) }
    }

    /// Stores the final status, and moves to it if that succeeded. This also restores the flag if a purge target
    /// emptied the whole Keychain.
    private func seal(_ trace: Tracer) {
        if save(.lockedPersistent, trace) { move(to: .lockedPersistent, trace) }
    }

    @discardableResult
    private func save(_ status: LockoutStatus, _ trace: Tracer) -> Bool {
        do {
            try stored.save(status)
            return true
        } catch {
            trace(.storageUnavailable, error: error)
            return false
        }
    }

    private func move(to next: LockoutStatus, _ trace: Tracer) {
        guard status.canBecome(next) else { return }
        status = next
        trace(.statusChanged, next.rawValue)
        listeners.removeAll { listener in
            if case .terminated = listener.yield(next) { true } else { false }
        }
        if isSettled { for listener in listeners { listener.finish() } }
    }
}

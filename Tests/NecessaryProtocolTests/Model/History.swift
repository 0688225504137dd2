import Fuzzing
import NecessaryTesting

/// One run of a real verifier, in which a seed decides the requests, their order at every store call, the faults, the
/// cancellations and the clock.
final class History: @unchecked Sendable {
    private typealias Job = Scheduler<Attempt>.Job

    private static let length = 10
    private static let mostAtOnce = 4
    /// Around each window and retention, and far beyond them all.
    private static let jumps = [1, 59, 61, 120, 240, 361, 601, 901, 4000, 400_000]

    private(set) var referee = Referee()
    /// What happened, in order.
    private(set) var trace: [String] = []
    /// How often each ending and each fault was reached.
    private(set) var tally: [String: Int] = [:]

    private let dice: Dice
    private let scheduler = Scheduler<Attempt>()
    private let clock = ManualClock()
    private let store = InMemoryStore()
    private var phone: ModelPhone
    private var running: [Job] = []
    private var attempts = 0
    private var pin: PINRecord?
    private var faultPercent = 0
    private var lastJump = 0

    init(seed: UInt64, cast: Cast) async throws {
        dice = Dice(seed: seed)
        phone = ModelPhone(cast.phone, token: cast.token, dice: dice)
        if let installation = cast.installation { _ = try store.insert(installation) }
        referee.clockReads(clock.now)
        try await play(on: verifier(for: cast))
    }

    private func play(on verifier: DeviceVerifier) async throws {
        let theme = Theme.all[dice.roll(Theme.all.count)]
        let jumpPercent = dice.pick([0, 15, 50]) ?? 0
        for move in theme.opening {
            try await start(move, on: verifier)
            await finishAll()
        }

        faultPercent = dice.pick([0, 2, 8]) ?? 0
        for _ in 0..<Self.length {
            if dice.chance(jumpPercent) { jump() }
            try await start(theme.moves[dice.roll(theme.moves.count)], on: verifier)
            var steps = dice.pick([0, 2, 6, 12, 24, 100]) ?? 0
            while steps > 0 || running.count >= Self.mostAtOnce, let job = dice.pick(running) {
                await step(job)
                steps -= 1
            }
        }
        await finishAll()

        // Whatever went before, an honest phone is served again within four minutes.
        faultPercent = 0
        for wait in [0, 121, 120] {
            move(by: wait)
            let payment = try await start(.pay, on: verifier)
            await finishAll()
            if payment?.ending == Attempt.accepted { return }
        }
        referee.require(false, "an honest phone stayed locked out")
    }

    /// Half of the time, it undoes the last one.
    private func jump() {
        let fresh = (dice.pick(Self.jumps) ?? 0) * (dice.chance(70) ? 1 : -1)
        lastJump = lastJump != 0 && dice.chance(50) ? -lastJump : fresh
        count(lastJump > 0 ? "clock forward" : "clock back")
        move(by: lastJump)
    }

    private func move(by seconds: Int) {
        clock.advance(seconds: seconds)
        let now = clock.now
        trace.append("the clock moves by \(seconds)")
        referee.clockReads(now)
        for attempt in running.map(\.label) {
            attempt.times = min(attempt.times.lowerBound, now)...max(attempt.times.upperBound, now)
        }
    }

    @discardableResult
    private func start(_ move: ModelPhone.Move?, on verifier: DeviceVerifier) async throws -> Attempt? {
        let message = try move.flatMap { try phone.message(for: $0, at: clock.now) }
        guard message != nil || move == nil else { return nil }
        attempts += 1
        let attempt = Attempt(attempts, message, at: clock.now)
        attempt.pinIDs = [pin?.id].compactMap { $0 }
        trace.append("\(attempt.number) starts: \(attempt.name)")
        let job = await scheduler.start(attempt) { await attempt.send(to: verifier) }
        running.append(job)
        review(job)
        return attempt
    }

    private func finishAll() async {
        while let job = dice.pick(running) { await step(job) }
    }

    private func step(_ job: Job) async {
        let attempt = job.label
        let place = job.place ?? ""
        if dice.chance(faultPercent / 2) {
            job.cancel()
            trace.append("\(attempt.number) is cancelled")
            count("cancellation")
        }
        let fails = dice.chance(faultPercent)
        trace.append("\(attempt.number) \(fails ? "fails" : "goes on") \(place)")
        if fails { count("fault \(place)") }
        // An attempt that could not be given back stays counted, which lets nothing through.
        if fails, !place.hasSuffix("lower(_:)") { attempt.hadFault = true }
        // The store would drop only some of the expired challenges, and picks them by a hash that no seed decides.
        if place == "before insert(_:)" { _ = store.sweepScans(before: attempt.times.upperBound, limit: .max) }
        await scheduler.step(job, fault: fails ? InjectedFault() : nil)
        review(job)
    }

    private func review(_ job: Job) {
        let attempt = job.label
        if let stored = store.pin(of: Cast.account), stored != pin {
            pin = stored
            referee.pinStored(stored, by: attempt)
            for other in running { other.label.pinIDs.append(stored.id) }
        }
        guard job.place == nil else { return }
        running.removeAll { $0 === job }
        trace.append("\(attempt.number) ends: \(attempt.ending)")
        referee.ended(attempt)
        guard attempt.ending == Attempt.accepted else { return count(attempt.ending) }
        count("accepted \(attempt.name)")
        phone.keep(answerTo: attempt)
    }

    private func count(_ name: String) { tally[name, default: 0] += 1 }

    private func verifier(for cast: Cast) throws -> DeviceVerifier {
        var stores = DeviceStores(store)
        stores.nonces = ForgetfulNonces(store: store)
        let paused = InterceptedStore(stores)
        paused.hook(
            before: { [scheduler] call in
                try await scheduler.pause(at: "before \(call)")
                // A cancelled call fails here, as it does in the SQL drivers.
                try Task.checkCancellation()
            }, after: { [scheduler] in try await scheduler.pause(at: "after \($0)") })

        var settings = VerifierSettings()
        settings.clock = clock
        settings.random = dice
        settings.observer = { [scheduler] in scheduler.current?.label.hear($0.outcome) }
        settings.pin.triesBeforeLock = Referee.pinTries
        settings.pin.concurrentChecks = 1 + dice.roll(3)
        settings.pin.hasher = WatchedHasher { [self] in
            if dice.chance(faultPercent) {
                scheduler.current?.label.hadFault = true
                count("fault in the hasher")
                throw InjectedFault()
            }
            scheduler.current?.label.didCompare = true
        }
        // No jump leaves these windows, so each limit holds for the whole history.
        let century = VerifierSettings.longestSpan
        settings.rateLimits.wrongCredentialsPerAccount = RateLimit(Referee.wrongPasswords, perSeconds: century)
        settings.rateLimits.scansPerInstallation = RateLimit(Referee.scans, perSeconds: century)

        let policy = ScanPolicy { [self] scan in
            let decision = dice.pick([ScanDecision.allow, .allow, .allow, .secondFactor, .block]) ?? .allow
            referee.policyDecided(decision, on: scan.reportID)
            return decision
        }
        return try DeviceVerifier(
            keys: cast.keys, store: paused, accounts: cast.accounts, scans: policy, settings: settings)
    }
}

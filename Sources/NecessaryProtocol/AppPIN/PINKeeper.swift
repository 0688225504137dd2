/// Sets PINs, checks them, and checks the proofs that a right one earns.
struct PINKeeper: Sendable {
    let store: any PINStore
    let hashing: PINHashing
    let reauthenticator: Reauthenticator
    let keys: ProtocolKeys
    let limits: VerifierLimits
    let settings: PINSettings
    let clock: any WallClock
    let random: any RandomSource
    let watch: CheckWatch

    func set(_ new: NewPIN, for request: ProvedRequest) async throws {
        try await watch.checking(CheckEvent(.setPIN, at: clock.now, by: request.caller)) { event in
            try await reauthenticator.requireHolds(new.credentials, of: request, in: event)
            try new.check(digits: settings.digits)
            let verifier = try await hashing.queue.withPlace {
                try await limits.count(.pinChanges, by: .account(request.account), in: event)
                return try await hashing.verifier(for: new.pin.value, of: request.account)
            }
            try await store.setPIN(
                PINRecord(
                    account: request.account, id: PINID(random: random), version: 0, verifier: verifier,
                    setAt: clock.now, wrongTries: 0, isLocked: false, claims: []))
        }
    }

    func prove(_ entry: PINEntry, for request: ProvedRequest) async throws -> PINProof {
        try await watch.checking(CheckEvent(.provePIN, at: clock.now, by: request.caller)) { event in
            let claim = try PINClaimID(random: random)
            let held = try await store.pin(of: request.account)
            try Task.checkCancellation()
            let pin = try await despiteCancellation { [event] in
                let claimed = try await claiming(claim, in: held, of: request.account, countedIn: event)
                return try await compare(entry.pin, with: claimed, claim: claim)
            }
            try Task.checkCancellation()
            return try PINProof(for: entry, matching: pin, sentWith: request.caller.proof, keys: keys, at: clock.now)
        }
    }

    /// The PIN that the request proves, or `nil` if it has no PIN proof. One that does not hold is refused.
    func proved(by request: ProvedRequest, knowing known: KnownRecords) async throws -> PINRecord? {
        let proof = request.caller.proof
        guard try proof.request.singleHeader(CheckedPINProof.header) != nil else { return nil }
        let current = try await known.pin(of: request.account, else: store)
        _ = try CheckedPINProof(verifying: proof, currentPIN: current?.id, keys: keys, at: clock.now)
        return current
    }

    /// Adds what ``proved(by:knowing:)`` would read.
    func foresee(readsFor request: ProvedRequest, in query: inout RecordQuery) {
        if request.caller.request.firstValue(ofHeader: CheckedPINProof.header) != nil { query.pin = request.account }
    }

    func summary(of account: AccountID) async throws -> PINSummary? {
        try await store.pin(of: account).map {
            PINSummary(setAt: $0.setAt, wrongTries: $0.wrongTries, isLocked: attempts.isLocked($0))
        }
    }

    private var attempts: PINAttempts { PINAttempts(settings: settings, now: clock.now) }

    /// Counts a check, and claims a try for it. A PIN that is unset, locked or busy is refused before it is counted.
    private func claiming(_ claim: PINClaimID, in held: PINRecord?, of account: AccountID, countedIn event: CheckEvent)
        async throws -> PINRecord
    {
        let claimed = try attempts.claiming(claim, in: held)
        let write = CountedWrite.pin(claimed.atNextVersion, ifAtVersion: claimed.version, in: store)
        if try await limits.count(.pinChecks, by: .account(account), in: event, then: write) {
            return claimed.atNextVersion
        }
        return try await update(of: account) { try attempts.claiming(claim, in: $0) }
    }

    /// Compares and settles. The verdict gets out only once the settlement is stored.
    private func compare(_ pin: Redacted<String>, with claimed: PINRecord, claim: PINClaimID) async throws -> PINID {
        func settle(as comparison: PINAttempts.Comparison) async throws -> PINRecord {
            try await update(of: claimed.account, lastSeen: claimed) {
                try attempts.settling(claim, of: claimed.id, as: comparison, in: $0)
            }
        }
        let isRight: Bool
        do {
            // Only a check with a claim takes a place, so no account can fill the queue.
            isRight = try await hashing.queue.withPlace {
                try await hashing.matches(pin.value, of: claimed.account, claimed.verifier)
            }
        } catch {
            // If settling fails too, the end of the lease gives the try back.
            _ = try? await settle(as: .didNotRun)
            throw error
        }
        let settled = try await settle(as: isRight ? .right : .wrong)
        guard isRight else {
            let detail = "\(settled.wrongTries) of \(settings.triesBeforeLock) tries"
            throw Refusal(settled.isLocked ? .pinWrongAndLocked : .pinWrong, detail)
        }
        // Rekeying waits for the settlement, since its time would otherwise tell a right PIN from a wrong one.
        if claimed.verifier.keyID != keys.pins.currentID { try? await rekey(settled, with: pin.value) }
        return claimed.id
    }

    /// Moves a right PIN to the current key. If that fails, the next right PIN tries again.
    private func rekey(_ checked: PINRecord, with pin: String) async throws {
        let verifier = try await hashing.queue.withPlace { try await hashing.verifier(for: pin, of: checked.account) }
        _ = try await update(of: checked.account, lastSeen: checked) { held in
            guard var held, held.id == checked.id else { throw Refusal(.pinReplacedDuringCheck) }
            held.verifier = verifier
            return held
        }
    }

    /// Takes a step on the record. Usually it is still as it was last seen, and need not be read again.
    private func update(of account: AccountID, lastSeen: PINRecord? = nil, _ step: (PINRecord?) throws -> PINRecord)
        async throws -> PINRecord
    {
        if let lastSeen, let next = try? step(lastSeen), let stored = try await storing(next) { return stored }
        return try await retryingLostWrites(of: "the PIN's record") { try await storing(step(store.pin(of: account))) }
    }

    /// Returns `nil` if another write came first.
    private func storing(_ next: PINRecord) async throws -> PINRecord? {
        try await store.replacePIN(next.atNextVersion, ifAtVersion: next.version) ? next.atNextVersion : nil
    }
}

extension PINRecord {
    fileprivate var atNextVersion: PINRecord {
        var next = self
        next.version &+= 1
        return next
    }
}

extension DeviceVerifier {
    private static let verifierFormat: Int = 1

    /// Sets the account's PIN and clears any lock. Proofs and running checks of the old one stop counting at once.
    public func setPIN(_ new: NewPIN, for request: ProvedRequest) async throws {
        try await checking(event(.setPIN, by: request.caller)) { event in
            try await reauthenticate(request, with: new.credentials, in: event)
            try new.check(digits: settings.pin.digits)
            let verifier = try await hashQueue.withPlace {
                try await count(.pinChanges, by: .account(request.account), in: event)
                return try await makeVerifier(for: new.pin.value, of: request.account)
            }
            try await stores.pins.setPIN(
                PINRecord(
                    account: request.account, id: PINID(random: settings.random), version: 0, verifier: verifier,
                    setAt: now, wrongTries: 0, isLocked: false, claims: []))
        }
    }

    /// Checks a PIN, and answers with a proof that unlocks the one request that the entry describes.
    public func provePIN(_ entry: PINEntry, for request: ProvedRequest) async throws -> PINProof {
        try await checking(event(.provePIN, by: request.caller)) { event in
            let claim = try PINClaimID(random: settings.random)
            // A PIN that is unset, locked or busy is refused before it takes a place in the queue.
            _ = try await attempts.claiming(claim, in: stores.pins.pin(of: request.account))
            try await count(.pinChecks, by: .account(request.account), in: event)
            try Task.checkCancellation()
            let checked = try await hashQueue.withPlace {
                try await despiteCancellation { try await self.compare(entry.pin, of: request.account, claim: claim) }
            }
            try Task.checkCancellation()
            return try PINProof(
                for: entry, checked: checked, sessionDigest: request.caller.evidence.session.digest(),
                sealer: keys.pinProofs, now: now)
        }
    }

    /// Whether the request has a PIN proof. One that does not hold is refused.
    func hasPINProof(_ request: ProvedRequest) async throws -> Bool {
        let evidence = request.caller.evidence
        guard let token = try evidence.request.singleHeader("X-App-PIN-Proof") else { return false }
        let checked = try PINProof.check(
            token, for: evidence.received.description, nonce: evidence.nonce, sessionDigest: evidence.session.digest(),
            sealer: keys.pinProofs, now: now)
        guard try await stores.pins.pin(of: request.account)?.id == checked else { throw Refusal(.pinProofOutdated) }
        return true
    }

    var attempts: PINAttempts { PINAttempts(settings: settings.pin, now: now) }

    /// Claims a try, compares and settles. The verdict gets out only once the settlement is stored.
    private func compare(_ pin: Redacted<String>, of account: AccountID, claim: PINClaimID) async throws -> PINID {
        let claimed = try await updatePIN(of: account) { try attempts.claiming(claim, in: $0) }
        func settle(as comparison: PINAttempts.Comparison) async throws -> PINRecord {
            try await updatePIN(of: account) { try attempts.settling(claim, of: claimed.id, as: comparison, in: $0) }
        }

        let isRight: Bool
        do {
            isRight = try await matches(pin.value, of: account, claimed.verifier)
        } catch {
            // If this fails too, the lease gives the try back.
            _ = try? await settle(as: .didNotRun)
            throw error
        }
        let settled = try await settle(as: isRight ? .right : .wrong)
        guard isRight else {
            let detail = "\(settled.wrongTries) of \(settings.pin.triesBeforeLock) tries"
            throw Refusal(settled.isLocked ? .pinWrongAndLocked : .pinWrong, detail)
        }
        // Only now, or the time that it takes would tell a right PIN from a wrong one whose settlement was lost.
        if claimed.verifier.keyID != keys.pins.currentID { try? await rekey(claimed, with: pin.value) }
        return claimed.id
    }

    /// Moves a right PIN to the current key. If that fails, the next right PIN tries again.
    private func rekey(_ checked: PINRecord, with pin: String) async throws {
        let verifier = try await makeVerifier(for: pin, of: checked.account)
        _ = try await updatePIN(of: checked.account) { held in
            guard var held, held.id == checked.id else { throw Refusal(.pinReplacedDuringCheck) }
            held.verifier = verifier
            return held
        }
    }

    private func updatePIN(of account: AccountID, _ step: (PINRecord?) throws -> PINRecord) async throws -> PINRecord {
        try await retryingLostWrites(of: "the PIN's record") {
            var next = try await step(stores.pins.pin(of: account))
            let version = next.version
            next.version &+= 1
            return try await stores.pins.replacePIN(next, ifAtVersion: version) ? next : nil
        }
    }

    private func makeVerifier(for pin: String, of account: AccountID) async throws -> PINVerifier {
        let secret = try keys.pins.current.secret(for: pin, of: account)
        let hash = try await hashQueue.run { [hasher = settings.pin.hasher] in try hasher.hash(secret) }
        return PINVerifier(format: Self.verifierFormat, keyID: keys.pins.currentID, hash: hash)
    }

    private func matches(_ pin: String, of account: AccountID, _ verifier: PINVerifier) async throws -> Bool {
        guard verifier.format == Self.verifierFormat else {
            throw CouldNotCheck(.pinHashUnavailable, "the PIN is stored in format \(verifier.format), which is unknown")
        }
        guard let key = keys.pins[verifier.keyID] else {
            throw CouldNotCheck(.pinKeyMissing, "the PIN is stored under key \(verifier.keyID)")
        }
        let secret = try key.secret(for: pin, of: account)
        return try await hashQueue.run { [hasher = settings.pin.hasher] in
            try hasher.matches(secret, hash: verifier.hash)
        }
    }
}

extension SecretKey {
    /// What the slow hash is given. With a copy of the database and no key, nobody can try a single PIN.
    fileprivate func secret(for pin: String, of account: AccountID) throws -> Bytes32 {
        try authenticate(FieldWriter().adding(account.text).adding(pin).bytes)
    }
}

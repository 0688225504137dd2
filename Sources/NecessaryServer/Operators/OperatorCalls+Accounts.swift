extension OperatorCalls {
    /// Takes an account back from a thief. **Have your hook end its sessions and reset its password.**
    ///
    /// The thief's phones are switched off and marked as fraud. The account loses its app sessions, its PIN, each
    /// step-up key that was enrolled with its password, and every release. What the thief has waiting for review is
    /// rejected.
    ///
    /// - Parameters:
    ///   - account: The victim's account.
    ///   - thiefsPhones: Those of its phones that the thief holds. Pass none if he has used only a browser.
    @discardableResult
    public func reportStolen(_ account: AccountID, thiefsPhones: [any PhoneName]) async throws -> TrailEntry {
        var found: [InstallationIdentity] = []
        for name in thiefsPhones {
            let phone = try await find(name).identity
            if !found.contains(phone) { found.append(phone) }
        }
        return try await perform(.stolenAccount, about: subject(account, on: found)) { [phones = found] effects in
            for phone in phones { try await requireLink(of: account, to: phone) }

            for phone in phones { try await gate.verifier.switchOff(phone) }
            if !phones.isEmpty { effects.append("Switched off \(counted(phones.count, "phone")).") }
            var sessions = try await gate.handoff?.revoke(.account(account)) ?? 0
            for phone in phones { sessions += try await shutOut(phone, of: account) }
            if sessions > 0 { effects.append("Ended \(counted(sessions, "app session")).") }

            try await voidPIN(of: account, noting: &effects)
            let keys = try await voidStepUpKeys(of: account, andThoseOn: phones)
            if keys > 0 { effects.append("Voided \(counted(keys, "step-up key")).") }

            let cancelled = try await gate.confirmations?.undoAll(of: account) ?? 0
            if cancelled > 0 { effects.append("Cancelled \(counted(cancelled, "confirmation")).") }

            guard let risk = gate.risk else { return }
            for phone in phones { try await risk.markAsFraud(installation: phone.thumbprint) }
            if !phones.isEmpty { effects.append("Marked \(counted(phones.count, "phone")) as fraud.") }
            try await settleHolds(of: account, thiefsKeys: phones.map(\.thumbprint), noting: &effects)
        }
    }

    /// Refuses every sign-in and request of an account's, on all servers and in every mode, until it is unfrozen.
    @discardableResult
    public func freeze(_ account: AccountID) async throws -> TrailEntry {
        try await perform(.freeze, about: subject(account)) { effects in
            let earlier = try await store.freeze(of: account)
            try await store.setFreeze(since: earlier ?? now, of: account)
            effects.append(earlier == nil ? "Froze the account." : "The account was frozen already.")
        }
    }

    /// Ends a freeze. The account's sessions work again, unless you have ended them.
    @discardableResult
    public func unfreeze(_ account: AccountID) async throws -> TrailEntry {
        try await perform(.unfreeze, about: subject(account)) { effects in
            guard try await store.freeze(of: account) != nil else {
                throw OperatorError(.conflict, "The account is not frozen.")
            }
            try await store.setFreeze(since: nil, of: account)
            effects.append("Unfroze the account.")
        }
    }

    /// Removes an account's PIN, with every proof that it has earned. The customer sets a new one with their password.
    @discardableResult
    public func voidPIN(of account: AccountID) async throws -> TrailEntry {
        try await perform(.voidPIN, about: subject(account)) { try await voidPIN(of: account, noting: &$0) }
    }

    private func voidPIN(of account: AccountID, noting effects: inout [String]) async throws {
        let hadPIN = try await store.pin(of: account) != nil
        try await store.erasePIN(of: account)
        effects.append(hadPIN ? "Voided the PIN." : "There was no PIN to void.")
    }

    /// Voids the step-up keys on `phones`, and each that was enrolled with the password, and returns how many. With the
    /// password, the thief may have enrolled his finger on any phone that he has had in his hand.
    private func voidStepUpKeys(of account: AccountID, andThoseOn phones: [InstallationIdentity]) async throws -> Int {
        var voided = 0
        for var link in try await store.links(of: account)
        where link.reenrolledKey != nil || phones.contains(link.installation) {
            // With no key here the registration's would count again, so the link gets one that nobody holds.
            link.reenrolledKey = StepUpKeyRecord(
                key: try SigningKey().publicKey.coordinates, unlock: StepUpUnlock(.passcode), enrolledAt: now)
            if try await store.upsert(link) { voided += 1 }
        }
        return voided
    }

    /// Withdraws every release, since the thief may have talked a reviewer into any, and rejects his holds. What came
    /// from no phone is taken to be his.
    private func settleHolds(of account: AccountID, thiefsKeys: [KeyThumbprint], noting effects: inout [String])
        async throws
    {
        var withdrawn = 0
        var rejected = 0
        for hold in try await store.holds(of: account, orFor: []) {
            let isThiefs = hold.installation.map(thiefsKeys.contains) ?? true
            // A reviewer may release a hold at this very moment, so a rejection that fails is tried again.
            while true {
                if isThiefs, try await risk.rejectThiefs(hold, by: name) {
                    rejected += 1
                    break
                }
                guard try await risk.withdraw(hold.id, by: name) else { break }
                withdrawn += 1
            }
        }
        if withdrawn > 0 { effects.append("Withdrew \(counted(withdrawn, "release")).") }
        if rejected > 0 { effects.append("Rejected \(counted(rejected, "hold")).") }
    }
}

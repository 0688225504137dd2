extension OperatorCalls {
    /// Lets a held action pass once, if the customer enters it again within seven days. Of two reviewers, one succeeds.
    @discardableResult
    public func release(_ hold: DecisionID) async throws -> TrailEntry {
        try await review(hold, as: .release, "Released it. The customer must enter it again within seven days.") {
            guard try await store.decision(hold)?.outcome != .fraud else {
                throw OperatorError(.conflict, "It is recorded as fraud. Reject it, or first record it as honest.")
            }
            return try await $0.release(hold, by: name)
        }
    }

    /// Takes back a release that has not been used, and puts its hold in the queue again.
    @discardableResult
    public func withdraw(_ hold: DecisionID) async throws -> TrailEntry {
        try await review(hold, as: .withdraw, "Withdrew the release. The hold is waiting again.") {
            try await $0.withdraw(hold, by: name)
        }
    }

    /// Refuses a held action for seven days, with all others of its account's to the same payee.
    @discardableResult
    public func reject(_ hold: DecisionID) async throws -> TrailEntry {
        try await review(
            hold, as: .reject, "Rejected it. The account cannot repeat it or use its payee for seven days."
        ) {
            try await $0.reject(hold, by: name)
        }
    }

    /// Lets an account use a payee again that a rejection has closed to it. The rejected actions themselves stay so.
    ///
    /// - Parameter decision: Any decision on an action of that account's with that payee, such as the one that was
    ///   blocked.
    @discardableResult
    public func reopenPayee(of decision: DecisionID) async throws -> TrailEntry {
        try await review(decision, as: .reopenPayee, "The account can use the payee again.") { risk in
            guard let found = try await risk.decision(decision) else { return false }
            return try await risk.liftRejections(ofPayeeIn: found)
        }
    }

    /// Records what an action turned out to be, as `RiskEngine.recordOutcome(_:of:)` does.
    @discardableResult
    public func recordOutcome(_ outcome: RiskOutcome, of decision: DecisionID) async throws -> TrailEntry {
        try await review(decision, as: .outcome, "Recorded the action as \(outcome.rawValue).") {
            try await $0.recordOutcome(outcome, of: decision)
        }
    }

    /// Blocks an account that a fraudster opened, and every phone that it has used. For a victim's account, use
    /// ``reportStolen(_:thiefsPhones:)``.
    @discardableResult
    public func markAsFraud(_ account: AccountID) async throws -> TrailEntry {
        try await perform(.markAccount, about: subject(account)) { effects in
            let phones = try await risk.markAsFraud(account).links.count
            effects.append("Marked the account and \(counted(phones, "phone")) as fraud.")
        }
    }

    /// Blocks one phone, for every account.
    @discardableResult
    public func markAsFraud(phone: some PhoneName) async throws -> TrailEntry {
        let phone = try await find(phone).identity
        return try await perform(.markPhone, about: subject(phone)) { effects in
            try await risk.markAsFraud(installation: phone.thumbprint)
            effects.append("Marked the phone as fraud.")
        }
    }

    /// Takes off an account's mark, and those that its phones have from it.
    @discardableResult
    public func clearFraudMark(_ account: AccountID) async throws -> TrailEntry {
        try await perform(.clearAccountMark, about: subject(perhapsErased: account)) { effects in
            try await risk.clearFraudMark(account)
            effects.append("Cleared the account's mark, and those that its phones had from it.")
        }
    }

    /// Takes off a phone's own mark. If it has none, this takes off those that it has from its accounts.
    @discardableResult
    public func clearFraudMark(phone: some PhoneName) async throws -> TrailEntry {
        let phone = try await find(phone).identity
        return try await perform(.clearPhoneMark, about: subject(phone)) { effects in
            try await risk.clearFraudMark(installation: phone.thumbprint)
            effects.append("Cleared the phone's mark.")
            if try await risk.isAnyMarked([.installation(phone.thumbprint)]) {
                effects.append("It still has one from an account that is marked.")
            }
        }
    }

    private func review(
        _ id: DecisionID, as action: TrailEntry.Action, _ effect: String,
        _ step: @escaping @Sendable (RiskEngine) async throws -> Bool
    ) async throws -> TrailEntry {
        guard let record = try await risk.decision(id)?.record else {
            throw OperatorError(.notFound, "There is no decision \(id).")
        }
        var subject = AuditTrail.Subject(accounts: [record.account].compactMap { $0 }, decision: id)
        if let key = record.installation, let phone = try await store.installation(withThumbprint: key) {
            subject.phones = [phone.identity]
        }
        return try await perform(action, about: subject) { effects in
            guard try await step(risk) else {
                let obstacle = try await store.decision(id)?.obstacle(to: action)
                throw OperatorError(.conflict, obstacle ?? "The decision is gone.")
            }
            effects.append(effect)
        }
    }
}

extension RiskDecisionRecord {
    fileprivate func obstacle(to action: TrailEntry.Action) -> String {
        if action == .reopenPayee { return "Its payee is not rejected." }
        let reviewer = reviewNote?.reviewer ?? "Someone"
        switch review {
        case nil: return "It is not in the queue."
        case .waiting: return "It is waiting, and has no release."
        case .released where action == .withdraw: return "Its release has lapsed or is void."
        case .released: return "\(reviewer) has already released it."
        case .passed: return "\(reviewer) released it, and the customer has used that release."
        case .rejected: return "\(reviewer) has already rejected it."
        }
    }
}

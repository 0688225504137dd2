// These look up what has become of decisions since they were made.
extension GateRecords {
    /// Those of an account's decisions whose action the host has recorded as carried out.
    package func carriedOut(among decisions: [RiskDecision]) async throws -> Set<DecisionID> {
        let times = decisions.map(\.record.time)
        guard let account = decisions.first?.record.account, let first = times.min(), let last = times.max() else {
            return []
        }
        // The host may record an action some time after it was allowed.
        let query = RiskEventQuery(
            .subject(.account(account)), from: first, through: last.adding(seconds: 3600), limit: 200)
        let events = try await store.events(matching: [query], at: now).joined()
        let done = events.filter { $0.pendingFor == nil && $0.kind != RiskEvent.Kind.confirmedFraud.rawValue }
        return Set(done.compactMap(\.decision))
    }

    package func isPayeeRejected(in decision: RiskDecision) async throws -> Bool {
        try await gate.risk?.isPayeeRejected(in: decision) ?? false
    }

    /// The rejected hold behind a block: the last hold of this very action, if a reviewer rejected it.
    package func rejectedHold(behind decision: RiskDecision) async throws -> DecisionID? {
        guard decision.response == .block, let action = decision.record.requestDigest else { return nil }
        let hold = try await store.heldDecision(forRequest: action)
        return hold?.review == .rejected ? hold?.id : nil
    }

    /// A sentence for each way in which an action's payee, account or phone has been stopped, and one for a hold that may
    /// repeat a payout.
    package func warnings(about decision: RiskDecisionRecord) async throws -> [String] {
        var warnings: [String] = []
        let stored = try RiskDecision(decision)
        let exact = stored.evidence.exact
        if decision.review == .waiting, let amount = exact.amount, amount > 0, exact.paidToPayee >= amount {
            warnings.append("The account had paid this payee at least as much that day, so this may be a repeat.")
        }
        if try await isPayeeRejected(in: stored) {
            warnings.append("A reviewer has rejected this payee for this account.")
        }
        if let account = decision.account {
            if try await store.freeze(of: account) != nil { warnings.append("The account is frozen.") }
            if try await gate.risk?.isAnyMarked([.account(account)]) == true {
                warnings.append("The account is marked as fraud.")
            }
        }
        if let key = decision.installation {
            if try await store.switchOff(of: key) != nil { warnings.append("The phone is switched off.") }
            if try await gate.risk?.isAnyMarked([.installation(key)]) == true {
                warnings.append("The phone is marked as fraud.")
            }
            if try await store.standing(of: key)?.current(at: now).hold != nil {
                warnings.append("A scan has put the phone on hold.")
            }
        }
        return warnings
    }
}

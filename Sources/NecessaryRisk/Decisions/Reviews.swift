/// What reviewers have said, or have yet to say, about one action.
struct Reviews {
    /// Names the action, whatever request carries it: its account, phone, kind, amount and payee. `nil` if it is
    /// nobody's.
    var action: Bytes32?
    /// Its last hold, if that is waiting or released.
    var hold: RiskDecision?
    /// Whether it, or another with the same payee, was rejected lately and has not been released since.
    var isRejected: Bool = false
    /// Whether an operator has frozen its account.
    var isFrozen: Bool = false
    /// How many of the account's holds are waiting.
    var waiting: Int = 0
}

extension RiskEngine {
    /// The names under which the action may be held, the current form first. An action that is nobody's has none.
    func namesOfHolds(on action: RiskEventRecord, askedBy question: Question) throws -> [Bytes32] {
        guard action.account != nil || action.installation != nil else { return [] }
        // The first release named a hold by its request's bytes, so that name is looked for too.
        let origins = [action.installation?.digest ?? .zero, try question.caller?.repeatableDigest()]
        return try origins.compactMap { $0 }.map { try digest(of: question.action, by: action.account, from: $0) }
    }

    func reviews(
        of question: Question, _ action: RiskEventRecord, named names: [Bytes32], in gathered: GatheredEvidence
    )
        async throws -> Reviews
    {
        guard let name = names.first else { return Reviews() }
        let holds = gathered.reading.holds
        var last = holds.first { $0.requestDigest.map(names.contains) == true }
        if last?.isLiveHold(at: now) == false { last = nil }

        let ended = gathered.trust?.links.first { $0.installation == action.installation }?.endedAt
        let releasedAt = last?.review == .released ? last?.reviewNote?.time : nil
        if let releasedAt, let ended, ended > releasedAt { last = nil }

        var rejections = gathered.reading.notes.all(.rejection, on: action.payee).map {
            Timestamp(unixSeconds: $0.value)
        }
        if last?.review == .rejected {
            if last?.outcome != .honest { rejections.append(last?.reviewNote?.time ?? now) }
            last = nil
        }
        if let releasedAt { rejections.removeAll { $0 < releasedAt } }
        return Reviews(
            action: name, hold: try last.map(RiskDecision.init),
            isRejected: rejections.contains { now.seconds(since: $0) < ReviewNote.seconds },
            isFrozen: question.checksFreeze ? try await isFrozen(action.account) : false,
            waiting: holds.count { $0.review == .waiting })
    }

    private func isFrozen(_ account: AccountID?) async throws -> Bool {
        guard let account, let freezes = store as? any FreezeStore else { return false }
        return try await freezes.freeze(of: account) != nil
    }

    func release(of hold: DecisionID) -> Decision.Effect {
        @Sendable func advance(from old: ReviewStatus, to new: ReviewStatus, in transaction: (any ReportSpending)?)
            async throws -> Bool
        {
            let decisions = transaction as? any RiskDecisionStore ?? store
            return try await decisions.advanceReview(of: hold, from: old, to: new, noting: nil)
        }
        return Decision.Effect(
            apply: { try await advance(from: .released, to: .passed, in: $0) },
            undo: { _ = try await advance(from: .passed, to: .released, in: $0) })
    }
}

extension RiskDecisionRecord {
    /// Whether it is waiting, or its release or rejection still applies.
    package func isLiveHold(at now: Timestamp) -> Bool {
        switch review {
        case .waiting: true
        case .released, .rejected: now.seconds(since: reviewNote?.time ?? now) < ReviewNote.seconds
        case .passed, nil: false
        }
    }
}

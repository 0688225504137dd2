extension Confirmations {
    /// All that a confirmation is made from.
    struct Asking {
        let account: AccountID
        let subject: ConfirmationSubject
        var requirements: Requirements = usualRequirements
        var minutes: Int = 5
        /// What an approval must be spent on, beside the texts that the phone shows.
        var action: RiskEvent?
        /// Whether the confirmation counts against the account's limits. An operator's does not, since they must reach
        /// a customer whose limits a thief has used up.
        var isCounted: Bool = true
    }

    /// Makes a confirmation that the account's phones can see, and tells the hook.
    ///
    /// - Parameters:
    ///   - account: Whose phone is to decide.
    ///   - subject: What the phone shows and signs.
    ///   - requirements: What an approval needs beyond its proof. They are stored, so none may be code of your own or
    ///     `attested`.
    ///   - minutes: How long it waits, from 1 to 30.
    /// - Throws: A `Refusal` if the account is frozen, or too many of its confirmations have gone unapproved.
    public func ask(
        _ account: AccountID, toConfirm subject: ConfirmationSubject,
        requiring requirements: Requirements = usualRequirements,
        minutes: Int = 5
    ) async throws -> AskedConfirmation {
        try await ask(Asking(account: account, subject: subject, requirements: requirements, minutes: minutes))
    }

    func ask(_ asking: Asking) async throws -> AskedConfirmation {
        let account = asking.account
        let (record, code) = try await verifier.watch.checking(event(.confirmationAsked, of: account)) { event in
            try account.requireStorable()
            let code = try verifier.settings.random.digits(6)
            let record = try newRecord(for: asking, withCode: code)
            try await requireNoFreeze(of: account)
            var counted: [CounterKey?] = []
            do {
                for limit in settings.limits where asking.isCounted {
                    counted.append(try await limiter.count(limit, by: .account(account), in: event))
                }
                try await store.insert(record)
            } catch {
                await limiter.giveBack(counted)
                throw error
            }
            return (record, code)
        }
        if let hook = settings.hook {
            // A hook that fails does not fail the asking, since the person can still open the app by themselves.
            try? await verifier.watch.checking(event(.confirmationHook, of: account)) { _ in
                try await hook(Confirmation(record, at: now))
            }
        }
        return AskedConfirmation(id: record.id, expiresAt: record.question.expiresAt, digits: Redacted(code))
    }

    /// Keeps a confirmation from counting against its account's limits.
    func giveBackCounts(of record: ConfirmationRecord) async {
        await limiter.giveBack(
            settings.limits.map {
                try? limiter.counter(of: $0, by: .account(record.account), at: record.question.askedAt)
            })
    }

    /// Undoes all that a thief may have asked for. Returns how many confirmations that cancelled.
    func undoAll(of account: AccountID) async throws -> Int {
        var cancelled = 0
        for record in try await recent(of: account) where try await cancel(record.id, of: account) { cancelled += 1 }
        let window = max(settings.unapproved.windowSeconds, settings.unapprovedInADay.windowSeconds)
        for record in try await store.confirmations(of: account, from: now.adding(seconds: -window), limit: 1000)
        where record.state != .approved {
            await giveBackCounts(of: record)
        }
        return cancelled
    }

    private func newRecord(for asking: Asking, withCode code: String) throws -> ConfirmationRecord {
        guard (1...Self.longestMinutes).contains(asking.minutes) else {
            throw CouldNotCheck(.misuse, "a confirmation lasts from 1 to \(Self.longestMinutes) minutes")
        }
        guard let requirements = asking.requirements.json else {
            throw CouldNotCheck(.misuse, "a confirmation can require only a scan, step-up and the PIN")
        }
        let id = try ConfirmationID(random: verifier.settings.random)
        let now = now
        var question = ConfirmationRecord.Question(
            kind: asking.subject.kind, details: asking.subject.json.value, codeDigest: try digest(of: code, for: id),
            requirements: String(decoding: requirements.serialized(), as: UTF8.self), askedAt: now,
            expiresAt: now.adding(seconds: asking.minutes * 60))
        question.actionDigest = try asking.action.map { try digest(of: $0, for: id) }
        return ConfirmationRecord(
            id: id, account: asking.account, question: question,
            keepUntil: now.adding(seconds: settings.retentionSeconds))
    }
}

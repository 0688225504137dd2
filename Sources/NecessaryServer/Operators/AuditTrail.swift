extension CheckName {
    /// The call that tells the host's hook of an operator's call.
    public static let operatorHook: Self = Self("operator_hook")
}

/// Puts each call of an operator's on record before it has any effect, and then adds what it did.
struct AuditTrail: Sendable {
    /// Makes a call, and adds a sentence to `effects` after each step.
    typealias Work<Value> = @Sendable (_ effects: inout [String]) async throws -> Value

    /// What a call is about.
    struct Subject: Sendable {
        /// The accounts that the call is about. Each gets an entry of its own, so that its history is whole and the
        /// hook can tell its holder.
        var accounts: [AccountID] = []
        var phones: [InstallationIdentity] = []
        var decision: DecisionID?
        /// Whether entries name their account. They do not if it has been erased, since its name must not come back.
        var isNamed: Bool = true
    }

    let store: any TrailStore
    let key: SecretKey
    let settings: OperatorSettings
    let clock: any WallClock
    let random: any RandomSource
    let watch: CheckWatch

    /// Makes a call and records it. Cancelling the task stops nothing, since half of a call could leave a thief half
    /// locked out.
    func recording<Value: Sendable>(
        _ action: TrailEntry.Action, about subject: Subject, by name: String, because reason: String,
        _ work: @escaping Work<Value>
    ) async throws -> (entry: TrailEntry, value: Value) {
        let accounts: [AccountID?] = subject.accounts.isEmpty ? [nil] : subject.accounts
        let entries = try accounts.map { account in
            let now = clock.now
            var entry = TrailEntry(
                id: try TrailEntryID(random: random), action: action, operatorName: name, reason: reason, time: now,
                keepUntil: now.adding(seconds: settings.trailRetentionSeconds))
            entry.account = subject.isNamed ? account : nil
            entry.accountDigest = try account.map(digest(of:))
            entry.installations = subject.phones
            entry.decision = subject.decision
            return entry
        }
        return try await despiteCancellation { try await perform(work, as: entries) }
    }

    /// The digest that stands for an account in the trail, even after the account's erasure.
    func digest(of account: AccountID) throws -> Bytes32 {
        try key.authenticate(FieldWriter().adding("account").adding(account.text).bytes)
    }

    /// Gives the hook the entries that it has not accepted, the oldest first.
    func tellAgain() async throws {
        for entry in try await store.trail(.untold, before: nil, limit: 100).reversed() {
            let told = await telling(entry)
            if told.status == .done { try await store.save(told) }
        }
    }

    private func perform<Value>(_ work: Work<Value>, as entries: [TrailEntry]) async throws -> (TrailEntry, Value) {
        for entry in entries { try await store.save(entry) }
        // The hook hears of an erasure first, since afterwards the trail could not say whom it was about.
        let tellsFirst = [.eraseAccount, .erasePhone].contains(entries[0].action)
        var effects: [String] = []
        let value: Value
        do {
            for entry in entries where tellsFirst { try await tell(entry) }
            value = try await work(&effects)
        } catch {
            let refusal = error as? OperatorError
            for var entry in entries {
                entry.status = refusal == nil ? .failed : .refused
                entry.effects = effects + [refusal?.description ?? "A fault stopped it here."]
                // If the entry cannot be saved either, its status stays `begun`.
                try? await store.save(entry)
            }
            throw error
        }

        var finished: [TrailEntry] = []
        for var entry in entries {
            entry.effects = effects
            entry.status = .done
            finished.append(tellsFirst ? entry : await telling(entry))
        }
        for entry in finished { try await store.save(entry) }
        return (finished[0], value)
    }

    /// Tells the hook of an entry, and returns that with the status that says whether the hook accepted it.
    private func telling(_ entry: TrailEntry) async -> TrailEntry {
        var entry = entry
        entry.status = .done
        if (try? await tell(entry)) == nil { entry.status = .untold }
        return entry
    }

    private func tell(_ entry: TrailEntry) async throws {
        guard let hook = settings.hook else { return }
        try await watch.checking(CheckEvent(.operatorHook, at: clock.now, clientAddress: nil)) { _ in
            try await hook(entry)
        }
    }
}

extension RiskEngine {
    /// How many rows are written in one step, unless one customer has more.
    private static let importedRows: Int = 500

    /// Gives an existing customer their real age, and that of their payees, so that they do not look new.
    ///
    /// The first phone that the account is then seen on is trusted.
    public func importAccount(_ account: AccountID, openedAt: Timestamp, payees: [String: Timestamp] = [:]) async throws
    {
        try await importCustomers([ExistingCustomer(account, openedAt: openedAt, payees: payees)])
    }

    /// Imports any number of customers, in batches. It can be repeated: ages only grow, and a link that is held stays
    /// as it is.
    ///
    /// - Throws: `ConfigurationError` for a usual amount below 0, or the store's own error.
    public func importCustomers(_ customers: some Sequence<ExistingCustomer>) async throws {
        var batch = Batch()
        for customer in customers {
            if batch.rows >= Self.importedRows || batch.accounts.contains(customer.account) {
                try await ledger.add(subjects: batch.subjects, links: batch.links, notes: batch.notes)
                try Task.checkCancellation()
                batch = Batch()
            }
            try await add(customer, to: &batch)
        }
        try await ledger.add(subjects: batch.subjects, links: batch.links, notes: batch.notes)
    }

    private struct Batch {
        var accounts: Set<AccountID> = []
        var subjects: [RiskSubjectRecord] = []
        var links: [RiskLinkRecord] = []
        var notes: [RiskNote] = []

        var rows: Int { subjects.count + links.count + notes.count }
    }

    private func add(_ customer: ExistingCustomer, to batch: inout Batch) async throws {
        let account = customer.account
        try account.requireStorable()
        if let amount = customer.usualAmount, amount < 0 {
            throw ConfigurationError("the usual amount of \(account) is below 0")
        }
        let own = sighting(of: .account(account), by: account, at: customer.openedAt)
        batch.accounts.insert(account)
        batch.subjects.append(own)
        for (payee, time) in customer.payees {
            batch.subjects.append(
                sighting(of: .payee(try keyed("counterparty", account, payee)), by: account, at: time))
        }
        if let amount = customer.usualAmount {
            batch.notes.append(
                RiskNote(.usualAmount, on: own.subject, value: amount, owner: account, keepUntil: own.keepUntil))
        }
        let phones = customer.phones.sorted { ($0.value, $0.key.description) < ($1.value, $1.key.description) }
        for (key, time) in phones {
            let hint = try await store.installation(withThumbprint: key)?.keyedHint
            batch.links.append(RiskLinkRecord(account: account, installation: key, phone: hint, firstSeenAt: time))
        }
    }
}

/// A customer from before the risk rules, who should not look new to them. Printing one shows no payee.
public struct ExistingCustomer: Sendable {
    /// The customer's account.
    public var account: AccountID
    /// When the account was opened.
    public var openedAt: Timestamp
    /// What the customer usually pays out, in the currency's smallest unit. It weighs as much as ten payouts.
    public var usualAmount: Int64?
    /// The keys of the customer's phones, each with when it was first used. Any other phone of theirs is then a new
    /// one.
    public var phones: [KeyThumbprint: Timestamp]
    private var hiddenPayees: Redacted<[String: Timestamp]>

    /// The payees that the customer has paid, each with the time of the first payment.
    public var payees: [String: Timestamp] {
        get { hiddenPayees.value }
        set { hiddenPayees = Redacted(newValue) }
    }

    /// Makes a customer from as much as you know of them.
    public init(
        _ account: AccountID, openedAt: Timestamp, usualAmount: Int64? = nil, payees: [String: Timestamp] = [:],
        phones: [KeyThumbprint: Timestamp] = [:]
    ) {
        self.account = account
        self.openedAt = openedAt
        self.usualAmount = usualAmount
        self.phones = phones
        hiddenPayees = Redacted(payees)
    }

    /// Returns the customers in the lines of a history, as `necessary replay` reads them.
    ///
    /// Fraud is left out, with its payee and with its phone if that was under 30 days on the account. So is an
    /// `installation` that is no key's thumbprint.
    ///
    /// - Throws: `ConfigurationError`, which names the line.
    public static func all(inHistory lines: some Sequence<some StringProtocol>) throws(ConfigurationError)
        -> [ExistingCustomer]
    {
        var reader = HistoryReader()
        var found: [AccountID: Draft] = [:]
        for text in lines {
            guard let line = try reader.read(Array(text.utf8)), line.event.kind != .wrongPassword else { continue }
            found[line.account, default: Draft(account: line.account, openedAt: line.openedAt)].add(line)
        }
        return found.values.map(\.customer).sorted { $0.account.text < $1.account.text }
    }

    private struct Draft {
        let account: AccountID
        let openedAt: Timestamp
        var amounts: ArraySlice<Int64> = []
        var payees: [String: Timestamp] = [:]
        var phones: [KeyThumbprint: Timestamp] = [:]
        var fraudPayees: Set<String> = []
        var fraudPhones: Set<KeyThumbprint> = []

        var customer: ExistingCustomer {
            ExistingCustomer(
                account, openedAt: openedAt, usualAmount: Array(amounts).median,
                payees: payees.filter { !fraudPayees.contains($0.key) },
                phones: phones.filter { !fraudPhones.contains($0.key) })
        }

        mutating func add(_ line: HistoryLine) {
            let event = line.event
            guard event.kind.makesLink else { return }
            guard line.outcome != .fraud else { return addFraud(line) }
            if let payee = event.counterparty.value { payees[payee] = payees[payee] ?? line.time }
            if let key = line.thumbprint { phones[key] = phones[key] ?? line.time }
            guard event.kind == .payout, let amount = event.amount else { return }
            amounts.append(amount)
            if amounts.count > SubjectHistory.eventsRead { amounts.removeFirst() }
        }

        /// Notes a fraud's payee and phone, since as a rule only the payout is labelled, and not the sign-in or the new
        /// payee that led to it.
        private mutating func addFraud(_ line: HistoryLine) {
            if let payee = line.event.counterparty.value { fraudPayees.insert(payee) }
            // A phone that the account has long had is spared, since the victim of a scam pays from their own.
            if let key = line.thumbprint, line.time.seconds(since: phones[key] ?? line.time) < 30 * 86_400 {
                fraudPhones.insert(key)
            }
        }
    }
}

/// Gathers refusals in memory, so that no request waits for one to be stored, and no flood of them fills the store.
struct RecentRefusals: Sendable {
    /// What one server keeps of a minute's refusals.
    private enum Most {
        static let underSessions: Int = 600
        /// The share for refusals under no account session. It is kept apart, since anyone can cause those.
        static let others: Int = 120
        static let fromOneSender: Int = 20
    }

    private struct Sender: Hashable {
        let account: AccountID?
        let installation: InstallationID?
        let address: String?
    }

    private var minute: Int64 = 0
    private var counts: [Sender: Int] = [:]
    private var underSessions: Int = 0
    private var others: Int = 0
    private var waiting: [RefusalRecord] = []

    mutating func hear(of error: any CheckError, in event: CheckEvent, retentionSeconds: Int) {
        guard takeShare(for: event) else { return }
        waiting.append(RefusalRecord(error, in: event, retentionSeconds: retentionSeconds))
        trim()
    }

    mutating func takeAll() -> [RefusalRecord] {
        defer { waiting = [] }
        return waiting
    }

    mutating func putBack(_ refusals: [RefusalRecord]) {
        waiting = refusals + waiting
        trim()
    }

    mutating func forget(where isErased: (RefusalRecord) -> Bool) {
        waiting.removeAll(where: isErased)
    }

    /// Drops the oldest refusals once too many wait, as happens while the store is down.
    private mutating func trim() {
        waiting.removeFirst(max(waiting.count - 5 * (Most.underSessions + Most.others), 0))
    }

    private mutating func takeShare(for event: CheckEvent) -> Bool {
        // A check that began in the last minute may end in this one.
        let now = event.time.unixSeconds / 60
        if now != minute, now != minute - 1 {
            minute = now
            counts = [:]
            underSessions = 0
            others = 0
        }
        // A sender with no session is known by its address, since anyone can name an account at a sign-in, or any
        // installation's ID.
        let hasSession = event.account != nil && event.check != .signIn
        let sender =
            hasSession
            ? Sender(account: event.account, installation: event.installation, address: nil)
            : Sender(account: nil, installation: nil, address: event.clientAddress)
        let hasRoom = hasSession ? underSessions < Most.underSessions : others < Most.others
        guard hasRoom, counts[sender, default: 0] < Most.fromOneSender else { return false }

        counts[sender, default: 0] += 1
        if hasSession { underSessions += 1 } else { others += 1 }
        return true
    }
}

extension RefusalRecord {
    fileprivate init(_ error: any CheckError, in event: CheckEvent, retentionSeconds: Int) {
        let refusal = error as? Refusal
        let failure = error as? CouldNotCheck
        self.init(
            reference: error.reference, time: event.time, keepUntil: event.time.adding(seconds: retentionSeconds),
            check: event.check.rawValue, rule: (refusal?.reason.id ?? failure?.cause.id ?? "").printable(limit: 64),
            explanation: refusal?.reason.summary.printable() ?? "a fault on our side kept it from being checked",
            next: refusal?.reason.next ?? .wait)
        detail = (refusal?.detail ?? failure?.detail)?.printable(limit: 300)
        account = event.account?.isStorable == true ? event.account : nil
        installation = event.installation
        decision = refusal?.decisionID
    }
}

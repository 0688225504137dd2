extension DeviceGate {
    /// The calls of one operator, for one reason. They check no authorisation, which is yours or the console's to do.
    ///
    /// ```swift
    /// let calls = try gate.acting(as: "j.doe", because: "Call 4711: left in a taxi")
    /// try await calls.reportLost("0b6f3c52-8d1e-4f7a-9c34-5a2e7d901b86")
    /// ```
    ///
    /// - Parameters:
    ///   - name: Who acts, in up to 100 bytes.
    ///   - reason: Why, in up to 1,000 bytes. It outlasts the customer's erasure, so name a ticket and not a person.
    /// - Throws: ``OperatorError`` if either is blank or too long.
    public func acting(as name: String, because reason: String) throws(OperatorError) -> OperatorCalls {
        for (what, text, most) in [("name", name, 100), ("reason", reason, 1000)] {
            guard text.utf8.count <= most else {
                throw OperatorError(.invalid, "The \(what) is over \(most) bytes long.")
            }
            guard !text.allSatisfy(\.isWhitespace) else { throw OperatorError(.invalid, "A \(what) is needed.") }
        }
        return OperatorCalls(name: name, reason: reason, gate: Redacted(self))
    }
}

/// What support and fraud staff can do, from ``DeviceGate/acting(as:because:)``.
///
/// Each call is written to the audit trail before it has any effect, and its entry then gains what it did. It throws an
/// ``OperatorError`` if it does not apply. After any other error, make the same call again.
public struct OperatorCalls: Sendable {
    let name: String
    private let reason: String
    private let hiddenGate: Redacted<DeviceGate>

    fileprivate init(name: String, reason: String, gate: Redacted<DeviceGate>) {
        self.name = name
        self.reason = reason
        hiddenGate = gate
    }

    var gate: DeviceGate { hiddenGate.value }
    var store: any GateStore { gate.store }
    var now: Timestamp { gate.verifier.settings.clock.now }

    var risk: RiskEngine {
        get throws(OperatorError) {
            guard let risk = gate.risk else {
                throw OperatorError(.conflict, "This needs the risk rules, which are off.")
            }
            return risk
        }
    }

    func perform(
        _ action: TrailEntry.Action, about subject: AuditTrail.Subject, _ work: @escaping AuditTrail.Work<Void>
    )
        async throws -> TrailEntry
    {
        try await gate.trail.recording(action, about: subject, by: name, because: reason, work).entry
    }

    func read<Value: Sendable>(
        _ action: TrailEntry.Action, about subject: AuditTrail.Subject, _ work: @escaping AuditTrail.Work<Value>
    ) async throws -> Value {
        try await gate.trail.recording(action, about: subject, by: name, because: reason, work).value
    }

    func subject(_ account: AccountID, on phones: [InstallationIdentity] = []) throws(OperatorError)
        -> AuditTrail.Subject
    {
        guard account.isStorable else {
            throw OperatorError(.invalid, "An account's ID is 1 to 255 bytes with no NUL.")
        }
        return AuditTrail.Subject(accounts: [account], phones: phones)
    }

    /// The subject of a call that can follow an erasure. It names the account only if something is still held on it.
    func subject(perhapsErased account: AccountID) async throws -> AuditTrail.Subject {
        var subject = try subject(account)
        subject.isNamed = try await gate.records.holdsAnything(on: account)
        return subject
    }

    /// The subject of a call about a phone, with every account that has used it.
    func subject(_ phone: InstallationIdentity) async throws -> AuditTrail.Subject {
        let accounts = try await gate.verifier.phones.accounts(on: phone)
        return AuditTrail.Subject(accounts: accounts.sorted { $0.text < $1.text }, phones: [phone])
    }

    func find(_ phone: some PhoneName) async throws -> InstallationRecord {
        guard let record = try await store.installation(named: phone) else {
            throw OperatorError(.notFound, "No phone has the ID or thumbprint \(phone.description.quoted).")
        }
        return record
    }
}

/// A number with its noun, such as "1 hold" or "2 holds".
package func counted(_ number: Int, _ noun: String) -> String {
    "\(number) \(noun)\(number == 1 ? "" : "s")"
}

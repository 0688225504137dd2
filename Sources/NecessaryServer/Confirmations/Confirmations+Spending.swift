/// An approval that has just been spent. Only spending makes one, so a function that takes one cannot be reached
/// without.
public struct SpentConfirmation: Sendable {
    /// The confirmation, with its subject and its receipt.
    public let confirmation: Confirmation
}

extension Confirmations {
    /// Spends an approval, which succeeds once. Carry the action out only after this. It asks no risk rule.
    ///
    /// - Parameters:
    ///   - id: The confirmation.
    ///   - account: Who acts, by your own session.
    ///   - subject: Made afresh from the action that you are about to carry out. It must be the one that was approved.
    ///   - transaction: Spends it only if your transaction commits. See `SQLStore.reports(through:)`.
    /// - Throws: A `Refusal` unless the approval is the account's, unspent, recent and for this subject, and neither
    ///   the account nor the phone has been stopped since.
    @discardableResult
    public func spend(
        _ id: ConfirmationID, of account: AccountID, on subject: ConfirmationSubject,
        in transaction: (any ReportSpending)? = nil
    ) async throws -> SpentConfirmation {
        try await verifier.watch.checking(event(.confirmationSpending, of: account)) { _ in
            try await spend(spendable(id, of: account, on: subject), in: transaction)
        }
    }

    /// The record, if it could be spent now.
    func spendable(_ id: ConfirmationID, of account: AccountID, on subject: ConfirmationSubject) async throws
        -> ConfirmationRecord
    {
        let record = try await record(id, of: account)
        guard record.state == .approved, let approvedAt = record.decidedAt, let phone = record.decidedBy else {
            throw Refusal(.confirmationNotApproved, "it is \(record.state(at: now).rawValue)")
        }
        guard record.spentAt == nil else { throw Refusal(.confirmationSpent) }
        guard now.seconds(since: approvedAt) < settings.spendingSeconds else { throw Refusal(.approvalLapsed) }
        guard record.subject == subject else { throw Refusal(.approvalForSomethingElse) }
        try await requireNoFreeze(of: account)
        if let cause = try await obstacle(to: phone, of: account) { throw Refusal(.approvingPhoneStopped, cause) }
        return record
    }

    func spend(_ approved: ConfirmationRecord, in transaction: (any ReportSpending)?) async throws -> SpentConfirmation
    {
        let target = transaction == nil ? store : transaction as? any ConfirmationStore
        guard let store = target else {
            throw CouldNotCheck(.misuse, "this transaction cannot spend a confirmation")
        }
        var record = approved
        record.spentAt = now
        try Task.checkCancellation()
        // A caller who hangs up must not leave it in doubt whether the approval was spent.
        guard try await despiteCancellation({ [self, record] in try await replace(record, in: store) }) else {
            throw Refusal(.confirmationSpent, "or cancelled, at this very moment")
        }
        return SpentConfirmation(confirmation: Confirmation(record, at: now))
    }

    /// Why an approval that is not yet spent could not be spent now, or `nil` if it could.
    package func doubt(about confirmation: Confirmation) async throws -> String? {
        guard confirmation.state == .approved, confirmation.spentAt == nil else { return nil }
        do {
            _ = try await spendable(confirmation.id, of: confirmation.account, on: confirmation.subject)
            return nil
        } catch let refusal as Refusal {
            return refusal.reason.summary
        }
    }
}

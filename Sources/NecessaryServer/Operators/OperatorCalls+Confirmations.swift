extension OperatorCalls {
    /// Asks a caller to confirm on their phone. Tell them the code, and watch the confirmation's state.
    public func askToConfirm(_ subject: ConfirmationSubject, of account: AccountID) async throws -> AskedConfirmation {
        try await read(.askToConfirm, about: self.subject(account)) { effects in
            do {
                guard try await confirmations.canBeApproved(by: account) else {
                    throw OperatorError(.conflict, "The account has no phone that could approve.")
                }
                let asked = try await confirmations.ask(
                    Confirmations.Asking(account: account, subject: subject, isCounted: false))
                effects.append("Asked for a confirmation on the phone.")
                return asked
            } catch let refusal as Refusal {
                throw OperatorError(.conflict, "It cannot be asked for: \(refusal.reason.summary).")
            }
        }
    }

    /// Returns what a phone signed to approve or decline a confirmation, and records that it was taken.
    public func receipt(of id: ConfirmationID) async throws -> RequestReceipt {
        guard let confirmation = try await confirmations.confirmation(id), let receipt = confirmation.receipt else {
            throw OperatorError(.notFound, "No phone has decided a confirmation \(id).")
        }
        return try await read(.exportReceipt, about: subject(confirmation.account)) { effects in
            effects.append("Took the receipt of the confirmation of \(confirmation.askedAt).")
            return receipt
        }
    }

    private var confirmations: Confirmations {
        get throws(OperatorError) {
            guard let confirmations = gate.confirmations else {
                throw OperatorError(.conflict, "Confirmations are off.")
            }
            return confirmations
        }
    }
}

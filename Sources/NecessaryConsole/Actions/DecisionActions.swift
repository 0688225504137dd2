extension Action {
    static let onDecisions: [Action] = [
        Action(
            kind: .release, title: "Release", target: .decision, role: .review,
            consequences: """
                The action passes once, with no further challenge, if the customer enters it again on the same phone within \
                seven days. Until then you can withdraw the release.
                """
        ) { .done(try await $0.calls.release($0.decision)) },
        Action(
            kind: .reject, title: "Reject", target: .decision, role: .review,
            consequences: """
                For seven days the account can do nothing with this payee. The phone is not stopped: if it is a thief's, \
                report the account stolen.
                """,
            isFinal: true
        ) { .done(try await $0.calls.reject($0.decision)) },
        Action(
            kind: .withdraw, title: "Withdraw the release", target: .decision, role: .review,
            consequences: "The release can no longer be used, and the hold goes back to the queue."
        ) { .done(try await $0.calls.withdraw($0.decision)) },
        Action(
            kind: .reopenPayee, title: "Reopen the payee", target: .decision, role: .review,
            consequences: """
                The account can use this payee again, though a reviewer rejected it. The very action that was rejected stays \
                refused until its seven days are over, or it is recorded as honest.
                """
        ) { .done(try await $0.calls.reopenPayee(of: $0.decision)) },
        Action(
            kind: .outcome, title: "Record the outcome", target: .decision, role: .review,
            consequences: """
                Fraud counts against the payee for every customer, and marks nobody. Honest undoes that, and lifts a \
                rejection.
                """,
            fields: { _ in
                """
                <fieldset><legend>It turned out to be</legend>
                <label class="choice"><input type="radio" name="outcome" value="fraud" required> Fraud</label>
                <label class="choice"><input type="radio" name="outcome" value="honest"> Honest</label></fieldset>
                """
            }
        ) { sent in
            guard let outcome = sent.form["outcome"].flatMap(RiskOutcome.init) else {
                throw PageError(status: 400, "Choose whether it was fraud or honest.")
            }
            return .done(try await sent.calls.recordOutcome(outcome, of: sent.decision))
        },
    ]
}

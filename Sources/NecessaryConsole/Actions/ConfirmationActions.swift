extension Action {
    static let onConfirmations: [Action] = [
        Action(
            kind: .askToConfirm, title: "Confirm the caller", target: .account, role: .support,
            consequences: """
                The customer's app shows what you write here. They approve it with a code that you tell them, and their PIN, \
                finger or face. Say exactly what they ask for, since a scammer may have them on another line.
                """,
            fields: { _ in
                .field(
                    "What the caller asks for", name: "request",
                    hint: "The customer reads this, such as: Change my address.",
                    "<input type=\"text\" id=\"request\" name=\"request\" maxlength=\"120\" required>")
            }
        ) { sent in
            let request = try sent.form.text("request").trimmed
            guard let subject = try? ConfirmationSubject("support_call", details: ["Request": request]),
                !request.isEmpty
            else {
                throw PageError(status: 400, "Write the request as one short line of plain text.")
            }
            let asked = try await sent.calls.askToConfirm(subject, of: sent.account)
            return .page(try await ConfirmationPage(sent.visit).page(of: asked.id, code: asked.code))
        },
        Action(
            kind: .exportReceipt, title: "Download the receipt", target: .confirmation, role: .review,
            consequences:
                "You get what the phone signed, as a file that anyone can check with the command \"necessary receipt\"."
        ) { .file(name: "receipt.json", try await $0.calls.receipt(of: $0.visit.query.value("id")).json) },
    ]
}

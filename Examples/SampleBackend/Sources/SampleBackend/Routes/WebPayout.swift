import NecessaryServer

/// A payout from the browser, which waits until the phone has confirmed it.
struct WebPayout {
    static let path: String = "/account/payout"

    let gate: DeviceGate
    let confirmations: Confirmations
    let web: WebSessions
    let ledger: any PayoutLedger

    func answer(_ request: DeviceRequest) async throws -> DeviceAnswer {
        guard let account = try await web.session(of: request)?.account else {
            return try await web.signIn(request, then: Self.path)
        }
        guard request.method == "POST" else { return WebPages.payout(after: try await ledger.payouts(of: account)) }
        do {
            return try await pay(web.form(in: request), by: account, from: request.clientAddress)
        } catch let refusal as Refusal {
            CallNotes.current?.failure = refusal
            let problem = "It was not paid: \(refusal.reason.summary)."
            return WebPages.payout(
                after: try await ledger.payouts(of: account), problem: problem, status: refusal.answer.status)
        }
    }

    /// Takes the payout's form, which is sent once to begin, and again with the confirmation's ID. Changing it between
    /// the two gains nothing, since the approval is spent only on the details that the phone signed.
    private func pay(_ form: [String: String], by account: AccountID, from address: String?) async throws
        -> DeviceAnswer
    {
        guard let euros = form["amount"].flatMap({ Int64($0) }), (1...1_000_000).contains(euros) else {
            throw Refusal(malformed: "amount")
        }
        guard let payee = form["payee"], !payee.isEmpty else { throw Refusal(malformed: "payee") }
        let action = try WebAction(
            .payout(euros * 100, to: payee), by: account, from: address,
            showing: ["Amount": "\(euros).00 EUR", "To": payee])

        if let id = form["id"].flatMap(ConfirmationID.init) {
            guard try await confirmations.outcome(of: id, within: .seconds(20)) != .waiting else {
                return WebPages.waiting(form)
            }
            _ = try await gate.approve(action, confirmedBy: id)
        } else if case .confirm(let asked) = try await gate.approve(action, confirming: .always) {
            return WebPages.waiting(form.merging(["id": asked.id.description, "code": asked.code]) { $1 })
        }
        try await ledger.add("\(euros).00 EUR to \(payee)", to: account)
        return DeviceAnswer(status: 303, headers: [("Location", Self.path), ("Cache-Control", "no-store")], body: [])
    }
}

/// One decision: why it got its answer, what it rested on, and what a reviewer can do with it.
struct DecisionPage {
    private let visit: Visit

    init(_ visit: Visit) {
        self.visit = visit
    }

    func decision(_ id: DecisionID) async throws -> RiskDecision {
        guard let decision = try await visit.records.decision(id) else {
            throw PageError(status: 404, "There is no such decision, or it is no longer kept.")
        }
        return decision
    }

    func page(of id: DecisionID) async throws -> Page {
        let decision = try await decision(id)
        let body: HTML = """
            <section aria-label="Summary">\(try await summary(of: decision, linksToPage: false))</section>
            <div class="columns">
            \(HTML.section("The action", try await facts(of: decision)))
            \(HTML.section("What was known then", evidence(decision.evidence)))
            </div>
            \(HTML.section("Rules above their limit", rules(of: decision)))
            \(try await recent(beside: decision))
            """
        return Page(
            title: visit.words.action(decision), section: decision.record.review == .waiting ? .queue : nil, body: body)
    }

    /// Why a decision got its answer and how it stands, with the buttons that apply.
    func summary(of decision: RiskDecision, linksToPage: Bool) async throws -> HTML {
        let record = decision.record
        let why = Explainer(visit).why(decision)
        let reviewer = record.reviewNote.flatMap { note -> HTML? in
            record.review == .waiting ? nil : "by \(note.reviewer), \(visit.words.timeAndAge(note.time))"
        }
        let done = try await visit.records.carriedOut(among: [decision])
        let isPayeeRejected = try await visit.records.isPayeeRejected(in: decision)
        let rejected = try await visit.records.rejectedHold(behind: decision)
        let hasLiveRelease = record.review == .released && record.isLiveHold(at: visit.words.now)
        let buttons = HTML.row([
            record.review == .waiting && record.outcome != .fraud ? visit.button(.release, decision.id) : nil,
            record.review == .waiting ? visit.button(.reject, decision.id) : nil,
            hasLiveRelease ? visit.button(.withdraw, decision.id) : nil,
            isPayeeRejected ? visit.button(.reopenPayee, decision.id) : nil,
            visit.button(.outcome, decision.id),
            rejected.map { "<a href=\"\(visit.address(of: $0))\">The hold that was rejected</a>" },
            linksToPage ? "<a href=\"\(visit.address(of: decision.id))\">The whole decision</a>" : nil,
            visit.hostLink(decision),
        ])
        let unqueued = HTML.note(
            "The account had too many holds waiting. The customer must enter it again after those.")
        return """
            <p class="lead">\(why.isEmpty ? "No rule that was enforced objected." : why)</p>
            <p>\(decision.badges(at: visit.words.now, carriedOut: done))\(reviewer ?? "")</p>
            \(decision.isEnforced && decision.response == .hold && record.review == nil ? unqueued : "")
            \(try await visit.records.warnings(about: record).map(HTML.warning))\(buttons)
            """
    }

    private func facts(of decision: RiskDecision) async throws -> HTML {
        let exact = decision.evidence.exact
        var phone: HTML = exact.hasPhone ? "One that has been erased" : "None, as in a browser"
        if let key = decision.record.installation {
            phone = "\(try await visit.records.file(ofPhone: key)?.title ?? "Unknown"), \(visit.link(key))"
        }
        return .facts([
            "When": visit.words.timeAndAge(decision.record.time),
            "Account": visit.link(decision.record.account),
            "Phone": phone,
            "Amount": exact.amount.map { "\(visit.words.amount($0))" },
            "Decision": "<code>\(decision.id)</code>",
        ])
    }

    private func evidence(_ evidence: RiskEvidence) -> HTML {
        let exact = evidence.exact
        let words = visit.words
        let basis =
            exact.usualPayouts > 0
            ? "from \(counted(Int(exact.usualPayouts), "payout"))" : "assumed, for want of older payouts"
        let usual = exact.usualAmount.map { "\(words.amount($0)) (\(basis))" as HTML }
        let doubt = exact.isPhoneInDoubt ? " but in doubt while a hold waited" : ""
        let trust = exact.isPhoneTrusted ? "trusted\(doubt)" : "not yet trusted"
        let victims =
            evidence.payee.defrauded > 0 ? "; \(counted(Int(evidence.payee.defrauded), "customer")) defrauded" : ""
        return .facts([
            "Account's age": "\(exact.account.ageSeconds.map(words.span) ?? "New")",
            "Usual payout": exact.action == .payout ? usual : nil,
            "Paid out that day": "\(words.amount(exact.account.sum(of: .payout, in: .day)))",
            "Received that day": "\(words.amount(exact.account.sum(of: .incomingPayment, in: .day)))",
            "Payee": exact.payeeAgeSeconds.map {
                "\($0 == 0 ? "Never paid before" : "Known for \(words.span($0))")\(victims)"
            },
            "Phone": exact.hasPhone ? "On the account for \(words.span(exact.linkAgeSeconds)), \(trust)" : nil,
            "Accounts on it": exact.hasPhone ? "\(max(exact.accountsOnInstallation, evidence.accountsOnPhone))" : nil,
            "Attestation": exact.trust.map { "\($0 == .hardware ? "Genuine" : "Nobody vouched for it")" },
            "Scan found": exact.findings.isEmpty ? nil : "\(exact.findings.titles)",
        ])
    }

    private func rules(of decision: RiskDecision) -> HTML {
        let explainer = Explainer(visit)
        let fired = decision.results.filter(\.isAboveLimit).sorted { $0.response > $1.response }
        let rows = fired.map { result -> [HTML] in
            [
                "<a href=\"\(visit.address("rule", result.name))\">\(result.name)</a>",
                "\(explainer.sentence(for: result, in: decision.evidence))",
                "\(explainer.measure(result.limit, of: result.name))",
                "\(result.response.title) \(result.isEnforced ? "" : HTML.badge("Only observed"))",
            ]
        }
        return .table("Rules", [.short("Rule"), "Found", .name("Limit"), .short("Answer")], rows, orElse: "None.")
    }

    private func recent(beside decision: RiskDecision) async throws -> HTML {
        guard let account = decision.record.account else { return "" }
        return .section("The account lately", try await Timeline(of: account, in: visit).table(of: 10))
    }
}

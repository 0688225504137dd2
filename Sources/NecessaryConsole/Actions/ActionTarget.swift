/// What an action is about to be done to, said so that the operator can see that it is the right one.
struct ActionTarget {
    let summary: HTML
    /// The address of the target's own page.
    let address: Address

    init(_ target: Action.Target, in visit: Visit) async throws {
        let id = try visit.query.text("id")
        switch target {
        case .account:
            let account = try visit.query.account("id")
            summary = .facts(["Account": visit.link(account)])
            address = visit.address(of: account)
        case .phone:
            let phone = try await PhonePage(visit).file(of: id)
            let account = try visit.query["account"].map { _ in try visit.query.account("account") }
            let accounts = account.map { [$0] } ?? phone.summary.links.prefix(10).map(\.account)
            summary = .facts([
                "Phone": "\(phone.title), \(visit.link(phone.identity.thumbprint)) \(phone.stops)",
                "First seen": visit.words.timeAndAge(phone.summary.record.registeredAt),
                "Account": accounts.isEmpty ? nil : .joined(accounts.map(visit.link)),
            ])
            address = account.map(visit.address(of:)) ?? visit.address(of: phone.identity.thumbprint)
        case .decision:
            let decision = try await DecisionPage(visit).decision(visit.query.value("id"))
            let why = Explainer(visit).why(decision)
            let warnings = try await visit.records.warnings(about: decision.record).map(HTML.warning)
            let facts = HTML.facts([
                "Action": "\(visit.words.action(decision)) \(decision.badges(at: visit.words.now))",
                "Account": visit.link(decision.record.account),
                "Why": why.isEmpty ? nil : "\(why)",
            ])
            summary = "\(warnings)\(facts)"
            address = visit.address(of: decision.id)
        case .confirmation:
            let confirmation = try await ConfirmationPage(visit).confirmation(visit.query.value("id"))
            summary = ConfirmationPage(visit).facts(of: confirmation)
            address = visit.address("confirmation", confirmation.id)
        case .scan:
            // The scan may be gone, since a release outlasts the scan that it was recorded from.
            let scan = try await visit.records.scan(visit.query.value("id"))
            let key = scan?.origin.installation.thumbprint
            let profile = scan?.judgedReport?.report.map(PhoneProfile.init(of:))
            summary = .facts([
                "Scan": scan.map { visit.words.timeAndAge($0.receivedAt) } ?? "<code>\(id)</code>",
                "Phone": key.map { "\(profile?.model ?? "Unknown"), \(visit.link($0))" },
                "App version": profile?.appVersion.map { "\($0)" },
            ])
            address = key.map(visit.address(of:)) ?? visit.address("releases")
        case .rule:
            let state = try RulePage(visit).rule(named: id)
            summary = RulePage(visit).facts(of: state)
            address = visit.address("rule", id)
        case .finding:
            summary = RulePage(visit).facts(of: try RulePage(visit).finding(named: id))
            address = visit.address("finding", id)
        }
    }
}

extension RiskEngine {
    static let linksRead: Int = 100

    /// Three reads, each of a bounded size however long the history is, and a fourth for a phone that is new.
    ///
    /// `isLinkRecorded` says whether the history has an active link between the account and the installation.
    func evidence(for event: RiskEvent, by context: RiskContext) async throws
        -> (evidence: RiskEvidence, isLinkRecorded: Bool)
    {
        let action = try record(of: event, by: context)
        let subjects = action.subjects
        let events = Dictionary(zip(subjects, try await store.events(of: subjects, limit: RiskActivity.eventsRead))) {
            $1
        }
        let links = Dictionary(zip(subjects, try await store.links(of: subjects, limit: Self.linksRead))) { $1 }
        let records = try await store.records(of: subjects + (action.payee.map { [$0] } ?? []))

        func held(_ subject: RiskSubject?) -> RiskSubjectRecord? { records.first { $0.subject == subject } }
        func history(_ subject: RiskSubject?) -> [RiskEventRecord] {
            subject.flatMap { events[$0] }?.filter { action.time <= $0.keepUntil } ?? []
        }
        func activity(_ subject: RiskSubject?) -> RiskActivity {
            RiskActivity(history(subject), firstSeenAt: held(subject)?.firstSeenAt, action: action)
        }
        func linksOf(_ subject: RiskSubject?) -> [RiskLinkRecord] { subject.flatMap { links[$0] } ?? [] }
        let (account, installation) = (
            action.account.map(RiskSubject.account), action.installation.map(RiskSubject.installation)
        )
        let phone = action.phone.map(RiskSubject.phone)

        var exact = ExactEvidence(action: event.kind, amount: event.amount)
        (exact.account, exact.installation) = (activity(account), activity(installation))
        let payouts = history(account).filter { $0.kind == RiskEvent.Kind.payout.rawValue }.compactMap(\.amount)
            .sorted()
        exact.usualAmount = payouts.isEmpty ? nil : payouts[payouts.count / 2]
        exact.payeeAgeSeconds = action.payee.map {
            max(action.time.seconds(since: held($0)?.firstSeenAt ?? action.time), 0)
        }
        if event.kind == .payout, payouts.isEmpty, exact.account.count(of: .signUp, in: .recently) > 0 {
            exact.secondsSinceSignUp = exact.account.ageSeconds
        }
        (exact.installationsOfAccount, exact.accountsOnInstallation) = (
            Int64(linksOf(account).count), Int64(linksOf(installation).count)
        )
        var recorded: RiskLinkRecord?
        if let id = action.account, let thumbprint = action.installation {
            recorded = (linksOf(account) + linksOf(installation)).active(of: id, to: thumbprint)
            let links = try await self.links(of: id, earliest: linksOf(account), own: recorded)
            let own = links.active(of: id, to: thumbprint)
            exact.installationsOfAccount = Int64(min(links.count, Self.linksRead))
            exact.linkAgeSeconds = own.map { max(action.time.seconds(since: $0.activeSince), 0) } ?? 0
            exact.isPhoneTrusted = links.isEmpty || isTrusted(own, among: links)
        }
        exact.isMarkedAsFraud = held(account)?.markedAt != nil || held(installation)?.markedAt != nil
        (exact.findings, exact.trust, exact.appleRiskMetric) = (
            context.findings, context.trust, context.appleRiskMetric.map(Int64.init)
        )

        let evidence = RiskEvidence(
            exact: exact, phone: activity(phone), accountsOnPhone: Int64(Set(linksOf(phone).map(\.account)).count),
            installationsOnPhone: Int64(Set(linksOf(phone).map(\.installation)).count),
            isPhoneALead: held(phone)?.markedAt != nil,
            address: activity(action.address.map(RiskSubject.address)), addressLabels: context.addressLabels)
        return (evidence, recorded != nil)
    }

    /// An account's links, the earliest first. What the history lacks cannot matter to a link that has waited long enough.
    private func links(of account: AccountID, earliest: [RiskLinkRecord], own: RiskLinkRecord?) async throws
        -> [RiskLinkRecord]
    {
        if let own, now.seconds(since: own.activeSince) >= settings.newPhoneSeconds {
            return earliest.contains(own) ? earliest : earliest + [own]
        }
        guard earliest.count < Self.linksRead else { return try await phones.links(of: account) }
        return try await phones.links(of: account, recorded: earliest)
    }

    /// By its key alone: a phone that merely shares a hint with a trusted one gains nothing. `links` begin with the
    /// account's first.
    func isTrusted(_ link: RiskLinkRecord?, among links: [RiskLinkRecord]) -> Bool {
        guard let link else { return false }
        return (link == links.first && link.endedAt == nil) || link.approvedAt != nil
            || now.seconds(since: link.activeSince) >= settings.newPhoneSeconds
    }
}

extension [RiskLinkRecord] {
    func active(of account: AccountID, to installation: KeyThumbprint) -> RiskLinkRecord? {
        first { $0.account == account && $0.installation == installation }.flatMap { $0.isActive ? $0 : nil }
    }
}

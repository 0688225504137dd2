/// The evidence on one action, with what was read to make it.
struct GatheredEvidence {
    var evidence: RiskEvidence
    let reading: HistoryReading
    /// Which phones the account trusts. `nil` unless the action has both an account and a phone.
    var trust: PhoneTrust?
}

extension RiskEngine {
    private static let day: Int64 = 86_400

    func gather(for action: RiskEventRecord, by context: RiskContext, withHoldsNamed names: [Bytes32] = []) async throws
        -> GatheredEvidence
    {
        let places = try places(of: context)
        let reading = try await readHistory(
            for: action, agesOf: places.flatMap { [$0.any, $0.this] }, holdsNamed: names)
        func activity(_ subject: RiskSubject?) -> RiskActivity {
            subject.map {
                RiskActivity(reading.history(of: $0), of: $0, firstSeenAt: reading.firstSeen($0), action: action)
            } ?? RiskActivity()
        }
        func age(_ subject: RiskSubject) -> Int64 {
            max(action.time.seconds(since: reading.firstSeen(subject) ?? action.time), 0)
        }
        func isNew(_ part: String) -> Bool {
            places.contains { $0.part == part && age($0.any) >= Self.day && age($0.this) < Self.day }
        }
        let key = action.installationSubject

        var exact = ExactEvidence(action: RiskEvent.Kind(rawValue: action.kind), amount: action.amount)
        exact.account = activity(action.accountSubject)
        exact.installation = activity(key)
        exact.installation.add(erased: reading.notes.value(RiskNote.erasedClaims, on: key) ?? 0, of: .bonusClaim)
        exact.installationsOfAccount = Int64(reading.links(of: action.accountSubject).count)
        exact.accountsOnInstallation = Int64(reading.links(of: key).count)
            .adding(amount: reading.notes.value(RiskNote.erasedAccounts, on: key))
        exact.hasPhone = key != nil
        exact.isMarkedAsFraud = reading.isMarked(action.accountSubject) || reading.isMarked(key)
        exact.payeeAgeSeconds = action.payee.map(age)
        exact.isPayeeRejected = reading.notes.all(.rejection, on: action.payee).contains { action.time <= $0.keepUntil }
        exact.findings = context.findings
        exact.addAttestation(in: context, at: action.time)
        addPayouts(in: reading, before: action, to: &exact)

        var evidence = RiskEvidence(exact: exact)
        let onPhone = reading.links(of: action.phoneSubject)
        evidence.phone = activity(action.phoneSubject)
        evidence.accountsOnPhone = Int64(Set(onPhone.map(\.account)).count)
        evidence.installationsOnPhone = Int64(Set(onPhone.map(\.installation)).count)
        evidence.isPhoneALead = reading.isMarked(action.phoneSubject)
        evidence.address = activity(action.addressSubject)
        evidence.addressLabels = context.addressLabels
        evidence.isCountryNew = isNew("country")
        evidence.isNetworkNew = isNew("network")
        evidence.payee = reading.payee
        if let arrival = reading.firstSeen(key) {
            let registrations = reading.history(of: action.addressSubject)[.registration]
            evidence.phonesInBatch = Int64(registrations.count { $0.time.seconds(since: arrival).magnitude <= 3600 })
        }

        var gathered = GatheredEvidence(evidence: evidence, reading: reading)
        let holds = try WaitingHolds(among: reading.holds)
        try await addTrust(in: action, lookingBack: !holds.isEmpty, to: &gathered)
        gathered.evidence.exact.add(holds, bearingOn: action, by: gathered.trust)
        return gathered
    }

    private func addPayouts(in reading: HistoryReading, before action: RiskEventRecord, to exact: inout ExactEvidence) {
        let history = reading.history(of: action.accountSubject)
        let today = history[.payout].prefix { action.time.seconds(since: $0.time) < Self.day }

        // The last day's payouts do not count, since a thief could then raise the usual amount step by step.
        let frauds = Set(history[.confirmedFraud].compactMap(\.decision))
        var amounts = reading.earlierPayouts.compactMap { $0.decision.map(frauds.contains) == true ? nil : $0.amount }
        if let imported = reading.notes.value(NoteName.usualAmount.rawValue, on: action.accountSubject) {
            amounts += repeatElement(imported, count: 10)
        }
        exact.usualPayouts = Int64(amounts.count)
        let firstGuess = min(today.compactMap(\.amount).median ?? .max, settings.defaultUsualAmount)
        exact.usualAmount = amounts.median ?? firstGuess

        guard exact.action == .payout else { return }
        if history[.payout].isEmpty, !history[.signUp].isEmpty { exact.secondsSinceSignUp = exact.account.ageSeconds }
        for payout in today {
            if payout.counterparty == action.counterparty {
                exact.paidToPayee = exact.paidToPayee.adding(amount: payout.amount)
            }
            if action.time.seconds(since: reading.firstSeen(payout.payee) ?? action.time) < Self.day {
                exact.paidToNewPayees = exact.paidToNewPayees.adding(amount: payout.amount)
            }
        }
        if exact.account.sum(of: .payout, in: .day) == .max {
            exact.paidToPayee = .max
            exact.paidToNewPayees = .max
        }
    }

    private func addTrust(in action: RiskEventRecord, lookingBack: Bool, to gathered: inout GatheredEvidence)
        async throws
    {
        guard let account = action.account, let key = action.installation else { return }
        let reading = gathered.reading
        let kind = gathered.evidence.exact.action
        // A sign-in that is then refused must not have made its phone the first.
        let trust = try await phoneTrust(
            of: account, on: key, recorded: reading.links(of: .account(account)), notes: reading.notes,
            mayClaim: !kind.opensSession, looksBack: lookingBack)
        let own = trust.link(to: key)
        gathered.trust = trust
        gathered.evidence.exact.installationsOfAccount = Int64(min(trust.links.count, Self.linksRead))
        gathered.evidence.exact.linkAgeSeconds = own.map { max(action.time.seconds(since: $0.activeSince), 0) } ?? 0
        gathered.evidence.exact.isPhoneTrusted = trust.trusts(key)
        if gathered.evidence.isPhoneALead {
            gathered.evidence.followsMarkedKey = try await followsMarkedKey(key, onPhone: action.phone, among: trust)
        }
    }

    /// Whether the account had a marked key on this phone before this key, which nobody has approved. Only an earlier
    /// key counts, since a thief can copy the hint of the owner's phone.
    func followsMarkedKey(_ key: KeyThumbprint, onPhone phone: Bytes32?, among trust: PhoneTrust) async throws -> Bool {
        guard let phone, trust.link(to: key)?.approvedAt == nil else { return false }
        let earlier = trust.links.prefix { $0.installation != key }
        if try await isAnyMarked(earlier.filter { $0.phone == phone }.map { .installation($0.installation) }) {
            return true
        }

        let erased = earlier.filter(\.installation.isPlaceholder)
        guard let account = erased.first?.account else { return false }
        let arrivals = try await ledger.notes(on: [hintSubject(phone, of: account)]).map(\.value)
        return erased.contains { arrivals.contains($0.firstSeenAt.unixSeconds) }
    }
}

extension ExactEvidence {
    fileprivate mutating func add(_ holds: WaitingHolds, bearingOn action: RiskEventRecord, by trust: PhoneTrust?) {
        let doubting = holds.doubting(action.installation, by: trust)
        let bearing = doubting + holds.guardingPayee(of: action, by: trust)
        isPhoneInDoubt = !doubting.isEmpty
        usualAmountAtHold = bearing.compactMap { $0.evidence.exact.usualAmount ?? usualAmount }.min()
    }

    fileprivate mutating func addAttestation(in context: RiskContext, at time: Timestamp) {
        trust = context.trust
        appleRiskMetric = context.appleRiskMetric.map(Int64.init)
        appleRiskMetricAgeSeconds = context.appleRiskMetricTime.map { max(time.seconds(since: $0), 0) }
        playSignals = context.playSignals
        playSignalsAgeSeconds = context.playSignals.map { max(time.seconds(since: $0.time), 0) }
    }
}

extension [Int64] {
    var median: Int64? { isEmpty ? nil : sorted()[count / 2] }
}

/// Which of its phones one account trusts. That goes by the key alone: sharing a hint with a trusted phone gains
/// nothing.
struct PhoneTrust: Sendable {
    /// Links that were made this close together may have been stored in either order.
    private static let raceSeconds: Int64 = 300

    /// The account's links, the earliest first.
    let links: [RiskLinkRecord]
    let waitingSeconds: Int
    let now: Timestamp
    /// The key that won the place of first phone, while a note of that lasts.
    var firstPhone: FirstPhone = .undecided

    enum FirstPhone: Equatable {
        case undecided
        case key(KeyThumbprint)
        /// A key that has no link, or was erased.
        case other
    }

    func link(to key: KeyThumbprint) -> RiskLinkRecord? {
        links.first { $0.installation == key }.flatMap { $0.isActive ? $0 : nil }
    }

    func trusts(_ key: KeyThumbprint) -> Bool { hasEarnedTrust(key) || isFirst(key) }

    /// Whether the key had gained trust by an earlier time. Ending its link, as for a phone that was mislaid, does not
    /// undo that.
    func hadTrusted(_ key: KeyThumbprint, by time: Timestamp) -> Bool {
        guard let link = links.first(where: { $0.installation == key }) else { return false }
        if link == links.first || isFirst(key) { return true }
        if let approvedAt = link.approvedAt, approvedAt <= time { return true }
        // The time that has passed since a link ended does not count.
        let end = min(time, link.endedAt ?? time)
        if end.seconds(since: link.firstSeenAt) >= waitingSeconds { return true }
        return link.isActive && time.seconds(since: link.activeSince) >= waitingSeconds
    }

    /// Whether the key is trusted for more than being the first.
    func hasEarnedTrust(_ key: KeyThumbprint) -> Bool {
        guard let link = link(to: key) else { return false }
        return link.approvedAt != nil || now.seconds(since: link.activeSince) >= waitingSeconds
    }

    func isFirst(_ key: KeyThumbprint) -> Bool {
        guard firstPhone == .undecided || firstPhone == .key(key) else { return false }
        guard let own = link(to: key), own.endedAt == nil else { return links.isEmpty }
        return links.prefix { $0 != own }.allSatisfy { earlier in
            firstPhone != .undecided && earlier.endedAt == nil
                && own.firstSeenAt.seconds(since: earlier.firstSeenAt) < Self.raceSeconds
        }
    }

    /// Whether a PIN shows that the person at an untrusted phone is the owner. It does unless it may have been set on
    /// that phone, on a `marked` one, or lately on another untrusted one.
    ///
    /// `settings` are the account's events of the kind `pinSet`. Without any, every phone that the account then had may
    /// have set it.
    func acceptsPIN(
        setAt: Timestamp, on key: KeyThumbprint, settings: ArraySlice<RiskEventRecord>, marked: [RiskSubject]
    ) -> Bool {
        var setters = settings.filter { $0.time >= setAt }.map(\.installation)
        if setters.isEmpty { setters = links.filter { $0.firstSeenAt <= setAt }.map(\.installation) }
        let wasSetOnMarkedKey = setters.compactMap { $0 }.contains { marked.contains(.installation($0)) }
        guard !setters.contains(key), !wasSetOnMarkedKey else { return false }
        return now.seconds(since: setAt) >= waitingSeconds || setters.allSatisfy { $0.map(trusts) == true }
    }
}

extension RiskEngine {
    /// Works out which phones an account trusts. `recorded` is what has been read of its links in the history, and
    /// `notes` of its notes.
    ///
    /// With `mayClaim`, a phone that would be trusted as the first wins that place in one atomic step, or loses it.
    /// With `looksBack`, the answer also serves for other keys and earlier times.
    func phoneTrust(
        of account: AccountID, on key: KeyThumbprint, recorded: [RiskLinkRecord], notes: [RiskNote], mayClaim: Bool,
        looksBack: Bool
    ) async throws -> PhoneTrust {
        var trust = PhoneTrust(links: recorded, waitingSeconds: settings.newPhoneSeconds, now: now)
        // What the history lacks cannot matter to a link that has waited long enough.
        if trust.hasEarnedTrust(key), !looksBack { return trust }
        let links =
            recorded.count < Self.linksRead
            ? try await phones.links(of: account, recorded: recorded) : try await phones.links(of: account)
        trust = PhoneTrust(links: links, waitingSeconds: settings.newPhoneSeconds, now: now)

        func tag(_ key: KeyThumbprint) throws -> Int64 { try keyed("first phone", account, key.description).noteValue }
        var first = notes.value(NoteName.firstPhone.rawValue, on: .account(account))
        if first == nil, mayClaim || !links.isEmpty, !trust.hasEarnedTrust(key), trust.isFirst(key) {
            // By the time that the claim lapses, every phone that raced for the place is trusted anyway.
            let claim = RiskNote(
                .firstPhone, on: .account(account), value: try tag(key), owner: account,
                keepUntil: now.adding(seconds: settings.newPhoneSeconds + 86_400))
            if try await ledger.insert(claim) {
                first = claim.value
            } else {
                first = try await ledger.notes(on: [claim.subject]).value(claim.name, on: claim.subject) ?? 0
            }
        }
        if let first {
            let winner = try ([key] + links.prefix(Self.linksRead).map(\.installation)).first { try tag($0) == first }
            trust.firstPhone = winner.map(PhoneTrust.FirstPhone.key) ?? .other
        }
        return trust
    }
}

extension StorePromise {
    typealias LedgerStore = RiskHistoryStore & RiskDecisionStore & RiskLedgerStore

    static func riskLedger(_ store: any LedgerStore) -> [StorePromise] {
        ledgerEvents(store) + ledgerTurns(store) + ledgerHolds(store) + ledgerNotes(store)
    }

    private static func ledgerEvents(_ store: any LedgerStore) -> [StorePromise] {
        let time = SampleRecords.time
        return [
            Self("each kind of event is read apart, within its times and its expiry") {
                let sample = try SampleRecords()
                @Sendable func event(_ kind: String, at seconds: Int) throws -> RiskEventRecord {
                    var event = try sample.payout(at: seconds)
                    event.kind = kind
                    return event
                }
                for (kind, seconds) in [("rare", 0), ("flood", 1), ("flood", 4), ("flood", 2), ("flood", 3)] {
                    try await store.append(event(kind, at: seconds), subjects: [], link: nil)
                }
                let scopes =
                    try sample.payout().subjects.map(RiskEventQuery.Scope.subject) + [
                        .sharedPayee(sample.digest("shared payee"))
                    ]
                for scope in scopes {
                    let queries = [
                        RiskEventQuery(scope, limit: 2),
                        RiskEventQuery(
                            scope, kind: "flood", from: time.adding(seconds: 2), through: time.adding(seconds: 3),
                            limit: 9),
                        RiskEventQuery(scope, kind: "none", limit: 9),
                    ]
                    let found = try await store.events(matching: queries, at: time.adding(seconds: 900))
                    let byKind = found.map { Dictionary(grouping: $0, by: \.kind) }
                    let expected = try [
                        ["flood": [event("flood", at: 4), event("flood", at: 3)], "rare": [event("rare", at: 0)]],
                        ["flood": [event("flood", at: 3), event("flood", at: 2)]], [:],
                    ]
                    try require(byKind, expected, "the read")
                    try require(
                        await store.events(matching: queries, at: time.adding(seconds: 901)), [[], [], []],
                        "a later read")
                }
            },
            Self("each pending event is settled once, and then others are added") {
                let sample = try SampleRecords()
                for number in 0..<8 { try await allow(sample, "\(number)", in: store) }
                try await withThrowingTaskGroup(of: Void.self) { group in
                    for _ in 0..<12 {
                        group.addTask { try await store.settle(sample.payout(), subjects: [], link: nil) }
                    }
                    try await group.waitForAll()
                }
                let events = try await payouts(of: sample, in: store)
                try require(events.count, 12, "counting events")
                try require(events.count { $0.decision != nil }, 8, "counting those with a decision")
                try require(
                    events.allSatisfy { $0.pendingFor == nil && $0.keepUntil == time.adding(seconds: 900) }, true,
                    "settling")
            },
            Self("a pending event is not settled by another action") {
                let spoils: [@Sendable (inout RiskEventRecord) throws -> Void] = [
                    { $0.amount = 1 }, { $0.counterparty = nil }, { $0.kind = "other" },
                    { $0.account = try SampleRecords().account },
                    { $0.decision = try SampleRecords().id("other") },
                ]
                for spoil in spoils {
                    let sample = try SampleRecords()
                    try await allow(sample, "allowed", in: store)
                    var event = try sample.payout()
                    try spoil(&event)
                    try await store.settle(event, subjects: [], link: nil)
                    try require(
                        await payouts(of: sample, in: store).contains(sample.pendingPayout("allowed")), true,
                        "finding it")
                }
            },
            Self("a pending event is not settled once it has lapsed") {
                let sample = try SampleRecords()
                try await allow(sample, "allowed", in: store)
                var late = try sample.payout()
                late.time = time.adding(seconds: 61)
                try await store.settle(late, subjects: [], link: nil)
                // Only settled events are compared, since the store may have dropped the lapsed one.
                try require(await payouts(of: sample, in: store).filter { $0.pendingFor == nil }, [late], "the events")
            },
            Self("a request has one pending event, which goes with its decision") {
                let sample = try SampleRecords()
                var again = try sample.pendingPayout("again")
                again.pendingFor = try sample.pendingPayout("first").pendingFor
                try await allow(sample, "first", in: store)
                _ = try await store.insert(sample.allowingDecision("again"), allowing: again, taking: [], next: 0)
                try await store.removeEvents(of: sample.id("first"), kind: again.kind)
                try await store.removeEvents(of: sample.id("again"), kind: "other")
                try require(await payouts(of: sample, in: store), [again], "the read")
                try await store.removeEvents(of: sample.id("again"), kind: again.kind)
                try require(await payouts(of: sample, in: store), [], "the read after its removal")
            },
        ]
    }

    private static func ledgerTurns(_ store: any LedgerStore) -> [StorePromise] {
        let promise = Self("of decisions that read the same turns, one is stored, with its event") {
            let sample = try SampleRecords()
            var turns = try [sample.riskNote(), sample.riskNote(on: .installation(sample.identity().thumbprint))]
            for round in 1...4 {
                let stored = try await withThrowingTaskGroup(of: Int.self) { [turns] group in
                    for racer in 100 * round..<100 * round + 32 {
                        group.addTask {
                            let isStored = try await store.insert(
                                sample.allowingDecision("\(racer)"), allowing: sample.pendingPayout("\(racer)"),
                                taking: racer.isMultiple(of: 2) ? turns : turns.reversed(), next: Int64(racer))
                            try require(
                                await store.decision(sample.id("\(racer)")) != nil, isStored, "finding the decision")
                            return isStored ? 1 : 0
                        }
                    }
                    return try await group.reduce(0, +)
                }
                try require(stored, 1, "counting the winners of 32 concurrent calls")
                try require(await payouts(of: sample, in: store).count, round, "counting events")
                turns = try await store.notes(on: turns.map(\.subject))
            }
        }
        return [promise]
    }

    private static func ledgerHolds(_ store: any LedgerStore) -> [StorePromise] {
        [
            Self("an account's open holds are found, and the queue has pages") {
                let sample = try SampleRecords()
                var holds: [RiskDecisionRecord] = []
                for review in [ReviewStatus.waiting, .rejected, .released, .passed, .waiting] {
                    var hold = try sample.heldDecision("\(holds.count)")
                    hold.review = review
                    hold.requestDigest = try sample.digest("request \(holds.count)")
                    try require(await store.insert(hold), true, "the insert")
                    holds.append(hold)
                }
                let rejected = try [sample.digest("request 1")]
                try require(
                    await store.holds(of: sample.account, orFor: rejected), [4, 2, 1, 0].map { holds[$0] }, "the holds")
                try require(await store.holds(of: nil, orFor: rejected), [holds[1]], "the request's hold")
                try require(await store.waitingDecisions(after: holds[0].id, limit: 1), [holds[4]], "the next page")
                try require(await store.waitingDecisions(after: holds[4].id, limit: 1), [], "the page after the last")
            },
            Self("a hold that is waiting is never swept") {
                var hold = try SampleRecords().heldDecision()
                hold.keepUntil = SampleRecords.sweepTime.adding(seconds: -9)
                hold.reviewNote = nil
                try require(await store.insert(hold), true, "the insert")
                try require(await store.sweepDecisions(before: SampleRecords.sweepTime, limit: 9), 0, "the sweep")
                try require(await store.decision(hold.id), hold, "the read")
                if let account = hold.account { try await store.eraseRecords(of: account) }
            },
            Self("no decision from a time on stands before that time's position") {
                let sample = try SampleRecords()
                var late = try sample.allowingDecision("late")
                late.time = late.time.adding(seconds: 5)
                for decision in try [late, sample.allowingDecision("early")] { _ = try await store.insert(decision) }
                let after = try await store.decisions(after: store.positionOfDecisions(from: late.time), limit: 100_000)
                try require(after.contains { $0.decision == late }, true, "finding it")
            },
        ]
    }

    private static func ledgerNotes(_ store: any LedgerStore) -> [StorePromise] {
        [
            Self("a note is inserted once") {
                try await requireWinners(1, of: { try SampleRecords() }) { sample, _ in
                    try await store.insert(sample.riskNote())
                }
            },
            Self("a note is kept whole, found by its subject or its source, and removed alone") {
                let note = try SampleRecords().riskNote()
                var other = note
                other.source = .zero
                for note in [note, other] { try require(await store.insert(note), true, "the insert") }
                try require(await store.notes(from: note.source), [note], "the source's notes")
                try await store.remove(note)
                try require(await store.notes(on: [note.subject]), [other], "the subject's notes")
            },
            Self("what is added in bulk widens a subject, replaces a note and leaves a link") {
                let sample = try SampleRecords()
                var note = try sample.riskNote()
                try await store.add(subjects: [sample.riskSubject()], links: [sample.riskLink()], notes: [note])
                note.value = 7
                try await store.add(
                    subjects: [sample.riskSubject(from: -5, until: 800)], links: [sample.riskLink(since: -5)],
                    notes: [note])
                try require(
                    await store.records(of: [sample.riskSubject().subject]), [sample.riskSubject(from: -5)],
                    "the subject")
                try require(await store.links(of: [note.subject], limit: 9), [[sample.riskLink()]], "the links")
                try require(await store.notes(on: [note.subject]), [note], "the notes")
            },
            Self("a subject's record is removed") {
                let subject = try SampleRecords().riskSubject()
                try await store.append(nil, subjects: [subject], link: nil)
                try await store.removeRecord(of: subject.subject)
                try require(await store.records(of: [subject.subject]), [], "the records")
            },
            Self("approvals are withdrawn from a time on") {
                let sample = try SampleRecords()
                var link = try sample.riskLink()
                link.approvedAt = SampleRecords.time
                try await store.add(subjects: [], links: [link], notes: [])
                for (seconds, left) in [(1, link.approvedAt), (0, nil)] {
                    try await store.withdrawApprovals(
                        of: link.account, from: SampleRecords.time.adding(seconds: seconds))
                    let links = try await store.links(of: [.account(link.account)], limit: 9).joined()
                    try require(links.map(\.approvedAt), [left], "the approvals")
                }
            },
            Self("a link that is approved again keeps its earlier time") {
                let sample = try SampleRecords()
                var link = try sample.riskLink()
                link.approvedAt = SampleRecords.time
                try await store.add(subjects: [], links: [link], notes: [])
                let code = try sample.digest("code")
                let later = SampleRecords.time.adding(seconds: 5)
                _ = try await store.setApprovalCode(
                    code, expiresAt: later.adding(seconds: 1), of: link.account, on: link.installation)
                let approved = try await store.approveLink(of: link.account, withCode: code, at: later)
                try require(approved, link.installation, "the approval")
                try require(await store.links(of: [.account(link.account)], limit: 9), [[link]], "the links")
            },
            Self("notes are swept by their expiry") {
                try await requireSweeping(
                    add: { keepUntil in
                        var note = try SampleRecords().riskNote()
                        note.keepUntil = keepUntil
                        _ = try await store.insert(note)
                    }, sweep: store.sweepRiskNotes)
            },
            Self("erasure takes an account's notes, and leaves bare counts on its keys") {
                let sample = try SampleRecords()
                var claim = try sample.riskEvent()
                var key = try sample.riskSubject()
                claim.kind = "bonus_claim"
                key.subject = try .installation(sample.identity().thumbprint)
                key.owner = nil
                for _ in 0..<2 {
                    for _ in 0..<3 { try await store.append(claim, subjects: [key], link: sample.riskLink()) }
                    _ = try await store.insert(sample.riskNote())
                    try await store.eraseRecords(of: sample.account)
                }
                let notes = try await store.notes(on: [.account(sample.account), key.subject])
                try require(
                    notes.map { "\($0.name) \($0.value)" }.sorted(), ["erased_accounts 2", "erased_claims 6"],
                    "the notes")
            },
        ]
    }

    private static func allow(_ sample: SampleRecords, _ name: String, in store: any LedgerStore) async throws {
        let isStored = try await store.insert(
            sample.allowingDecision(name), allowing: sample.pendingPayout(name), taking: [], next: 0)
        try require(isStored, true, "the insert")
    }

    private static func payouts(of sample: SampleRecords, in store: any LedgerStore) async throws -> [RiskEventRecord] {
        let query = RiskEventQuery(.subject(.account(sample.account)), limit: 100)
        return try await store.events(matching: [query], at: SampleRecords.time).flatMap { $0 }
    }
}
